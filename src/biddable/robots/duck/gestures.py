"""Gestures are keyframe data, checked against the ranges that the duck was trained on."""

from pathlib import Path
from typing import Literal, NamedTuple

import yaml
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from biddable.errors import BiddableError
from biddable.paths import config_dir

Sound = Literal["alarm", "greet", "inquire", "peck", "chirp", "coo"]


class Head(NamedTuple):
    """Radians, under the daemon's names. Positive pitch looks down, positive yaw looks left."""

    neck_pitch: float = 0.0
    head_pitch: float = 0.0
    head_yaw: float = 0.0
    head_roll: float = 0.0

    def near(self, other: "Head", within: float) -> bool:
        return all(abs(a - b) <= within for a, b in zip(self, other, strict=True))


HEAD_RANGE = Head(1.1, 1.1, 1.4, 0.31)


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Keyframe(_Data):
    """The daemon clamps none of these, so no keyframe can exist outside them."""

    seconds: float = Field(ge=0.25, le=5.0)
    neck: float = Field(0.0, ge=-HEAD_RANGE.neck_pitch, le=HEAD_RANGE.neck_pitch)
    down: float = Field(0.0, ge=-HEAD_RANGE.head_pitch, le=HEAD_RANGE.head_pitch)
    left: float = Field(0.0, ge=-HEAD_RANGE.head_yaw, le=HEAD_RANGE.head_yaw)
    tilt: float = Field(0.0, ge=-HEAD_RANGE.head_roll, le=HEAD_RANGE.head_roll)
    rise: float = Field(0.0, ge=-0.025, le=0.01)
    lean: float = Field(0.0, ge=-0.26, le=0.26)
    stoop: float = Field(0.0, ge=-0.26, le=0.26)
    beak: float = Field(0.0, ge=0.0, le=1.0)
    sound: Sound | None = None

    @property
    def head(self) -> Head:
        return Head(self.neck, self.down, self.left, self.tilt)

    @property
    def poses(self) -> bool:
        return any((self.rise, self.lean, self.stoop))


class Gesture(_Data):
    summary: str
    frames: tuple[Keyframe, ...] = Field(min_length=1)
    repeat: int = Field(1, ge=1, le=5)
    # The head keeps the last keyframe, until the next action or a stop.
    stays: bool = False

    @property
    def sequence(self) -> tuple[Keyframe, ...]:
        return self.frames * self.repeat

    @property
    def poses(self) -> bool:
        return any(frame.poses for frame in self.frames)

    @property
    def seconds(self) -> float:
        return sum(frame.seconds for frame in self.sequence)


def load_gestures(path: Path) -> dict[str, Gesture]:
    try:
        data = yaml.safe_load(path.read_text(encoding="utf-8-sig"))
        return TypeAdapter(dict[str, Gesture]).validate_python(data)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise BiddableError(f"bad gestures in {path}: {where}: {problem['msg']}") from None
    except (OSError, UnicodeDecodeError, yaml.YAMLError) as error:
        raise BiddableError(f"cannot read the gestures in {path}: {error}") from None


GESTURES = load_gestures(config_dir() / "gestures" / "duck.yaml")
