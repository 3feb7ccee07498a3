"""Tells the robot's own voice, coming back through the microphone, from a person's."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher

from biddable.actions.plan import Language
from biddable.speech.sounds import sound_of, units

# Seconds for which a room and a sound card hold on to the last word.
ECHO_TAIL = 0.15
# A slow speaker, such as one on Bluetooth, can play a whole short word after the end.
LATE_ECHO = 0.6
# If the voice's process dies, it never says that it has finished.
_LONGEST_SENTENCE = 35.0
_LONGEST_QUESTION = 120.0
_STOP_UNITS = 6


@dataclass
class Sentence:
    text: str
    language: Language
    began: float
    ended: float


class OwnVoice:
    """When the robot spoke, and what it said. One thread writes, and any may read."""

    def __init__(self) -> None:
        self._sentences: deque[Sentence] = deque(maxlen=32)
        self._asked_until = -math.inf

    def update(
        self, now: float, text: str, language: Language, *, active: bool, asking: bool
    ) -> None:
        last = self._sentences[-1] if self._sentences else None
        sounding = last if last and last.ended > now else None
        if not (sounding and active and sounding.text == text):
            if sounding:
                sounding.ended = now
            if active:
                self._sentences.append(Sentence(text, language, now, now + _LONGEST_SENTENCE))
        self._asked_until = now + _LONGEST_QUESTION if asking else min(self._asked_until, now)

    def during(self, start: float, end: float, tail: float = ECHO_TAIL) -> list[Sentence]:
        return [s for s in tuple(self._sentences) if s.began <= end and start < s.ended + tail]

    def still_asking_at(self, moment: float) -> bool:
        return moment < self._asked_until


def resembles(text: str, language: Language, said: list[Sentence]) -> bool:
    """Whether half of it is in what the robot said. Generous, since echoes are misheard."""
    heard = sound_of(text, language)
    for own in (sound_of(sentence.text, sentence.language) for sentence in said):
        blocks = SequenceMatcher(None, heard, own, autojunk=False).get_matching_blocks()
        if 2 * sum(block.size for block in blocks if block.size > 1) >= len(heard):
            return True
    return False


def ends_like(text: str, language: Language, said: list[Sentence]) -> bool:
    heard = sound_of(text, language)
    return any(sound_of(sentence.text, sentence.language).endswith(heard) for sentence in said)


def explains_stop(
    text: str,
    language: Language,
    said: list[Sentence],
    is_stop: Callable[[str], bool],
    moving: bool,
) -> bool:
    """Whether each stop word in `text` is one that the robot itself said. In doubt it is not."""
    own = [sound_of(sentence.text, sentence.language) for sentence in said]
    words = [sound_of(word, language) for word in _stop_words(text, language, is_stop)]
    if not words:
        words = [sound_of(text, language)]
    for word in set(words):
        # "Stopped" may be heard as "stop", and 止まりました as 止まれ.
        stem = word[: max(4, math.ceil(0.7 * len(word)))]
        # The model repeats itself at times, so a word too many counts only while it matters.
        if sum(sentence.count(stem) for sentence in own) < (words.count(word) if moving else 1):
            return False
        # An echo brings the words before it along. One on its own may be a shout over them.
        alone = sound_of(text, language).startswith(word)
        if moving and alone and not any(sentence.startswith(stem) for sentence in own):
            return False
    return True


def begins_alike(
    text: str, language: Language, said: list[Sentence], is_stop: Callable[[str], bool]
) -> bool:
    """Whether the stop in `text` could be the start of one of the robot's words, as of "stand"."""
    own = " ".join(sound_of(sentence.text, sentence.language) for sentence in said)
    words = _stop_words(text, language, is_stop)
    if language == "en":
        own = " ".join(word[:2] for each in said for word in each.text.lower().split())
    return all(sound_of(word, language)[:2] in own for word in words)


def _stop_words(text: str, language: Language, is_stop: Callable[[str], bool]) -> list[str]:
    """The shortest stretches of `text` that are stops by themselves."""
    parts = units(text, language)
    found, free = [], 0
    for last in range(len(parts)):
        for first in range(last, max(free, last - _STOP_UNITS + 1) - 1, -1):
            stretch = text[parts[first].start : parts[last].end]
            if is_stop(stretch):
                found.append(stretch)
                free = last + 1
                break
    return found
