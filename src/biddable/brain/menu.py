"""The choices that a model is given, and the check on what it picks."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from biddable.actions.catalogue import Action, Argument, Call, Catalogue
from biddable.brain.providers.base import Schema, closed_object

# More than any plan may have, so that a long one is refused whole rather than cut to fit.
MOST_STEPS = 64
# Models mix up signs and radians, so directions are words and angles are in degrees.
_DIRECTIONS = {
    "walk": ("forward", "back"),
    "strafe": ("left", "right"),
    "turn": ("left", "right"),
    "arc": ("left", "right"),
}
# A small model reaches for the everyday word. If that is missing, the schema forces it onto
# another action.
_EVERYDAY_NAMES = {
    "stand_down": "lie_down",
    "damp": "relax_joints",
    "scrape": "bow",
    "euler": "tilt_body",
    "strafe": "sidestep",
}
_UNITS = {"m": "metres", "rad": "degrees", "s": "seconds"}
_OTHER_CHOICES = {
    "stop": "Halt at once.",
    "remember": "Store what was said, when asked to keep it in mind.",
    "cannot": "They ask for something physical that this list cannot do.",
    "chat": "Anything else. The robot only talks.",
}

Kind = Literal["act", "stop", "remember", "cannot", "chat"]
Step = tuple[str, Sequence[float]]


class Choice(NamedTuple):
    kind: Kind
    calls: tuple[Call, ...] = ()


class OffMenuError(Exception):
    """The model named something that it was not offered, or an amount out of bounds."""


class Menu:
    def __init__(self, catalogue: Catalogue) -> None:
        self._options: dict[str, tuple[Action, int]] = {}
        for action in catalogue.motions:
            name = _EVERYDAY_NAMES.get(action.name, action.name)
            if name in catalogue.actions:
                name = action.name  # The everyday name belongs to another action.
            if sides := _DIRECTIONS.get(action.name):
                self._options[f"{name}_{sides[0]}"] = (action, 1)
                self._options[f"{name}_{sides[1]}"] = (action, -1)
            else:
                self._options[name] = (action, 0)
        self.names = [*self._options, *_OTHER_CHOICES]

    def describe(self) -> str:
        lines = [_describe(name, *option) for name, option in self._options.items()]
        return "\n".join([*lines, *(f"{name}: {text}" for name, text in _OTHER_CHOICES.items())])

    def words_schema(self) -> Schema:
        """For ["turn_left 90", "sit"]. A plain action takes about three tokens in this form."""
        measured = "|".join(name for name, (action, _) in self._options.items() if action.arguments)
        with_amounts = rf"^({measured})( -?[0-9]{{1,4}}(\.[0-9]{{1,3}})?){{1,3}}$"
        step = {"anyOf": [{"enum": self.names}, {"type": "string", "pattern": with_amounts}]}
        return {"type": "array", "items": step, "minItems": 1}

    def tool_schema(self) -> Schema:
        step = closed_object(
            action={"type": "string", "enum": self.names},
            amounts={"type": "array", "items": {"type": "number"}},
        )
        return closed_object(steps={"type": "array", "items": step})

    def choice(self, steps: Sequence[Step]) -> Choice:
        if any(name == "stop" for name, _ in steps):
            return Choice("stop")
        if len(steps) > MOST_STEPS:
            raise OffMenuError(f"the model chose {len(steps)} steps")
        calls = tuple(self._call(*step) for step in steps if step[0] not in _OTHER_CHOICES)
        others = {name for name, _ in steps if name in _OTHER_CHOICES}
        # Part of an order is never carried out.
        if "cannot" in others or (calls and others):
            return Choice("cannot")
        if calls:
            return Choice("act", calls)
        return Choice("remember" if "remember" in others else "chat")

    def words_for(self, calls: Sequence[Call]) -> list[str]:
        """The calls as `words_schema` has them, leaving out any that is not on the menu."""
        words = []
        for call in calls:
            for name, (action, sign) in self._options.items():
                args = action.complete(call.args)
                if action.name == call.action and all(sign * v >= 0 for v in args.values()):
                    amounts = (
                        _shown(arg, args[arg.name] * (sign or 1)) for arg in action.arguments
                    )
                    words.append(" ".join([name, *amounts]))
                    break
        return words

    def _call(self, name: str, amounts: Sequence[float]) -> Call:
        if name not in self._options:
            raise OffMenuError(f"the model chose {name[:40]!r}, which is not an allowed action")
        action, sign = self._options[name]
        if len(amounts) > len(action.arguments):
            raise OffMenuError(f"the model gave {name} too many amounts")
        given = {
            arg.name: math.radians(amount) if arg.unit == "rad" else float(amount)
            for arg, amount in zip(action.arguments, amounts, strict=False)
        }
        args = {
            key: math.copysign(value, sign) if sign else value
            for key, value in action.complete(given).items()
        }
        if problem := action.argument_problem(args):
            raise OffMenuError(problem)
        return Call(action.name, args)


def _describe(name: str, action: Action, sign: int) -> str:
    if sign:
        return f"{name} [{_UNITS[action.arguments[0].unit]}]: {action.summary}"
    amounts = "".join(
        f" [{arg.name}, {_shown(arg, arg.low)} to {_shown(arg, arg.high)}"
        f" {_UNITS.get(arg.unit, arg.unit)}, {arg.summary}]"
        for arg in action.arguments
    )
    return f"{name}{amounts}: {action.summary}"


def _shown(argument: Argument, value: float) -> str:
    # Rounded towards zero, so that a stated limit is inside the real one.
    return f"{int(math.degrees(value) * 1.001) if argument.unit == 'rad' else round(value, 2):g}"
