import math
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import LANGUAGES
from biddable.brain.phrases import Phrasebook
from biddable.brain.phrases.files import shipped
from biddable.brain.words import language_of

seeded = settings(derandomize=True, deadline=None, max_examples=150)

ORDERS = """
do a dance, but stand up first => stand_up+dance1|stand_up+dance2
before dancing, stand up and stretch => stand_up+stretch+dance1|stand_up+stretch+dance2
stretch, and after you stretch, sit => stretch+sit
bow after waving twice => hello+hello+scrape
lie down and rest => stand_down
sit, sit! => sit
don't dance, just wave => hello
sit. Lie down instead. => stand_down
turn left 45 degrees, no, right => turn:-0.785
walk back 1 m, no, walk 2 m => walk:-2
turn right now => turn:-1.571
turn left right now => turn:1.571
turn right by a quarter turn => turn:-1.571
turn one eighty => turn:3.142
move forward 1½ m => walk:1.5
move forward 1 foot 6 inches => walk:0.457
walk 40 metres => walk:40
pose for 3 seconds => pose:3
good boy, now sit => sit
Turn write. => turn:-1.571
前に三歩歩いて => walk:0.9
1メートル前に進んで => walk:1
右に百二十度旋回 => turn:-2.094
後ろに1メートルじゃなくて2メートル進んで => walk:-2
前に進んで1メートル下がって => walk:0.5+walk:-1
伏せる前に手を2回振って => hello+hello+stand_down
座らないで立って => stand_up
横になって休んで => stand_down
お坐りして => sit
伸び押して => stretch
走一米向左转90度 => walk:1+turn:1.571
左转90度后前进半米 => turn:1.571+walk:0.5
往前走一米五 => walk:1.5
转一百八十度 => turn:3.142
跳舞，先站起来 => stand_up+dance1|stand_up+dance2
不是左轉，是右轉 => turn:-1.571
像左转 => turn:1.571
can you sit => sit
look down right now => euler
走，向右转九十度 => turn:-1.571
rotate 90 degrees clockwise, go => turn:-1.571
左に回って、ごめん右だった => turn:-1.571
座って、早く前に進んで => sit+walk:0.5
wave, wave again => hello+hello
手を振って、もう一回手を振って => hello+hello
wave, then wave => hello+hello
前に進んでから1メートル進んで => walk:0.5+walk:1
turn left and turn around => turn:1.571+turn:3.142
take a break, then lie down => sit+stand_down
turn right 90 degrees no 45 degrees => turn:-0.785
右に90度回って、ごめん45度で => turn:-0.785
go ahead two steps back => walk:-0.6
sit but stretch and wave first => stretch+hello+sit
你会跳舞吗？来一个 => dance1|dance2
jump and dance => front_jump+dance1|front_jump+dance2
"""

# Each of these says one order in two ways, or with a word that is an order elsewhere.
SAID_ONCE = {
    "turn:6.283": "その場でくるっと一周して|ぐるっと360度回って|spin, do a 360|转个圈，转一圈",
    "turn:3.142": "くるっと振り向いて|do a 180 and face the other way|转180度掉头",
    "turn:-3.142": "回れ右して後ろを向いて",
    "turn:-1.571": "くるっと右を向いて|右に90度曲がって右を向いて|turn right, turn right",
    "walk:0.5": "歩いて前に進んで|まっすぐ前に進んで|go forward, walk|前进前进",
    "walk:1": "1メートル歩いて前に進んで|walk one metre, go forward|前进，往前走一米",
    "walk:-1": "back up, go back a metre|1メートル後ろに歩いて下がって|后退，退一米",
    "stand_down": "lie down, get comfy|take a load off and lie down|伏せして休んで|休息一下躺下吧",
    "hello": "give them a wave and say hello|挥挥手打个招呼",
    "heart": "make a heart, show me some love|比个心表达爱意",
    "dance1|dance2": "let loose and dance|跳个舞跳起来|喜んで踊って",
    "wiggle_hips": "do the wiggle dance|扭屁股起来",
    "front_flip": "くるっと前宙して",
    "front_jump": "往前跳起来",
}

# Each of these is close to an order, or is one whose meaning is unclear.
NO_MOTION = """
right|left|go|go ahead|nice dance|do you dance?|do you like dance|please no sit|sit or stand?
don't sit and dance|don't sit, dance, wave|sit when I say so|walk to the door|sit and make tea
before you sit|turn right, turn 45 degrees|walk back -1 m|walk 1-2 meters|walk for 2 seconds
sit and stand three times|wave 1000 times|jump forward 1 m|find the ball|go to the ball|explore
ダンス上手だね|座るな|座ってる|座ってから|座らんといて|踊ってあげようか|後で|ね|ではなく|前|綺麗な花
もう寝る|座ってもいい？|谢谢|作者|行李|友谊|经理|你以前跳舞|以后再跳舞|你会跳舞吗|在跳舞|不坐下
不要坐下、趴下|坐下还是站起来|你站起来啦|右转再转45度|跳舞真棒|右に120度10回
a lovely dance|take heart|I want a roll|落ち込む|谢谢啦|谢谢谢谢|万苦千辛|你显得很开心
don't walk, um, forward|don't do a, um, flip|别往前走，一米|進まないで前に
ジャンプとダンスはしないで座って|もうダンスいいよ|ジャンプキックして|do a spin jump|oh you can sit
come back|walk 1 m, walk 2 m|walk and back up|walk forward and wave, twice|turn around three times
spin and face the other way|走向右转九十度|更新して|写一下|推一下|休息好了|你要跳舞？
後ろを見て|前にいて|turn right 90 degrees, no, spin 45 degrees|向右平移两米，不对，走一米
turn around and go back|往左走一米再退回来|stretch and wave, but first sit
before you stretch and wave, sit|dance but don't bow first|ダンスできる？|你瞅啥|蹭一下
"""


@pytest.mark.parametrize("line", ORDERS.strip().splitlines())
def test_an_order_is_understood(books, judge, line):
    text, expect = line.split(" => ")
    calls = books["go2"].match(text).calls
    assert judge(calls, expect) == "right", calls


@pytest.mark.parametrize(("expect", "texts"), SAID_ONCE.items())
def test_one_order_is_one_motion(books, judge, expect, texts):
    found = {text: books["go2"].match(text).calls for text in texts.split("|")}
    assert {text: calls for text, calls in found.items() if judge(calls, expect) != "right"} == {}


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("raise your head and look up", "look_up"),
        ("左足でキックして蹴って", "kick_left"),
        ("低头鞠躬", "bow"),
    ],
)
def test_one_order_is_one_motion_for_the_duck(books, text, action):
    assert books["duck"].match(text).calls == (Call(action),)


ADVERBS = {
    "en": ("quickly ", "okay right ", "come on, ", "can you ", "look, "),
    "ja": ("早く", "大きく", "すぐ", "ひとつ", "その場で", "元気よく"),
    "zh": ("快", "给我", "走，", "看，", "慢慢"),
}


@seeded
@given(st.data())
def test_a_word_that_adds_nothing_never_changes_the_motion(books, judge, labelled, data):
    case = data.draw(st.sampled_from([case for case in labelled if case["kind"] == "amount"]))
    text = data.draw(st.sampled_from(ADVERBS[language_of(case["text"])])) + case["text"]
    calls = books[case["robot"]].match(text).calls
    assert judge(calls, case["expect"]) in ("right", "passed on")


@pytest.mark.parametrize("text", re.split(r"[|\n]", NO_MOTION.strip()))
def test_it_never_guesses_a_motion(books, text):
    assert [book.match(text, spoken=True).calls for book in books.values()] == [(), ()]


def test_a_remark_that_a_robot_cannot_answer_is_passed_on(books):
    assert books["duck"].match("hooray").calls == (Call("happy"),)
    assert books["go2"].match("hooray").route == "none"


def test_every_labelled_command_is_right(books, judge, labelled):
    assert len(labelled) > 900
    found = ((case, books[case["robot"]].match(case["text"]).calls) for case in labelled)
    assert [(c["text"], calls) for c, calls in found if judge(calls, c["expect"]) != "right"] == []


@pytest.mark.parametrize(
    "text", ["don't sit", "my dog can dance", "座らないで", "腹が立つ", "别跳舞", "他刚才坐下了"]
)
def test_a_mention_bars_later_tiers(books, text):
    assert books["go2"].match(text).no_motion


@pytest.mark.parametrize("text", ["I don't feel well, cheer me up", "何か芸をして", "逗我开心"])
def test_an_unknown_request_is_left_to_later_tiers(books, text):
    meaning = books["go2"].match(text)
    assert (meaning.route, meaning.no_motion) == ("none", False)


def test_a_correction_that_is_not_understood_stops(books):
    assert books["go2"].match("walk, no wait, turn before the stairs").route == "stop"


@pytest.mark.parametrize(
    ("text", "action"), [("灰回首", "hello"), ("生哥懒药", "stretch"), ("像作平衣", "strafe")]
)
def test_only_speech_may_have_every_character_wrong(books, text, action):
    assert [call.action for call in books["go2"].match(text, spoken=True).calls] == [action]
    assert books["go2"].match(text).calls == ()


@pytest.mark.parametrize("text", ["交代して", "置きて", "挑起来"])
def test_a_typed_word_is_taken_as_written(books, text):
    assert books["go2"].match(text).calls == ()
    assert books["go2"].match(text, spoken=True).calls


def test_cry_is_quack_only_when_heard(books):
    assert books["duck"].match("泣いて").calls == (Call("sad"),)
    assert books["duck"].match("泣いて", spoken=True).calls == (Call("quack"),)


def test_a_clipped_stop_is_not_heard_as_stand_up(books):
    assert books["go2"].match("up").calls == (Call("stand_up"),)
    assert books["go2"].match("Up.", spoken=True).calls == ()


@pytest.mark.parametrize(
    ("robot", "text", "action"),
    [
        ("go2", "do a backflip", "back_flip"),
        ("go2", "sit and then quack", "quack"),
        ("duck", "前宙して", "front_flip"),
        ("duck", "关机", "shutdown"),
    ],
)
def test_what_a_robot_cannot_do_runs_no_part_of_the_order(books, robot, text, action):
    meaning = books[robot].match(text)
    assert (meaning.unable, meaning.calls) == (action, ())


@pytest.mark.parametrize(
    ("intent", "topic", "texts"),
    [
        ("time", "", ["What time is it?", "今何時？", "現在幾點了"]),
        ("status", "", ["how much battery do you have left", "バッテリーは？", "还有多少电"]),
        ("abilities", "", ["what can you do", "何ができるの？", "你会做什么"]),
        ("again", "", ["do that again", "もう一回", "再来一次"]),
        ("other_way", "", ["no, the other way", "反対", "换个方向"]),
        ("remember", "Ann likes tea", ["Please remember that Ann likes tea."]),
        ("remember", "鍵は棚にある", ["鍵は棚にあるって覚えておいて"]),
        ("remember", "鑰匙在抽屜裡", ["記住鑰匙在抽屜裡"]),
        (
            "recall",
            "Ann",
            ["What do you remember about Ann?", "Annのこと覚えてる？", "你记得Ann吗"],
        ),
        ("forget", "Ann", ["forget about Ann", "Annのことは忘れて", "忘掉Ann吧"]),
    ],
)
def test_intents(books, intent, topic, texts):
    meanings = [books["duck"].match(text) for text in texts]
    assert [(m.intent, m.topic, m.calls) for m in meanings] == [(intent, topic, ())] * len(texts)


def test_plain_dance_picks_either_dance(books):
    picked = {books["go2"].match("dance").calls[0].action for _ in range(60)}
    assert picked == {"dance1", "dance2"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_enabled_action_has_phrases_with_arguments_in_bounds(catalogues, language):
    calls = shipped(language).calls
    # These are composed from `parts`, or only ever offered as a substitute.
    composed = {"walk", "strafe", "turn", "look_left", "look_right", "arc"}
    for catalogue in catalogues.values():
        assert {a.name for a in catalogue.motions} - {call.action for call in calls} <= composed
        for call in calls:
            if action := catalogue.actions.get(call.action):
                assert not action.argument_problem(call.args)
    known = {name for catalogue in catalogues.values() for name in catalogue.actions}
    assert {call.action for call in calls} <= known


def test_a_third_robot_needs_no_new_phrases(catalogues):
    duck = catalogues["duck"]
    actions = [duck.actions["bow"], replace(duck.actions["sit"], withheld="it has no knees")]
    book = Phrasebook(Catalogue("third", actions, duck.gait, "standing"))
    assert book.match("鞠个躬").calls == (Call("bow"),)
    assert [book.match(text).unable for text in ("sit", "walk forward")] == ["sit", "walk"]


SPELLERS = {language: RbnfEngine.for_language(language) for language in LANGUAGES}
FRAMES = {"en": "back up {} centimetres", "ja": "後ろに{}センチ下がって", "zh": "后退{}厘米"}


@seeded
@given(st.sampled_from(LANGUAGES), st.integers(1, 999), st.booleans())
def test_any_number_is_passed_on_as_said(books, language, number, in_words):
    said = SPELLERS[language].format_number(number).text if in_words else number
    (call,) = books["go2"].match(FRAMES[language].format(said)).calls
    assert call.action == "walk"
    assert math.isclose(call.args["distance"], -number / 100)


@seeded
@given(st.data(), st.sampled_from(["zork", "ぬぺ", "饕餮"]))
def test_an_unknown_word_anywhere_means_no_motion(books, labelled, data, word):
    case = data.draw(st.sampled_from([case for case in labelled if case["kind"] == "sequence"]))
    cut = data.draw(st.integers(0, len(case["text"])))
    text = f"{case['text'][:cut]} {word} {case['text'][cut:]}"
    assert books[case["robot"]].match(text).calls in ((), (Call("stop"),))


@seeded
@given(st.text(st.characters() | st.sampled_from("sit 1.5m座って前に向左转、,?-/½"), max_size=40))
def test_any_text_gives_complete_calls_or_none(books, catalogues, text):
    for call in books["go2"].match(text).calls:
        assert call.args == catalogues["go2"].actions[call.action].complete(call.args)


def test_overlong_text_can_only_stop(books):
    assert books["go2"].match("sit and " * 500 + "sit").no_motion
    assert books["go2"].match("sit and " * 500 + "stop").route == "stop"
