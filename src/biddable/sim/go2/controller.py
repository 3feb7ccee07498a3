"""The sport service's state machine, with the habits that owners report."""

from dataclasses import dataclass
from typing import Literal

from biddable.actions.state import Stance, Velocity
from biddable.robots.go2 import codes
from biddable.sim.go2 import shapes
from biddable.sim.go2.body import Intent
from biddable.sim.go2.shapes import TRICKS, Shape, Trick

Firmware = Literal["mcf", "legacy"]

MOVE_SECONDS = 1.0
_MOVE_LIMIT = Velocity(2.5, 1.0, 4.0)
# However much it is sped up, a motion still shows in several state samples.
_SHORTEST_MOTION = 0.25
_TILT_RATE = 6.0

# Each stance's shape, its state number on newer firmware, and its mode on older firmware.
STANCES: dict[Stance, tuple[Shape, int, int]] = {
    "standing": (shapes.STAND, 1013, 1),
    "locked": (shapes.LOCKED, 1002, 6),
    "sitting": (shapes.SIT, 1007, 10),
    "lying": (shapes.LIE, 1004, 5),
    "limp": (shapes.LIE, 1001, 7),
    "fallen": (shapes.FALLEN, 1001, 7),
}
# The stances that a call works from, the one that it leads to, and its seconds.
POSTURE_CALLS: dict[str, tuple[tuple[Stance, ...], Stance, float]] = {
    "BalanceStand": (("standing", "locked"), "standing", 0.5),
    "StandUp": (("standing", "locked", "lying", "limp"), "locked", 2.0),
    "StandDown": (("standing", "locked", "lying"), "lying", 2.0),
    "Sit": (("standing",), "sitting", 1.5),
    "RiseSit": (("sitting",), "standing", 2.0),
    "RecoveryStand": (("standing", "locked", "lying", "limp", "fallen"), "standing", 2.5),
    "Damp": (("standing", "locked", "sitting", "lying", "limp"), "limp", 0.4),
}


@dataclass
class Motion:
    """A trick or a change of posture. Only Damp or a fall cuts one short."""

    name: str
    seconds: float
    start: Shape
    trick: Trick | None = None
    elapsed: float = 0.0


class Controller:
    def __init__(self, firmware: Firmware, stance: Stance) -> None:
        self.firmware = firmware
        self.speed_up = 1.0
        self.speed_level = 0
        # Times that Damp dropped it from a height.
        self.collapses = 0
        self.reset(stance)

    def reset(self, stance: Stance) -> None:
        self.stance = stance
        self.motion: Motion | None = None
        self.posing = False
        self.shape = STANCES[stance][0]
        self._tilt = shapes.STAND
        self._walking = False
        self.stop_move()

    @property
    def can_walk(self) -> bool:
        return self.stance == "standing" and not (self.motion or self.posing)

    def report(self) -> tuple[int, int, float]:
        """`mode`, `error_code` and `progress`, as this firmware fills them in."""
        _, state, mode = STANCES[self.stance]
        trick = self.motion.trick if self.motion else None
        if trick:
            state, mode = trick.state, trick.mode
        elif self.motion and self.motion.name == "RecoveryStand":
            mode = 8
        elif self.posing:
            state, mode = 1091, 2
        elif self._walking:
            state, mode = 100, 3
        return (0, state, 0.0) if self.firmware == "mcf" else (mode, 0, float(bool(trick)))

    def move(self, velocity: Velocity) -> None:
        """Accepted in any posture, and ignored in most."""
        if self.can_walk:
            self.velocity, self._move_left = velocity.clamped(_MOVE_LIMIT), MOVE_SECONDS

    def stop_move(self) -> None:
        self.velocity, self._move_left = Velocity(), 0.0

    def pose(self, on: bool) -> int:
        if on and self.stance != "standing":
            return codes.IGNORED
        self.stop_move()
        self.posing, self._tilt = on, shapes.STAND
        return 0

    def euler(self, roll: float, pitch: float, yaw: float) -> int:
        if max(abs(roll), abs(pitch)) > 0.75 or abs(yaw) > 0.6:
            return codes.BAD_PARAMETER
        if self.posing or self.firmware == "legacy":
            self._tilt = Shape(0.29 if roll or pitch else shapes.STAND.height, roll, pitch, yaw)
        return 0

    def perform(self, name: str) -> int:
        """Begin a trick or a change of posture."""
        if name in TRICKS:
            if name == "WiggleHips" and self.firmware == "mcf":
                return codes.NOT_IMPLEMENTED
            if self.stance != "standing":
                return codes.WRONG_POSTURE
            self._begin(name, TRICKS[name].seconds, TRICKS[name])
            return 0
        starts, goal, seconds = POSTURE_CALLS[name]
        if self.stance not in starts:
            return codes.IGNORED
        self.collapses += name == "Damp" and self.shape.height > 0.12
        if (self.stance, goal) == ("lying", "limp") and not self.motion:
            self.stance = goal
        elif goal != self.stance:
            self._begin(name, seconds)
            self.stance = goal
        return 0

    def step(self, seconds: float, override: Velocity | None) -> Intent:
        """`override` is the remote's or obstacle avoidance's velocity, which beats a Move."""
        self._move_left -= seconds
        if self._move_left <= 0:
            self.stop_move()
        self._walking = False
        if self.motion:
            return self._continue(self.motion, seconds)
        if self.stance != "standing":
            return Intent("limp" if self.stance in ("limp", "fallen") else "hold", self.shape)
        self.shape = self.shape.towards(self._tilt, min(_TILT_RATE * seconds * self.speed_up, 1))
        if self.posing:
            return Intent("hold", self.shape)
        velocity = self.velocity if override is None else override
        self._walking = any(velocity)
        return Intent("walk", self.shape, velocity)

    def _begin(self, name: str, seconds: float, trick: Trick | None = None) -> None:
        self.stop_move()
        self.posing, self._tilt = False, shapes.STAND
        self.motion = Motion(
            name, max(seconds / self.speed_up, _SHORTEST_MOTION), self.shape, trick
        )

    def _continue(self, motion: Motion, seconds: float) -> Intent:
        before = motion.elapsed / motion.seconds
        motion.elapsed += seconds
        phase = min(motion.elapsed / motion.seconds, 1.0)
        if phase == 1:
            self.motion = None
        if trick := motion.trick:
            self.shape = trick.shape(phase)
            flown = trick.travel * (shapes.flight(phase) - shapes.flight(before))
            effort: Literal["carried", "hold"] = "carried" if trick.travel else "hold"
            return Intent(effort, self.shape, Velocity(flown / seconds))
        share = (phase + shapes.ease(phase)) / 2
        self.shape = motion.start.towards(STANCES[self.stance][0], share)
        if motion.name == "Damp":
            return Intent("limp", self.shape)
        return Intent("carried" if motion.start.tuck else "hold", self.shape)
