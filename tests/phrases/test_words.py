import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.brain.words import (
    answer_in,
    has_stop_word,
    is_emergency,
    is_prohibition,
    is_stop,
    language_of,
)

STOPS = """
stop|STOOOP!|ｓｔｏｐ|st\u200bop|please stop dancing|walk forward and stop|don’t move
whoa whoa|freeze|hold it right there|stay! good boy|that's enough|don't go any further
why don't you stop|don't! stop!
come to a full stop|wait|no wait|sit, no wait|walk, no wait, you'll hit it|wait, sit down|🛑
止まって|とまれ|ｽﾄｯﾌﾟ|スト ップ|やめなさい|待って|ねえまって|動かないで
動いちゃダメ|じっとして|もういいよ|止って|こっち来ないで
stopして|ダンスはやめて座って|停|快停下来|請停下來|别动|不要動|站住|等一下|别跳了
别过来|要不要停|怎么还不停下|够了|到此为止
first stop walking|mind the door stop moving|do not continue|sit tight|gimme a sec|stpo|that's all
いまとめて|そこでまって|やめー|ダンスやめ|もうええわ|動いたらあかん|あぶなっ|站那儿|别转圈了|不走了
don't you take another step|don't you dare move a muscle|never budge an inch|not a step further
hooold|staaay|waitwait|Rex, stay|oh no, hold, hold|easy now, easy|don't even think about moving
もうやめときや|やめとこ|止めたって|やめんしゃい|やめたほうがいいよ|やめやめ|やーめーてー|とーまーれー|まてまてまて|ポチ、やめ|一歩も進んじゃだめ|もうええって|やめんね
一步也别走|动都不要动|别动弹|旺财，别走|好啦好啦|收收收|唔好行
"""
NOT_STOPS = """
sit|where is the bus stop|stopwatch|don't stop|I can't wait to see you|fair enough|don't sit
sit, no wait, lie down|go one metre, no wait, half a metre|座って、あ、待って、やっぱり伏せて
バス停はどこ|止まらないで|まとめて|期待してる|座らないで|不要停|停车场在哪|别跳舞|坐下，等等，还是趴下吧
no, take another step|why don't you take another step|don't sit, take another step|stay tuned
止まらないでー|もう一歩|やめやすい|もういいよ、立って|好了，坐下|外卖动不动就迟到
"""


def each(listed):
    return listed.strip().replace("\n", "|").split("|")


@pytest.mark.parametrize("text", each(STOPS))
def test_a_stop_is_caught(text):
    assert is_stop(text)


@pytest.mark.parametrize("text", each(NOT_STOPS))
def test_a_look_alike_does_not_stop(text):
    assert not is_stop(text)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=30), st.sampled_from(["stop", "止まって", "停下"]), st.text(max_size=30))
def test_a_stop_word_stops_whatever_surrounds_it(before, word, after):
    assert is_stop(f"{before}. {word}! {after}")


@pytest.mark.parametrize("word", each("stay|hold|no more|やめ|まて|おしまい|别走|行了"))
@pytest.mark.parametrize("gap", [" ", ", "])
def test_a_stop_word_stops_however_often_it_is_said(word, gap):
    assert all(is_stop(gap.join([word] * times)) for times in (1, 2, 3, 7, 40))


def test_a_warning_stops_unless_the_rest_is_understood(books):
    assert books["go2"].match("careful, the vase").route == "stop"
    assert books["go2"].match("小心，有台阶").route == "stop"
    assert books["go2"].match("可以了，起来吧").route == "phrase"


PROHIBITIONS = """
don't!|Don't do that|please do not walk forward|no, don't|I told you not to dance|not that way
you're going to fall|だめ|ダメだよ|座らないで|そっち行っちゃだめ|踊るな|ぶつかる！
不要|别跳舞|你不能过去
"""
NOT_PROHIBITIONS = """
no|No.|いいえ|不|sit|don't stop|don't worry|I don't know|why don't you sit|never mind|止まらないで
心配しないで|忘れないでね|寒くないですか|不要停|别担心|特别好|别人呢|要不要坐下|不用谢
"""


def test_a_prohibition_is_told_from_other_negatives(books):
    assert [text for text in each(PROHIBITIONS) if not is_prohibition(text)] == []
    assert [text for text in each(NOT_PROHIBITIONS) if is_prohibition(text)] == []
    assert [text for text in each(PROHIBITIONS) if books["go2"].match(text).calls] == []


def test_a_correction_still_has_its_stop_word():
    assert has_stop_word("sit, no wait, lie down")
    assert not has_stop_word("the bus stop")


@pytest.mark.parametrize("text", each("Emergency stop!|e-stop|緊急停止|非常停止して|急停|紧急停止"))
def test_an_emergency_is_also_a_stop(text):
    assert is_emergency(text)
    assert is_stop(text)


@pytest.mark.parametrize("text", each("stop|please stop|stop now|止まって|快停|the stop"))
def test_a_plain_stop_does_not_latch(text):
    assert not is_emergency(text)


@pytest.mark.parametrize(
    ("answer", "listed"),
    [
        (True, "yes|Yes, please.|ok go ahead|はい|はい、お願いします|好的|可以|確認"),
        (False, "no|No thanks|don't|いいえ|だめ|不要|不用了|算了"),
        (
            None,
            "yes?|yes but no|yes no|not ok|yesterday|please|thanks||はいはい座って|好不好|好了",
        ),
    ],
)
def test_only_a_whole_utterance_is_an_answer(answer, listed):
    assert {text: answer_in(text) for text in each(listed)} == dict.fromkeys(each(listed), answer)


@pytest.mark.parametrize(
    ("language", "listed"),
    [
        ("en", "sit|ＳＩＴ|123"),
        ("ja", "座って|ｵｽﾜﾘ|前進|停止|一歩前|右回転|挨拶"),
        ("zh", "坐下|前进|請站起來|向左轉|你好|dance一下"),
    ],
)
def test_language(language, listed):
    assert {language_of(text) for text in each(listed)} == {language}


def test_a_hint_settles_only_shared_words():
    assert language_of("停止", hint="zh") == "zh"
    assert language_of("前进", hint="ja") == "zh"
    assert language_of("sit", hint="ja") == "en"


def test_inputs_load_no_grammar_or_dictionary_to_check_for_a_stop():
    code = "import sys, biddable.brain.words as w; w.is_stop('x'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"hassil", "numpy", "opencc", "pypinyin", "pyopenjtalk"} & set(loaded)
