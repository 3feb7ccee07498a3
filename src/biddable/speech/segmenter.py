"""Cuts a stream of sound into utterances. Lengths are in samples, so any speed gives the same."""

import math
from collections import deque
from collections.abc import Iterator
from typing import Literal

import numpy as np

from biddable.speech.audio import RATE, Samples, no_samples
from biddable.speech.voice_activity import FRAME, VoiceActivity

HOP = 128
LONGEST_SPEECH = 15 * RATE
# The detector is late, and a lost "don't" would turn a sentence round.
_PRE_ROLL_HOPS = 50
# A faint stop must not be missed. After a clear voice, so low a bar would let noise prolong it.
_FAINT_CHANCE, _FIRM_CHANCE, _CLEAR_CHANCE = 0.25, 0.45, 0.85
# Loudness marks the edges of a word sooner than the detector does, when the room is quiet enough.
_INAUDIBLE_DB = 45.0
_ABOVE_FLOOR_DB = 8.0
# A pause seems longer than it is by the faint edges of the words around it, and more so in noise.
_EDGES = 0.02
_EDGES_PER_DB = 0.005
_EDGES_BY_DETECTOR = 0.15

Change = Literal["began", "went on", "ended", "overran"]


class Speech:
    """One utterance, as it grows."""

    def __init__(self, pre_roll: list[Samples]) -> None:
        self._hops = pre_roll
        self.onset = self.length
        # Where the voice was last heard.
        self.voiced = self.length

    @property
    def length(self) -> int:
        return len(self._hops) * HOP

    @property
    def silence(self) -> int:
        return self.length - self.voiced

    def append(self, hop: Samples) -> None:
        self._hops.append(hop)

    def samples(self, start: int = 0) -> Samples:
        return np.concatenate([no_samples(), *self._hops[max(start, 0) // HOP :]])


class Segmenter:
    def __init__(self, pause: float) -> None:
        """A silence of up to `pause` seconds does not end an utterance."""
        self.speech: Speech | None = None
        self._pause = pause
        self._detector = VoiceActivity()
        self._rest = no_samples()
        self._recent: deque[Samples] = deque(maxlen=_PRE_ROLL_HOPS)
        self._levels: deque[float] = deque(maxlen=2 * RATE // HOP)
        self._frame: list[Samples] = []
        self._is_speech = self._was_clear = False
        self._floor = self._peak = 0.0
        self._quiet = 0

    def feed(self, samples: Samples) -> Iterator[tuple[Change, Speech]]:
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % HOP
        self._rest = samples[whole:]
        for hop in samples[:whole].reshape(-1, HOP):
            if change := self._take(hop.copy()):
                yield change

    def cut(self) -> None:
        """Forget the utterance under way. What follows begins a new one."""
        self.speech = None
        self._recent.clear()

    def _take(self, hop: Samples) -> tuple[Change, Speech] | None:
        level = 10 * math.log10(float(hop @ hop) / HOP + 1e-12)
        self._levels.append(level)
        self._recent.append(hop)
        self._frame.append(hop)
        if len(self._frame) * HOP == FRAME:
            chance = self._detector(np.concatenate(self._frame))
            self._was_clear = chance >= _CLEAR_CHANCE or (self._was_clear and bool(self.speech))
            self._is_speech = chance >= (_FIRM_CHANCE if self._was_clear else _FAINT_CHANCE)
            self._frame = []
        speech = self.speech
        if speech is None:
            if not self._is_speech:
                return None
            self.speech = Speech(list(self._recent))
            self._floor = float(np.percentile(self._levels, 30))
            self._peak, self._quiet = max(list(self._levels)[-8:]), 0
            return "began", self.speech

        speech.append(hop)
        if self._is_speech:
            self._peak = max(self._peak, level)
        audible = max(self._peak - _INAUDIBLE_DB, self._floor + _ABOVE_FLOOR_DB)
        masked = audible - (self._peak - _INAUDIBLE_DB)
        self._quiet = 0 if level > audible else self._quiet + HOP
        # In loud noise only the detector can tell a voice.
        if self._is_speech and (not self._quiet or masked * _EDGES_PER_DB > 0.075):
            speech.voiced = speech.length
        needed = (self._pause + _EDGES + masked * _EDGES_PER_DB) * RATE
        ended = speech.silence >= (self._pause + _EDGES_BY_DETECTOR) * RATE or (
            min(self._quiet, speech.silence) >= needed and not self._is_speech
        )
        if ended:
            self.speech, self._is_speech = None, False
            return "ended", speech
        if speech.length >= LONGEST_SPEECH:
            self.speech = None
            return "overran", speech
        return "went on", speech
