"""The queue, with a speaker whose sentences last until the test ends them."""

import threading

import numpy as np
import pytest
from support.waiting import wait_for

from biddable.actions.plan import Origin
from biddable.errors import BiddableError
from biddable.speech.speaking import talker as talker_module
from biddable.speech.speaking.reply import Reply
from biddable.speech.speaking.talker import MAX_SENTENCES, Talker
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.store import SoundStore
from biddable.speech.synthesis.synthesiser import Synthesiser
from biddable.speech.synthesis.voice import Voice

# It can say only what is in the store.
VOICE = Voice("piper", "/missing.onnx", "en")


class Bench:
    def __init__(self, folder, fault=""):
        self.fault, self.played, self.states, self.reports, self.voices = fault, [], [], [], []
        self.endings = threading.Semaphore(0)
        store = SoundStore(folder)
        for text in ("one", "two", "three"):
            store.put(VOICE, 1.0, text, Sound(np.full(100, 1000, np.int16), 16_000))
        synthesiser = Synthesiser({"en": [VOICE]}, 1.0, store, lambda *a: self.voices.append(a))
        self.talker = Talker(
            synthesiser, self, 0.5, self.states.append, lambda *a: self.reports.append(a)
        )
        wait_for(lambda: self.reports)

    def connect(self):
        if self.fault:
            raise BiddableError(self.fault)
        return "bench"

    def play(self, sound, begin, dropped):
        begin()
        self.played.append(sound)
        wait_for(lambda: dropped.is_set() or self.endings.acquire(blocking=False))
        self.connect()

    def close(self):
        pass

    def say(self, *texts, question=False):
        self.talker.say(Reply(Origin("a"), question=question), [(text, "en") for text in texts])

    def told(self, count):
        wait_for(lambda: len(self.states) >= count)
        return [state[1:] for state in self.states]


@pytest.fixture
def bench(tmp_path, monkeypatch, request):
    monkeypatch.setattr(talker_module, "RECONNECT_SECONDS", 0.01)
    bench = Bench(tmp_path, getattr(request, "param", ""))
    yield bench
    bench.talker.close()


def test_a_question_lasts_from_its_arrival_to_the_end_of_its_last_sentence(bench):
    bench.say("one", "two", question=True)
    bench.endings.release(2)
    assert bench.told(5) == [
        ("", False, True),
        ("one", True, True),
        ("one", False, True),
        ("two", True, True),
        ("two", False, False),
    ]
    assert bench.played[0].pcm[0] == 500


def test_a_question_waiting_behind_a_sentence_is_announced_without_ending_that_one(bench):
    bench.say("one")
    bench.told(1)
    bench.say("two", question=True)
    assert bench.told(2) == [("one", True, False), ("one", True, True)]


def test_dropping_cuts_the_sentence_and_forgets_the_rest(bench):
    bench.say("one", "two", question=True)
    bench.told(2)
    bench.talker.drop(lambda _: True)
    bench.say("three")
    assert bench.told(4)[2:] == [("one", False, False), ("three", True, False)]


def test_the_queue_is_bounded_but_a_question_always_gets_in_whole(bench):
    bench.say(*["one"] * 1000)
    bench.endings.release(MAX_SENTENCES)
    bench.told(2 * MAX_SENTENCES)
    bench.say(*["two"] * 1000)
    assert bench.told(2 * MAX_SENTENCES + 1)[-1] == ("two", True, False)
    bench.say("three", question=True)
    wait_for(lambda: bench.states[-1][1:] == ("three", True, True))


def test_a_question_that_cannot_be_synthesised_ends_and_is_not_half_said(bench):
    bench.say("not stored", "two", question=True)
    assert bench.told(2) == [("", False, True), ("", False, False)]
    assert bench.voices[-1] == (VOICE, "the voice file /missing.onnx does not exist")
    assert not bench.played


@pytest.mark.parametrize("bench", ["unplugged"], indirect=True)
def test_without_a_speaker_nothing_is_fetched_or_said_until_one_appears(bench):
    bench.say("one", question=True)
    assert bench.reports[0] == (False, "unplugged")
    assert not bench.voices
    bench.fault = ""
    wait_for(lambda: bench.reports[-1] == (True, "bench"))
    bench.say("two")
    assert bench.told(1) == [("two", True, False)]


def test_a_speaker_that_fails_ends_the_question(bench):
    bench.say("one", "two", question=True)
    bench.told(2)
    bench.fault = "unplugged"
    bench.endings.release()
    wait_for(lambda: bench.reports[-1] == (False, "unplugged"))
    assert bench.states[-1][2:] == (False, False)
    assert len(bench.played) == 1
