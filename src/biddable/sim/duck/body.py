"""The seam between the simulated daemon and whatever moves the body."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from biddable.actions.state import Pose, Velocity
from biddable.robots.duck.gestures import Head
from biddable.robots.duck.messages import head_angles

Placement = Literal["standing", "sitting", "lying", "fallen"]
STANDING_HEIGHT = 0.12
# Of the camera and the depth sensor, in the trunk frame.
EYE = (0.04, 0.0, 0.1)


class Lean(NamedTuple):
    z: float = 0.0
    roll: float = 0.0
    pitch: float = 0.0


@dataclass(frozen=True)
class Drive:
    """What the daemon asks of the body for one tick."""

    label: str
    powered: bool
    seated: bool
    # How far the running skill or ramp has got, from 0 to 1.
    progress: float
    twist: Velocity
    head: Head
    lean: Lean


@dataclass(frozen=True)
class Sensed:
    pose: Pose
    height: float
    roll: float
    pitch: float
    gyro: tuple[float, float, float]
    # All fifteen. The daemon fills in the beak.
    joints: tuple[float, ...]
    moving: bool

    @property
    def gravity(self) -> tuple[float, float, float]:
        level = math.cos(self.pitch)
        return math.sin(self.pitch), -math.sin(self.roll) * level, -math.cos(self.roll) * level

    @property
    def head(self) -> Head:
        return head_angles(self.joints)


def quaternion(yaw: float, pitch: float, roll: float) -> tuple[float, float, float, float]:
    """In the order w, x, y, z."""
    halves = (roll / 2, pitch / 2, yaw / 2)
    (cr, cp, cy), (sr, sp, sy) = map(math.cos, halves), map(math.sin, halves)
    return (
        cr * cp * cy + sr * sp * sy,
        sr * cp * cy - cr * sp * sy,
        cr * sp * cy + sr * cp * sy,
        cr * cp * sy - sr * sp * cy,
    )


class Body(Protocol):
    # The skills that it can act out, under the daemon's names.
    skills: tuple[str, ...]

    def step(self, drive: Drive, seconds: float) -> Sensed: ...

    def place(self, placement: Placement) -> None:
        """Put it so at once, as a hand would."""

    def push(self, velocity: Sequence[float]) -> None:
        """A blow, as the m/s that it adds in the trunk's frame."""
