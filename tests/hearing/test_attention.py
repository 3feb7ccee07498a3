"""Who was speaking, and to whom, judged from transcripts alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.brain.words import language_of
from biddable.errors import BiddableError
from biddable.speech.attention import Attention, Occasion, Situation
from biddable.speech.hearing import Heard
from biddable.speech.wake_word import WakeWord

NAME = WakeWord("Momo")
DURING, JUST_AFTER, LATER = Occasion(11, 12), Occasion(13.3, 14), Occasion(20, 21)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Momo, sit down.", "sit down."),
        ("Hey Mo-Mo! Don't sit", "Don't sit"),
        ("モモ、おすわり", "おすわり"),
        ("ももおすわり", "おすわり"),
        ("ねえモモちゃん座って", "座って"),
        ("默默，不要坐下", "不要坐下"),
        ("Momo, Momo.", ""),
    ],
)
def test_the_name_is_found_by_sound_and_takes_nothing_with_it(text, rest):
    named = NAME.find(text, language_of(text))
    assert (named.first, named.after) == (True, rest)


@pytest.mark.parametrize("text", ["One moment", "No no, sit", "Mom, sit down", "妈妈坐下", ""])
def test_other_words_are_not_the_name(text):
    assert NAME.find(text, language_of(text)) is None


def test_an_owners_name_may_have_several_spellings():
    name = WakeWord("Little Rex, 太郎、小白")
    for text in ("little rex sit", "太郎、座って", "小百坐下"):
        assert name.find(text, language_of(text)).first


@pytest.mark.parametrize("name", ["a", ",", "!!!!", "Rex, x"])
def test_a_name_that_anything_would_match_is_refused(name):
    with pytest.raises(BiddableError, match="too short"):
        WakeWord(name)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=30), st.sampled_from(["en", "ja", "zh"]))
def test_what_follows_the_name_is_the_end_of_what_was_said(text, language):
    assert f"Momo, {text}".endswith(NAME.find(f"Momo, {text}", language).after)


@pytest.fixture
def scene(lexicon):
    """The robot says `said` from second 10 to 13. Returns the attention, and what was heard."""

    def make(said, text, *, required=False, moving=False, question=False):
        situation = Situation()
        situation.moving, situation.question_open = moving, question
        situation.voice.update(10, said, language_of(said), active=True, asking=question)
        situation.voice.update(13, "", "en", active=False, asking=False)
        language = language_of(text)
        heard = Heard(text, language, lexicon.gist(text, language), transcript=text)
        return Attention(situation, lexicon, NAME, required=required), heard

    return make


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("Okay, I'll sit down.", "Sit down."),
        ("I sat down.", "Sit down."),
        ("「座って」と言ってください。", "すわって"),
        ("我这就站起来。", "站起來"),
        ("Done.", "Yes"),
        ("I am fine.", "Garbled beyond recognition"),
        ("Say Momo, turn left.", "Momo, turn left."),
    ],
)
def test_the_robot_never_obeys_itself(scene, said, text):
    attention, heard = scene(said, text, question=True)
    assert attention.meant_for_us(heard, DURING) is None


def test_a_person_can_interrupt_with_a_command(scene):
    attention, heard = scene("The weather is fine.", "Momo, sit down.", required=True)
    assert attention.meant_for_us(heard, DURING).text == "sit down."


def test_the_name_does_not_turn_the_robots_own_words_into_a_command(scene):
    attention, heard = scene("Shall I sit down?", "Shall I Momo sit down", required=True)
    assert attention.meant_for_us(heard, DURING).text == ""


def test_only_a_person_says_yes_and_only_after_the_question(scene):
    attention, heard = scene("Walk? Say yes.", "Yes.", required=True, question=True)
    assert attention.meant_for_us(heard, Occasion(9, 9.5)) is None
    assert attention.meant_for_us(heard, Occasion(12.9, 13.5)) is None
    assert attention.meant_for_us(heard, JUST_AFTER) is None
    assert attention.meant_for_us(heard, LATER) == heard
    attention, heard = scene("Shall I walk?", "Yes.", required=True, question=True)
    assert attention.meant_for_us(heard, JUST_AFTER) == heard


@pytest.mark.parametrize(("text", "question"), [("Yes.", False), ("Sit down.", True)])
def test_only_an_answer_to_an_open_question_needs_no_name(scene, text, question):
    attention, heard = scene("Hello.", text, required=True, question=question)
    assert attention.meant_for_us(heard, LATER) is None


@pytest.mark.parametrize(
    ("said", "text", "moving", "stops"),
    [
        ("Stopped.", "Stop.", False, False),
        ("Say stop to halt me.", "Say stop to", True, False),
        ("止まりました。", "止まれ", False, False),
        ("已经停下了。", "已經停下了", False, False),
        ("I'll walk forward.", "I'll walk stop forward", False, True),
        ("One step forward.", "Stop", False, True),
        ("I cannot stop this trick.", "Stop!", True, True),
        ("I cannot stop this trick.", "I cannot stop, stop!", True, True),
        ("前に進みます。", "前に止まって", False, True),
    ],
)
def test_a_stop_beats_echo_rejection_unless_the_robot_said_it(scene, said, text, moving, stops):
    attention, heard = scene(said, text, moving=moving)
    assert heard.kind == "stop"
    assert attention.is_persons_stop(heard, DURING) == stops
    assert attention.is_persons_stop(heard, LATER)
