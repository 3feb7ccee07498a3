import time

import pytest

from biddable.actions.plan import Origin, Token
from biddable.speech.speaking.reply import Reply
from biddable.speech.speaking.turns import Turns


def reply(id_="a", stops=0, age=-60, **fields):
    """By default it counts as just come, however slow the test."""
    origin = Origin(id_, token=Token("boot", stops))
    return Reply(origin, arrived=time.monotonic() - age, **fields)


@pytest.fixture
def turns():
    turns = Turns()
    assert turns.on_gate(Token("boot", 0), "") is None
    return turns


def test_a_stop_drops_everything_but_its_own_reply_that_overtook_it(turns):
    drops = turns.on_gate(Token("boot", 1), "")
    assert drops(reply())
    assert drops(reply(question=True))
    assert drops(reply(outcome="refused"))
    assert drops(reply(route="stop", age=5))
    assert not drops(reply(route="stop"))
    assert not drops(reply(outcome="stopped"))
    assert turns.on_gate(Token("boot", 1, time=9.0), "") is None


def test_after_a_stop_only_bad_news_of_earlier_requests_is_told(turns):
    turns.on_gate(Token("boot", 1), "")
    assert not turns.admits(reply(route="model"))
    assert not turns.admits(reply(question=True))
    assert turns.admits(reply(route="stop"))
    assert turns.admits(reply(outcome="failed"))
    assert turns.admits(reply(stops=1))


def test_a_new_utterance_drops_all_but_its_own_reply(turns):
    drops = turns.on_utterance("b", handled=False)
    assert drops(reply("a"))
    assert drops(reply("a", route="stop"))
    assert not drops(reply("b"))
    assert turns.on_utterance("", handled=False)(reply(""))


def test_an_answer_ends_the_question_but_not_what_follows_from_it(turns):
    assert turns.admits(reply("a", question=True))
    drops = turns.on_utterance("yes", handled=True)
    assert drops(reply("a", question=True))
    assert not drops(reply("a"))
    assert turns.admits(reply("a"))


def test_a_question_that_was_closed_is_not_finished(turns):
    turns.on_gate(Token("boot", 0), "a")
    drops = turns.on_gate(Token("boot", 0), "b")
    assert drops(reply("a", question=True))
    assert not drops(reply("a"))
    assert not drops(reply("b", question=True))


@pytest.mark.parametrize(
    "interrupt", [Turns.on_listening, lambda turns: turns.on_utterance("b", handled=False)]
)
def test_interrupted_talk_does_not_resume_but_its_outcome_is_told(turns, interrupt):
    assert turns.admits(reply("a"))
    assert interrupt(turns)(reply("a"))
    assert not turns.admits(reply("a"))
    assert not turns.admits(reply("a", outcome="answered"))
    assert turns.admits(reply("b"))
    assert turns.admits(reply("a", outcome="failed"))
