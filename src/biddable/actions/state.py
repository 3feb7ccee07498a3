"""A robot's measured state."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Posture = Literal["standing", "sitting", "lying", "fallen", "busy", "unknown"]
Readiness = Literal["ready", "locked", "limp", "lifted"]
# The conditions at rest that a plan moves between: posture and readiness in one word.
Stance = Literal["standing", "locked", "sitting", "lying", "limp", "fallen"]


class Pose(NamedTuple):
    """A place and heading on the floor, or a displacement in the body frame."""

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    def moved(self, by: "Pose") -> "Pose":
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return Pose(
            self.x + by.x * cos - by.y * sin, self.y + by.x * sin + by.y * cos, self.yaw + by.yaw
        )

    def offset_to(self, other: "Pose") -> "Pose":
        """The displacement, in this pose's body frame, that leads to `other`."""
        x, y, _ = Pose(yaw=-self.yaw).moved(Pose(other.x - self.x, other.y - self.y))
        return Pose(x, y, other.yaw - self.yaw)

    def distance_to(self, other: "Pose") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)


class Velocity(NamedTuple):
    """In the body frame: m/s forward, m/s to the left, rad/s to the left."""

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    def clamped(self, limit: "Velocity") -> "Velocity":
        return Velocity(*(max(-top, min(top, v)) for v, top in zip(self, limit, strict=True)))


def wrap_angle(angle: float) -> float:
    return math.remainder(angle, math.tau)


@dataclass(frozen=True)
class RobotState:
    """The defaults are a robot about which nothing is known. See msg/RobotState.msg."""

    age: float = math.inf
    posture: Posture = "unknown"
    readiness: Readiness = "ready"
    battery: float = math.nan
    motor_temperature: float = math.nan
    roll: float = math.nan
    pitch: float = math.nan
    pose: Pose = field(default=Pose(math.nan, math.nan, math.nan))
    moving: bool = False
    manual: bool = False
    clearance: float = math.nan
    looks_aside: bool = False
    unavailable: Mapping[str, str] = field(default_factory=dict)
    detail: str = ""

    @property
    def stance(self) -> Stance | None:
        """None while the robot is busy, lifted or not understood."""
        if self.readiness not in ("ready", "locked", "limp"):
            return None
        if self.posture not in ("standing", "sitting", "lying", "fallen"):
            return None
        if self.posture == "fallen":
            return "fallen"
        if self.readiness == "limp":
            return "limp"
        if self.posture == "standing" and self.readiness == "locked":
            return "locked"
        return self.posture
