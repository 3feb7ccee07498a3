"""Synthetic speech through the real detector and models."""

import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.listening import joined, silence
from support.waiting import wait_for

from biddable.speech.attention import Situation
from biddable.speech.audio import RATE, to_pcm
from biddable.speech.recordings import MOST_AT_ONCE, Recordings
from biddable.speech.segmenter import Segmenter
from biddable.speech.settings import USUAL_NAMES
from biddable.speech.synthesis.synthetic import synthetic_speech as say

NAME = USUAL_NAMES["go2"].split(",")[0]
CHATTER = "I was telling my neighbour about the garden"


def hiss(samples, level):
    return samples + np.random.default_rng(1).normal(0, level, len(samples)).astype(np.float32)


def actions(witness):
    return [heard.gist.what[0][0][0] for heard in witness.commands if heard.kind == "phrase"]


@pytest.mark.parametrize(
    ("text", "language"), [("座って", "ja"), ("站起来", "zh"), ("say hello", "en")]
)
def test_a_recording_is_heard_in_its_own_language(hearing, lexicon, text, language):
    heard = hearing.hear_recording(hiss(joined(0.5, say(text, language), 0.5), 0.005))
    assert (heard.language, heard.gist) == (language, lexicon.gist(text, language))


@pytest.mark.parametrize("samples", [silence(0), silence(2), hiss(silence(2), 0.1)])
def test_a_recording_without_speech_is_empty(hearing, samples):
    assert hearing.hear_recording(samples).text == ""


def test_a_short_answer_is_heard_in_the_language_of_the_question(hearing):
    assert hearing.hear_recording(say("はい", "ja"), asked_in="ja").kind == "yes"
    for asked_in in ("ja", "en", None):
        assert hearing.hear_recording(say("いいえ", "ja"), asked_in=asked_in).kind != "yes"


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.floats(0, 0.3), st.sampled_from([0, 0.001, 0.01]), st.integers(100, 9000))
def test_a_short_pause_never_ends_an_utterance(pause, noise, block):
    sentence = joined(0.5, say("座って", "ja"), pause, say("ほしくない", "ja"))
    sound = hiss(np.concatenate([sentence, silence(0.7), sentence, silence(0.7)]), noise)
    segmenter = Segmenter(0.3)
    changes = [
        change
        for start in range(0, len(sound), block)
        for change, _ in segmenter.feed(sound[start : start + block])
        if change != "went on"
    ]
    assert changes == ["began", "ended"] * 2


def test_a_negation_after_a_pause_gives_no_motion(listen):
    witness = listen(require_wake_word=False)
    witness.play(joined(say("座って", "ja"), 0.3, say("ほしくない", "ja")))
    assert [heard.kind for heard in witness.commands] == ["mention"]


def test_a_hesitation_does_not_part_a_command_from_its_negation(listen):
    witness = listen(require_wake_word=False)
    witness.play(joined(say("I really do not want you to", "en"), 0.7, say("sit down", "en")))
    assert (len(witness.commands), actions(witness)) == (1, [])
    witness.play(joined(1.0, say("sit down", "en")))
    assert actions(witness) == ["sit"]


def test_only_speech_after_the_name_is_passed_on(listen):
    witness = listen()
    witness.play(say("sit down", "en"))
    assert (witness.commands, witness.cues) == ([], [])
    witness.play(say(f"{NAME}, stand up", "en"))
    assert actions(witness) == ["stand_up"]
    witness.play(say(f"hey {NAME}", "en"))
    assert witness.cues[-1] is True
    witness.play(say("座って", "ja"))
    witness.play(say("say hello", "en"))
    assert (actions(witness), witness.stops) == (["stand_up", "sit"], [])


@pytest.mark.parametrize(("word", "language"), [("stop", "en"), ("止まって", "ja"), ("停下", "zh")])
def test_stop_always_works_in_the_middle_of_a_sentence(listen, word, language):
    lead_in = {"en": "oh that is a lovely walk", "ja": "左を見て", "zh": "站起来"}[language]
    start = joined(say(lead_in, language), 0.1, say(word, language))
    witness = listen()
    witness.situation.moving = True
    witness.play(joined(start, 0.1, say(lead_in, language)))
    assert witness.stopped_after[0] < len(start) / RATE + 0.4
    assert witness.commands == []


def test_stop_always_works_while_a_long_utterance_is_decoded(listen):
    witness = listen(require_wake_word=False)
    hearing, release = witness.listener._hearing, threading.Event()
    hear = hearing.hear
    hearing.hear = lambda *args, **options: release.wait(60) and hear(*args, **options)
    witness.situation.moving = True
    witness.listener.feed(joined(say("sit down", "en"), 1.0))
    witness.listener.feed(joined(say("stop", "en"), 0.05))
    try:
        wait_for(lambda: witness.listener.feed(silence(0.008)) or witness.stops, "the stop")
    finally:
        release.set()
    assert witness.commands == []


def test_stop_always_works_while_the_robot_talks(listen):
    witness = listen()
    witness.situation.moving = True
    witness.robot_says(CHATTER)
    sound, shout = 0.3 * say(CHATTER, "en"), say("stop", "en")
    sound[RATE : RATE + len(shout)] += 0.7 * shout
    witness.play(sound)
    assert witness.stops


@pytest.mark.parametrize(
    ("text", "language"), [("I will stop and sit down", "en"), ("座って", "ja")]
)
def test_the_robots_echo_neither_commands_nor_silences_it(listen, text, language):
    witness = listen(require_wake_word=False)
    witness.robot_says(text, language)
    witness.play(say(text, language))
    assert (witness.commands, witness.stops, witness.cues) == ([], [], [])


def test_speech_around_lost_sound_is_no_command(listen):
    witness = listen(require_wake_word=False)
    witness.play(joined(say("座って", "ja")), then=0)
    witness.listener.interrupt()
    witness.play(joined(say("sit down", "en")))
    assert witness.commands == []
    witness.play(say("sit down", "en"))
    assert actions(witness) == ["sit"]


def test_each_recording_gets_one_answer(hearing):
    answers = []

    def keep(sender, result):
        answers.append((sender, result))

    recordings = Recordings(hearing, Situation(), keep, keep)
    second, speech = to_pcm(silence(1)), to_pcm(say("sit down", "en"))
    for chunk in range(33):
        recordings.add("long", "long", second, RATE, 1, last=False)
        recordings.add("bad", "bad", second, 0, 1, last=chunk == 32)
    recordings.add("long", "long", speech, RATE, 1, last=True)
    recordings.add("good", "good", speech[:999], RATE, 1, last=False)
    recordings.add("good", "good", speech[999:], RATE, 1, last=True)
    wait_for(lambda: len(answers) == 3, "the answers")
    assert "over 30 s" in dict(answers)["long"]
    assert "rate" in dict(answers)["bad"]
    assert dict(answers)["good"].kind == "phrase"
    for number in range(MOST_AT_ONCE + 1):
        recordings.add(number, number, second, RATE, 1, last=False)
    assert "at once" in answers[-1][1]
