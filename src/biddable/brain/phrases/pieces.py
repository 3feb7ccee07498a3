"""What a stretch of an utterance can mean by itself, and how a phrase file names it."""

import math
from typing import NamedTuple

from biddable.actions.catalogue import Call

# Unless told how far, "spin" is a whole turn, and so is "rotate" when it names no side.
TURNS = ("turn", "rotate", "spin")
VERBS = ("go", "walk", "strafe", "look", *TURNS)
DIRECTIONS = ("forward", "back", "left", "right", "up", "down")
# Each unit's quantity, and its size in metres, radians, seconds, steps or repeats.
UNITS = {
    "metre": ("length", 1.0),
    "kilometre": ("length", 1000.0),
    "centimetre": ("length", 0.01),
    "millimetre": ("length", 0.001),
    "yard": ("length", 0.9144),
    "foot": ("length", 0.3048),
    "inch": ("length", 0.0254),
    "step": ("steps", 1.0),
    "degree": ("angle", math.pi / 180),
    "radian": ("angle", 1.0),
    "circle": ("angle", math.tau),
    "second": ("seconds", 1.0),
    "time": ("times", 1.0),
}


class Amount(NamedTuple):
    value: float
    # One of the quantities in UNITS, or empty for a bare number.
    quantity: str = ""


class Clause(NamedTuple):
    """One order, or a part of one. Parts merge while they fill different fields."""

    # One of VERBS, or else a choice of actions as `choices` reads it.
    verb: str = ""
    direction: str = ""
    amount: Amount | None = None
    times: float | None = None
    little: bool = False
    # Next to one of these actions it is no order of its own, as in "lie down and rest".
    beside: tuple[str, ...] = ()


class Piece(NamedTuple):
    # The section of the phrase file, or for `links` the key in it.
    kind: str
    name: str = ""
    part: Clause = Clause()
    # It comes from a user's file, and so wins over a shipped one.
    own: bool = False


def part_named(key: str) -> Clause:
    """Read a key of `parts`, such as "turn left" or "turn 180 degree"."""
    part, number = Clause(), 1.0
    for word in key.split():
        if word in VERBS:
            part = part._replace(verb=word)
        elif word in DIRECTIONS:
            part = part._replace(direction=word)
        elif word == "little":
            part = part._replace(little=True)
        elif word in UNITS:
            part = with_amount(part, number, word)
        else:
            number = float(word)
    return part


def with_amount(part: Clause, number: float, unit: str) -> Clause:
    quantity, size = UNITS[unit]
    if quantity == "times":
        return part._replace(times=number)
    return part._replace(amount=Amount(number * size, quantity))


def choices(key: str) -> list[Call]:
    """Read a key of `actions`, such as "look_up | euler pitch=-0.3", in order of preference."""
    calls = []
    for option in key.split("|"):
        action, *settings = option.split()
        pairs = (setting.split("=") for setting in settings)
        calls.append(Call(action, {name: float(value) for name, value in pairs}))
    return calls
