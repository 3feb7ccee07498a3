"""What the motion controller asks of a body, and a body that simply complies."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from biddable.actions.state import Pose, Velocity, wrap_angle
from biddable.errors import BiddableError
from biddable.sim.go2.shapes import STAND, Shape, joints
from biddable.sim.world import World

BODY_RADIUS = 0.35
_ACCELERATION = Velocity(3.0, 3.0, 8.0)
_STEPS_PER_SECOND = 2.0

Vector = tuple[float, float, float]


class Intent(NamedTuple):
    """A body that has weight can `walk`, `hold` a shape or go `limp`. It is `carried` through
    what no controller here can do: leaps, and getting up from its back."""

    effort: Literal["walk", "hold", "limp", "carried"]
    shape: Shape
    velocity: Velocity = Velocity()


@dataclass(frozen=True)
class Measured:
    pose: Pose
    height: float
    roll: float
    pitch: float
    velocity: Velocity
    joints: list[float]


class Body(Protocol):
    def step(self, seconds: float, intent: Intent) -> None: ...

    def measure(self) -> Measured: ...

    def place(self, pose: Pose, shape: Shape) -> None:
        """Put it there at once, at rest."""

    def push(self, velocity: Vector) -> None:
        """Shove the top of the trunk, in the body frame."""


class KinematicBody:
    """Takes every shape exactly, and walks until something is in the way."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._stride = 0.0
        self.place(Pose(), STAND)

    def place(self, pose: Pose, shape: Shape) -> None:
        self._pose, self._shape = pose, shape
        self._commanded = self._achieved = Velocity()
        self._trotting = False

    def push(self, velocity: Vector) -> None:
        raise BiddableError("a push needs physics:=true")

    def step(self, seconds: float, intent: Intent) -> None:
        self._shape = intent.shape
        change = Velocity(*(a - b for a, b in zip(intent.velocity, self._commanded, strict=True)))
        change = change.clamped(Velocity(*(top * seconds for top in _ACCELERATION)))
        ramped = Velocity(*(a + b for a, b in zip(self._commanded, change, strict=True)))
        self._commanded = ramped if intent.effort == "walk" else intent.velocity
        self._achieved = Velocity()
        self._trotting = intent.effort == "walk" and max(map(abs, self._commanded)) > 1e-6
        if not any(self._commanded):
            return
        start = self._pose
        goal = start.moved(Pose(*(speed * seconds for speed in self._commanded)))
        x, y = self._world.move(start.x, start.y, goal.x - start.x, goal.y - start.y)
        self._pose = Pose(x, y, wrap_angle(goal.yaw))
        moved = start.offset_to(self._pose)
        self._achieved = Velocity(moved.x / seconds, moved.y / seconds, self._commanded.yaw)
        self._stride += math.tau * _STEPS_PER_SECOND * seconds

    def measure(self) -> Measured:
        shape = self._shape
        # Even on the spot, a trot lifts the feet.
        swing = (self._commanded.x / _STEPS_PER_SECOND / 2 or 1e-3) if self._trotting else 0.0
        return Measured(
            self._pose._replace(yaw=wrap_angle(self._pose.yaw + shape.yaw)),
            shape.height,
            shape.roll,
            shape.pitch,
            self._achieved,
            joints(shape, self._stride, swing),
        )
