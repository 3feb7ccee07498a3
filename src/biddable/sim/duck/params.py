"""What each of robotd's methods takes. Like the real daemon, it allows nothing else."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Hello(Params):
    api_version: int = Field(ge=0)


class Subscribe(Params):
    hz: int | None = Field(None, ge=0)


class Move(Params):
    vx: float = 0.0
    vy: float = 0.0
    vyaw: float = 0.0


class HeadAngles(Params):
    neck_pitch: float = 0.0
    head_pitch: float = 0.0
    head_yaw: float = 0.0
    head_roll: float = 0.0


class Look(Params):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    neck_pitch: float = 0.0


class BodyPose(Params):
    z: float = 0.0
    roll: float = 0.0
    pitch: float = 0.0
    active: bool = True


class Mouth(Params):
    open: float = 0.0


class Sound(Params):
    tag: Literal["alarm", "greet", "inquire", "peck", "chirp", "coo", "wheee"]
    hold: bool | None = None


class Do(Params):
    skill: str


class Enable(Params):
    on: bool
    toggle: bool = False


class RebootMotors(Params):
    ids: list[int] = []


class SetMode(Params):
    mode: str


class Flashlight(Params):
    on: bool = False
    toggle: bool = False
    color: str = "white"


class Toy(Params):
    active: bool
    piece: str | None = None


# None marks a method that ignores its params.
METHODS: dict[str, type[Params] | None] = {
    "hello": Hello,
    "robot.subscribe": Subscribe,
    "robot.health": None,
    "robot.policies": None,
    "robot.mode": None,
    "robot.move": Move,
    "robot.stop": None,
    "robot.head": HeadAngles,
    "robot.look": Look,
    "robot.pose": BodyPose,
    "robot.mouth": Mouth,
    "robot.sound": Sound,
    "robot.do": Do,
    "robot.enable": Enable,
    "robot.init": None,
    "robot.relax": None,
    "robot.rest": None,
    "robot.shutdown": None,
    "robot.rebootMotors": RebootMotors,
    "robot.setMode": SetMode,
    "robot.flashlight": Flashlight,
    "robot.theremin": Toy,
    "robot.chorale": Toy,
}
# Any other notification does nothing, robot.stop included.
NOTIFIABLE = frozenset(f"robot.{name}" for name in ("move", "head", "pose", "mouth", "do", "sound"))
CUT_TORQUE = frozenset(f"robot.{name}" for name in ("relax", "rest", "shutdown", "rebootMotors"))
_ALWAYS_MOVE = CUT_TORQUE | {f"robot.{n}" for n in ("do", "enable", "init", "look", "setMode")}


def kind_of(method: str, params: object, is_request: bool) -> str:
    """How the wire log files a message: motion, stop or other."""
    members = params if isinstance(params, dict) else {}
    if method == "robot.stop":
        return "stop" if is_request else "other"
    if method == "robot.move":
        return "motion" if any(members.values()) else "stop"
    moves = (
        method in _ALWAYS_MOVE
        or (method == "robot.head" and any(members.values()))
        or (method == "robot.pose" and members.get("active", True))
    )
    return "motion" if moves else "other"
