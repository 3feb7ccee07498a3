"""What the side door can change on a simulated Go2. docs/go2.md describes each."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from biddable.actions.state import Stance
from biddable.sim.go2.controller import Firmware

Triple = tuple[float, float, float]


class Conditions(BaseModel):
    """These last until they are changed again."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    battery: float = Field(90.0, ge=0, le=255)
    motor_temperature: float = Field(35.0, ge=0, le=255)
    silent: bool = False
    drop_replies: bool = False
    nan_state: bool = False
    remote: Triple | None = None
    remote_keys: int = Field(0, ge=0, lt=2**16)
    sport_service: bool = True
    camera: bool = True
    ranges: bool = True
    # When a trick or a change of posture is answered: as it ends, or as it begins.
    replies: Literal["late", "early"] = "late"
    # What becomes of a sport request that arrives during a trick.
    busy_requests: Literal["ignored", "queued"] = "ignored"
    # Calls, by name, that get this code and are not carried out. The code may be 0.
    answer: dict[str, int] = {}
    # This many sport requests are lost on the way.
    lose_requests: int = Field(0, ge=0)
    # Reported in place of the true `mode` and `error_code`, and of the controller's name.
    state_numbers: tuple[int, int] | None = None
    controller_name: str | None = None


class Events(BaseModel):
    """These happen once."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    posture: Stance | None = None
    place: Triple | None = None
    jump: tuple[float, float] | None = None
    ball: tuple[float, float] | None = None
    push: Triple | None = None
    firmware: Firmware | None = None
    speed: float | None = Field(None, ge=1, le=20)
