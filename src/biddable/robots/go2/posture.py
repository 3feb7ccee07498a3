"""Reads a Go2's posture from its state, on either firmware generation."""

import math
from collections import deque
from typing import Literal, NamedTuple

from biddable.actions.state import Posture, Readiness

# What the motion controller says that it is doing.
Activity = Literal["balance", "locked", "down", "damp", "sit", "pose", "trick"]

# From firmware 1.1.6, `mode` stays 0 and `error_code` is a state number, not a fault.
MCF = "mcf"
_MCF_STATES: dict[int, Activity] = {
    **dict.fromkeys((100, 1013, 1015, 1016, 1017, 2007, 2010), "balance"),
    **dict.fromkeys((1006, 1008, 1009, 2012, 2013, 2014), "trick"),
    1001: "damp",
    1002: "locked",
    1004: "down",
    2006: "down",
    1007: "sit",
    1091: "pose",
}
LEGACY = ("normal", "ai", "advanced")
_LEGACY_MODES: dict[int, Activity] = {
    **dict.fromkeys((0, 1, 3), "balance"),
    **dict.fromkeys((8, 11, 12, 13), "trick"),
    2: "pose",
    5: "down",
    6: "locked",
    7: "damp",
    10: "sit",
}

FALLEN_TILT = 1.0
LYING_BELOW = 0.12
STANDING_ABOVE = 0.25

# A new posture counts once this many samples (at 20 Hz) agree and the body is steady in them.
# A sit or a descent shows in the state number before the body has begun to move.
_SETTLE_SAMPLES = 5
_SLOW_SETTLE_SAMPLES = 10
_STEADY_HEIGHT = 0.004
_STEADY_PITCH = 0.02
# After this many it counts, steady or not: the robot may have walked straight off.
_PATIENCE_SAMPLES = 60


class Sample(NamedTuple):
    mode: int
    error_code: int
    progress: float
    height: float
    roll: float
    pitch: float


class Reading(NamedTuple):
    posture: Posture = "unknown"
    readiness: Readiness = "ready"
    detail: str = ""


def activity_of(sample: Sample, controller: str | None) -> Activity | None:
    """`controller` is the motion switcher's answer, or None while there is none."""
    if controller == MCF or (controller is None and sample.error_code):
        return _MCF_STATES.get(sample.error_code)
    if controller not in (None, *LEGACY) or sample.error_code:
        return None
    return "trick" if sample.progress > 0 else _LEGACY_MODES.get(sample.mode)


def _puzzle(sample: Sample, controller: str | None) -> str:
    if controller == "":
        return "the Go2's motion controller is switched off: restart the robot"
    if controller not in (None, MCF, *LEGACY):
        return f"the Go2 runs a motion controller that this release does not know: {controller!r}"
    if controller in LEGACY and sample.error_code:
        return f"the Go2 reports fault {sample.error_code}"
    return (
        f"the Go2 is in a gait or state that is not supported (mode {sample.mode}, "
        f"state {sample.error_code}): return it to an ordinary stand with the remote"
    )


def _classify(sample: Sample, activity: Activity) -> Reading:
    if activity == "trick":
        return Reading("busy")
    # A sit pitches the body steeply, by an angle that nobody has published.
    if max(abs(sample.roll), 0.0 if activity == "sit" else abs(sample.pitch)) > FALLEN_TILT:
        return Reading("fallen", "limp" if activity == "damp" else "ready")
    if activity == "pose":
        return Reading("busy")
    if activity == "sit":
        return Reading("sitting")
    if sample.height < LYING_BELOW:
        return Reading("lying", "limp" if activity == "damp" else "ready")
    if sample.height > STANDING_ABOVE and activity in ("balance", "locked"):
        return Reading("standing", "locked" if activity == "locked" else "ready")
    return Reading(detail="the Go2's body height fits no posture")


class PostureFilter:
    """Leaves a posture at the first sample against it, and is `busy` until the next settles."""

    def __init__(self) -> None:
        self._run: deque[Sample] = deque(maxlen=_PATIENCE_SAMPLES)
        self._candidate = Reading()
        self._settled = False

    def update(self, sample: Sample, controller: str | None) -> Reading:
        activity = activity_of(sample, controller)
        if not all(map(math.isfinite, sample)):
            return self._lost("the Go2's height or attitude is not a number")
        if activity is None:
            return self._lost(_puzzle(sample, controller))
        reading = _classify(sample, activity)
        # A tumble can end on the belly. That is still a fall, and nothing may stand it up unasked.
        if self._candidate.posture == "fallen" and activity == "damp":
            reading = Reading("fallen", "limp")
        if reading != self._candidate:
            self._restart(reading)
        self._run.append(sample)
        self._settled = self._settled or self._has_settled()
        return reading if self._settled else Reading("busy")

    def _lost(self, detail: str) -> Reading:
        self._restart(Reading(detail=detail))
        return self._candidate

    def _restart(self, candidate: Reading) -> None:
        self._candidate, self._settled = candidate, False
        self._run.clear()

    def _has_settled(self) -> bool:
        posture = self._candidate.posture
        needed = _SLOW_SETTLE_SAMPLES if posture in ("sitting", "unknown") else _SETTLE_SAMPLES
        if len(self._run) < needed:
            return False
        if posture == "fallen" or len(self._run) == _PATIENCE_SAMPLES:
            return True
        recent = list(self._run)[-needed:]
        heights, pitches = [s.height for s in recent], [s.pitch for s in recent]
        return (
            max(heights) - min(heights) < _STEADY_HEIGHT
            and max(pitches) - min(pitches) < _STEADY_PITCH
        )
