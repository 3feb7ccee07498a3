"""The cockpit without a graph: what it sends is recorded, and a test plays the news."""

import time
from dataclasses import replace

from biddable.actions.plan import Token
from biddable.actions.state import RobotState
from biddable.web.graph import Gate


class Recorder:
    """An outlet that keeps each call as its name, arguments and keywords."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments, **keywords: self.calls.append((name, arguments, keywords))

    def of(self, name):
        return [arguments for called, arguments, _ in self.calls if called == name]


def show(readings, posture="standing", **gate):
    """A healthy robot and a live gate. Whatever is not named stays as it was."""
    readings.state, readings.state_at = RobotState(age=0, posture=posture), float("inf")
    before = readings.gate if readings.gate.token.boot else Gate(Token("boot", 0, 100.0))
    readings.gate = replace(before, heard_at=time.monotonic(), **gate)
