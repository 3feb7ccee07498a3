"""Each action is declared once. Allow-lists, schemas, prompts and tables derive from this."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from biddable.actions.datasheet import Datasheet
from biddable.actions.state import Pose, Stance, Velocity

Risk = Literal["read_only", "routine", "consequential", "high"]
RISKS: tuple[Risk, ...] = ("read_only", "routine", "consequential", "high")
# "posture" is a plain change of posture: the only kind left to a nearly flat battery.
Energy = Literal["posture", "normal", "high"]
Args = Mapping[str, float]


@dataclass(frozen=True)
class Call:
    """An action by name, with its arguments. `inserted` marks a posture prerequisite."""

    action: str
    args: Args = field(default_factory=dict)
    inserted: bool = False

    def as_json(self) -> dict[str, object]:
        return {"action": self.action, "args": dict(self.args)}

    def __str__(self) -> str:
        args = ", ".join(f"{name}={value:.3g}" for name, value in self.args.items())
        return f"{self.action}({args})" if args else self.action


@dataclass(frozen=True)
class Argument:
    name: str
    summary: str
    unit: str
    low: float
    high: float
    default: float
    whole: bool = False

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.whole or value == int(value))


@dataclass(frozen=True)
class Action:
    name: str
    summary: str
    # Each stance that it may start from, and the stance that it then leaves.
    # Empty for an action that does not use the body.
    stances: Mapping[Stance, Stance] = field(default_factory=dict)
    risk: Risk = "routine"
    energy: Energy = "normal"
    # The longest that it takes, apart from time spent walking.
    seconds: float = 0.0
    interruptible: bool = False
    arguments: tuple[Argument, ...] = ()
    # Stances from which it is riskier than usual.
    risk_from: Mapping[Stance, Risk] = field(default_factory=dict)
    # The compiler may insert it to reach a posture.
    prerequisite: bool = False
    # Where it takes the robot, in the body frame.
    travel: Callable[[Args], Pose] | None = None
    # It covers `travel` by walking, so the time depends on the speed limits.
    walks: bool = False
    # It tips the body past the tilt limit on purpose.
    tumbles: bool = False
    # Offered in its place, with the arguments that they share, when it cannot be done.
    substitute: str = ""
    # Why it can never be requested. Empty for an enabled action.
    withheld: str = ""

    def complete(self, args: Args) -> dict[str, float]:
        """This action's arguments, taken from `args` or else from their defaults."""
        return {arg.name: args.get(arg.name, arg.default) for arg in self.arguments}

    def argument_problem(self, args: Args) -> str:
        """What is wrong with `args`, or an empty string."""
        declared = {argument.name: argument for argument in self.arguments}
        for name, value in args.items():
            if name not in declared:
                return f"{self.name} takes no argument {name!r}"
            argument = declared[name]
            if not argument.allows(value):
                kind = "a whole number " if argument.whole else ""
                span = f"from {argument.low:.3g} to {argument.high:.3g} {argument.unit}".rstrip()
                return f"{self.name} needs {name} to be {kind}{span}, not {value:.3g}"
        return ""

    def displacement(self, args: Args) -> Pose:
        return self.travel(args) if self.travel else Pose()


@dataclass(frozen=True)
class Gait:
    """How a robot walks."""

    # The most that we ever command, whatever the settings say.
    top: Velocity
    # The least that makes it take steps.
    floor: Velocity
    # The most that a command changes in a second.
    ramp: Velocity
    # The least share of a commanded speed that it is expected to reach.
    efficiency: float = 1.0

    def seconds_for(self, displacement: Pose, speed: Velocity) -> float:
        legs = zip(displacement, speed.clamped(self.top), strict=True)
        return max(abs(amount) / pace for amount, pace in legs) / self.efficiency


class Catalogue:
    """Everything that one kind of robot can be asked to do."""

    def __init__(
        self,
        robot: str,
        actions: Iterable[Action],
        gait: Gait,
        rest: Stance,
        datasheet: Datasheet | None = None,
    ) -> None:
        self.robot = robot
        self.gait = gait
        # The stance that takes the load off its motors.
        self.rest = rest
        # Without one, it takes no goals.
        self.datasheet = datasheet
        self.actions = {action.name: action for action in (STOP, *actions, REMEMBER, FORGET)}

    @property
    def motions(self) -> list[Action]:
        """The enabled actions that use the body."""
        return [a for a in self.actions.values() if a.stances and not a.withheld]

    def allow_list_problem(self, name: str) -> str:
        """Why no request may name this action, or an empty string."""
        if name not in self.actions:
            return f"a {self.robot} has no action {name[:40]!r}"
        withheld = self.actions[name].withheld
        return f"{name} is never allowed: {withheld}" if withheld else ""

    def seconds_for(self, call: Call, speed: Velocity) -> float:
        """How long a call with complete arguments is expected to take at most."""
        action = self.actions[call.action]
        if not action.walks:
            return action.seconds
        return action.seconds + self.gait.seconds_for(action.displacement(call.args), speed)


STANDING: Mapping[Stance, Stance] = {"standing": "standing"}

STOP = Action("stop", "Halt, and drop the rest of the plan.", risk="read_only")
# The text stays with the brain. The compiler only decides whether the write may happen.
REMEMBER = Action("remember", "Store a memory.")
FORGET = Action("forget", "Erase a memory.")


def walking_actions(reach: float, usual: float) -> tuple[Action, Action, Action]:
    """`walk`, `strafe` and `turn`, for a robot that goes `usual` metres unless told."""

    def walking(name: str, summary: str, amount: Argument, to: Callable[[Args], Pose]) -> Action:
        return Action(
            name,
            summary,
            STANDING,
            risk="consequential",
            seconds=2.0,
            interruptible=True,
            arguments=(amount,),
            travel=to,
            walks=True,
        )

    ahead = Argument("distance", "forward is positive", "m", -reach, reach, usual)
    aside = Argument("distance", "left is positive", "m", -reach, reach, usual)
    # A little over a full turn, so that a rounded 2 pi fits.
    angle = Argument("angle", "left is positive", "rad", -6.3, 6.3, math.pi / 2)
    return (
        walking("walk", "Walk forward or back.", ahead, lambda args: Pose(x=args["distance"])),
        walking("strafe", "Step sideways.", aside, lambda args: Pose(y=args["distance"])),
        walking("turn", "Turn on the spot.", angle, lambda args: Pose(yaw=args["angle"])),
    )
