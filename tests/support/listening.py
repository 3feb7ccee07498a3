"""A listener with a record of what it passed on, for tests and benchmarks."""

import time

import numpy as np

from biddable.actions.plan import Origin
from biddable.speech.attention import Situation
from biddable.speech.audio import RATE
from biddable.speech.listener import Listener

BLOCK = 512


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def trimmed(samples):
    """Without what is 40 dB below its peak at each end."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    return samples[loud[0] : loud[-1] + 1]


def joined(*parts):
    """Clips, and numbers for seconds of silence."""
    return np.concatenate([silence(p) if np.isscalar(p) else trimmed(p) for p in parts])


class Witness:
    def __init__(self, hearing):
        self.situation = Situation()
        self.listener = Listener(hearing, self.situation, self)
        self.commands, self.stops, self.cues, self.troubles = [], [], [], []
        # Seconds of sound that had been fed when each stop came.
        self.stopped_after = []
        self.fed = 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.close()

    def play(self, samples, then=0.8, block=BLOCK):
        """In step with the decoders, so that a slow machine gives the same result."""
        samples = np.concatenate([samples, silence(then)])
        for start in range(0, len(samples), block):
            self.fed += len(samples[start : start + block]) / RATE
            self.listener.feed(samples[start : start + block])
            assert self.listener.settle()

    def robot_says(self, text, language="en", asking=False):
        """An empty text ends the sentence."""
        self.situation.voice.update(
            time.monotonic(), text, language, active=bool(text), asking=asking
        )

    def begin(self):
        return Origin()

    def stop(self, origin, heard):
        self.stops.append(heard)
        self.stopped_after.append(self.fed)

    def command(self, origin, heard):
        self.commands.append(heard)

    def attending(self, listening):
        self.cues.append(listening)

    def trouble(self, problem):
        self.troubles.append(problem)
