import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.speech.speaking.sentences import MAX_LETTERS, MAX_REPLY_CHARACTERS, sentences
from biddable.speech.synthesis.mandarin import kokoro_phonemes, pinyin_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Shall I walk 0.5 m? Say yes.", ["Shall I walk 0.5 m?", "Say yes."]),
        ("Dr. J. Doe came at 3 p.m. today.", ["Dr. J. Doe came at 3 p.m. today."]),
        ("座ります。いいですか？！はい", ["座ります。", "いいですか？！", "はい"]),
        ("他说「好。」我走0.5米。好吗？", ["他说「好。」我走0.5米。", "好吗？"]),
        ("# List\r\n* **one** 🐕\n* see https://a.example/b?c", ["List", "one", "see"]),
        ("It is 41°C.\x00", ["It is 41°C."]),
        ("... 🙂 !", []),
        ("", []),
    ],
)
def test_a_reply_is_cut_into_speakable_sentences(text, expected):
    assert sentences(text) == expected


def test_a_long_sentence_breaks_between_clauses():
    clause = "then walk one metre forward and turn to the left,"
    pieces = sentences(" ".join([clause] * 7))
    assert pieces == [" ".join([clause] * count) for count in (3, 3, 1)]


def test_an_endless_reply_is_cut_off():
    assert len("".join(sentences("好" * 1_000_000))) == MAX_REPLY_CHARACTERS


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab1 .,!?。，座て\n", max_size=12), max_size=8), st.integers(1, 20))
def test_no_word_is_lost_and_no_piece_is_long(parts, repeats):
    text = "".join(part * repeats for part in parts)
    pieces = sentences(text)
    assert list(filter(str.isalnum, "".join(pieces))) == list(filter(str.isalnum, text))
    assert all(len(piece) <= MAX_LETTERS for piece in pieces)


def test_chinese_is_read_by_word_with_its_numbers():
    syllables = [each for word in pinyin_words("银行，行走0.5米") for each in word]
    assert " ".join(syllables) == "yin2 hang2 , xing2 zou3 ling2 dian3 wu3 mi3"
    assert kokoro_phonemes("站起来。") == "ꭧa↘n ʨʰi↓lai↗."


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.sampled_from("0123456789.-%/年嗯呣哟儿a°℃") | st.characters(codec="utf-8")))
def test_any_text_has_a_chinese_reading(text):
    assert not set(kokoro_phonemes(text)) & set("0123456789")
