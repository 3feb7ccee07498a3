"""The parts of the daemons' messages that we read. Unknown members are ignored."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from biddable.robots.duck.gestures import Head

API_VERSION = 47

_LEG = ("hip_yaw", "hip_roll", "hip_pitch", "knee", "ankle")
JOINTS = (
    *(f"left_{joint}" for joint in _LEG),
    *("neck_pitch", "head_pitch", "head_yaw", "head_roll", "mouth"),
    *(f"right_{joint}" for joint in _LEG),
)
HEAD_JOINTS = slice(5, 9)
BEAK_JOINT = 9
LEG_JOINTS = (*range(5), *range(10, 15))
HOME: tuple[float, ...] = (
    *(0.0, -0.0873, -0.4579, -0.0049, 0.4530),
    *(0.3491, 0.3491, 0.0, 0.0, 0.0),
    *(0.0, 0.0873, 0.4579, 0.0049, -0.4530),
)


def head_angles(joints: Sequence[float]) -> Head:
    """The measured head, counted from neutral as its commands are."""
    pairs = zip(joints[HEAD_JOINTS], HOME[HEAD_JOINTS], strict=True)
    return Head(*(angle - neutral for angle, neutral in pairs))


def _null_as_nan(value: object) -> object:
    return math.nan if value is None or value in (math.inf, -math.inf) else value


# The daemons write null for a number that is not finite.
Number = Annotated[float, BeforeValidator(_null_as_nan)]
Vector = tuple[Number, Number, Number]
Quad = tuple[Number, Number, Number, Number]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Move(_Part):
    requested: Vector
    applied: Vector
    limited_by: tuple[str, ...] = ()


class Safety(_Part):
    fallen: bool
    gravity: Vector
    picked_up: bool = False


class Odometry(_Part):
    position: Vector
    yaw: Number


class Imu(_Part):
    gyro: Vector
    # In the order w, x, y, z.
    quat: Quad


class Placing(_Part):
    pos: Vector
    quat: Quad


class Frames(_Part):
    # In the trunk frame, with OpenCV's axes.
    camera: Placing


class Frame(_Part):
    """One `robot.state`."""

    t: float = Field(allow_inf_nan=False)
    move: Move
    # Commanded, with any idle glance added.
    head: Quad
    policy: str
    safety: Safety
    joints: tuple[Number, ...] = Field(min_length=len(JOINTS), max_length=len(JOINTS))
    odom: Odometry
    imu: Imu | None = None
    frames: Frames | None = None

    @property
    def on_its_feet(self) -> bool:
        return self.policy in ("walk", "stand")

    @property
    def roll(self) -> float:
        _, y, z = self.safety.gravity
        return math.atan2(-y, -z)

    @property
    def pitch(self) -> float:
        x, y, z = self.safety.gravity
        return math.atan2(x, math.hypot(y, z))


class Subscription(_Part):
    sitstand: str | None = None
    ground_pick: str | None = None
    skills: tuple[str, ...] = ()
    unavailable: str | None = None


class Policies(_Part):
    mode: str = "walk"
    skills: tuple[str, ...] | None = None
    homed: bool | None = None
    sitting: bool | None = None


class Battery(_Part):
    volts: Number = math.nan
    percent: Number = math.nan


class Motors(_Part):
    max_c: Number = math.nan


class ImuHealth(_Part):
    consecutive_stale_blocks: int = 0


class Health(_Part):
    healthy: bool
    reason: str | None = None
    battery: Battery | None = None
    motors: Motors | None = None
    imu: ImuHealth | None = None


class DepthFrame(_Part):
    """Row by row from the top left."""

    distance_mm: tuple[int, ...] = Field(min_length=64, max_length=64)
    status: tuple[int, ...] = Field(min_length=64, max_length=64)
