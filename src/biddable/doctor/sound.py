"""The microphone's level, and the speaker. Nothing is kept, and nothing is heard."""

import math
import queue
import threading
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.speech.audio import RATE, Samples, audio_blocks
from biddable.speech.microphone import Ear, Microphone
from biddable.speech.settings import HearingSettings
from biddable.speech.speaking.choice import choose_speaker
from biddable.speech.speaking.speaker import LocalSpeaker
from biddable.speech.synthesis.sound import Sound
from biddable.speech.voice_settings import VoiceSettings

LISTEN_SECONDS = 1.5
# Even a quiet room moves more than the last bit.
SILENT_PEAK = 2 / 32768
CLIPPED_LEVEL, CLIPPED_SHARE = 0.99, 0.02


def check_microphone(choices: Choices, *, shared: bool) -> Iterator[Finding]:
    settings = choices.settings(HearingSettings)
    if settings.audio_file:
        yield _check_file(settings.audio_file)
        return
    if settings.microphone.lower() == "none":
        return
    try:
        yield judge_level(*_listen(settings.microphone))
    except BiddableError as error:
        if shared and str(error).startswith("cannot open"):
            yield warn("microphone", error, "the graph may hold it: stop that to check the level")
            return
        # A simulation is often tried by keyboard alone.
        optional = choices.mode == "sim" and settings.microphone.lower() == "auto"
        fix = "plug one in, join the group audio, and pick it with `biddable setup`"
        yield (warn if optional else fail)("microphone", error, fix)


def judge_level(name: str, samples: Samples) -> Finding:
    size = np.abs(samples)
    if size.max() < SILENT_PEAK:
        fix = "switch its transmitter on, and unmute it in alsamixer (F4)"
        return fail("microphone", f"{name} opens, but gives only silence", fix)
    if np.mean(size >= CLIPPED_LEVEL) > CLIPPED_SHARE:
        return fail("microphone", f"{name} is clipping", "turn its gain down in alsamixer (F4)")
    level = 10 * math.log10(float(np.mean(np.square(samples))))
    return ok("microphone", f"{name} hears {level:.0f} dBFS")


def check_speaker(choices: Choices, *, shared: bool) -> Iterator[Finding]:
    settings = choices.settings(VoiceSettings)
    speaker, expected = choose_speaker(settings, choices.robot.link_settings)
    if speaker is None:
        return
    try:
        with closing(speaker):
            name = speaker.connect()
            if isinstance(speaker, LocalSpeaker) and not shared:
                silence = Sound(np.zeros(RATE // 20, np.int16), RATE)
                speaker.play(silence, lambda: None, threading.Event())
    except BiddableError as error:
        fix = "connect one and name it with speaker:=NAME, or set speaker:=none"
        yield (fail if expected else warn)("speaker", error, fix)
    else:
        yield ok("speaker", name)


def _check_file(file: str) -> Finding:
    try:
        next(audio_blocks(file))
    except BiddableError as error:
        return fail("microphone", error, "correct audio_file, or leave it out")
    return ok("microphone", f"{file} takes its place")


def _listen(choice: str) -> tuple[str, Samples]:
    """Through the very code that asr_node uses."""
    events: queue.SimpleQueue[Samples | tuple[str, str]] = queue.SimpleQueue()
    ear = Ear(events.put, lambda: None, lambda *report: events.put(report))
    name, blocks = choice, list[Samples]()
    with closing(Microphone(choice, ear)) as microphone:
        microphone.start()
        while sum(map(len, blocks)) < LISTEN_SECONDS * RATE:
            event = events.get()
            if not isinstance(event, tuple):
                blocks.append(event)
            elif event[0] == "dead":
                raise BiddableError(event[1])
            elif event[0] == "good":
                name = event[1].removesuffix(" is on")
    return name, np.concatenate(blocks)
