"""Turns one clause into the calls that a robot's catalogue has for it."""

import math
from typing import NamedTuple

from biddable.actions.catalogue import Catalogue
from biddable.brain.phrases.pieces import TURNS, VERBS, Amount, Clause, choices

# One step, and "a little", as shares of the robot's usual move.
STEP = 0.6
LITTLE = 0.4
LITTLE_TURN = math.radians(30)
MOST_REPEATS = 100
# A bare number after "turn" is in degrees, if it is at least this.
_LEAST_BARE_DEGREES = 10
_SIGN = {"forward": 1, "back": -1, "left": 1, "right": -1, "up": -1, "down": 1, "": 1}
# A robot without a neck can still look up and down with its body.
_LOOKS = {
    "left": "look_left",
    "right": "look_right",
    "forward": "recenter",
    "up": "look_up | euler pitch=-0.3",
    "down": "look_down | euler pitch=0.3",
}


class Order(NamedTuple):
    """A call that can be compared and hashed. `action` may be a pick, such as "dance1/dance2"."""

    action: str
    args: tuple[tuple[str, float], ...] = ()
    able: bool = True


def merged(clause: Clause, part: Clause) -> Clause | None:
    """Both together, or None if they disagree."""
    verbs = {clause.verb, part.verb} - {""}
    if len(verbs) == 2 and "go" in verbs and verbs < {"go", "walk", "strafe"}:
        verbs.remove("go")  # "go sideways"
    elif len(verbs) == 2 and "spin" in verbs and verbs <= set(TURNS):
        verbs = {"spin"}
    elif clause.verb and part.verb:
        return None
    if clause.direction and part.direction and clause.direction != part.direction:
        return None
    if clause.times is not None and part.times is not None:
        return None
    amount = clause.amount or part.amount
    if clause.amount and part.amount:
        # "1 metre 20 centimetres"
        lengths = clause.amount.quantity == part.amount.quantity == "length"
        if not lengths or not 0 < part.amount.value < min(1, clause.amount.value):
            return None
        amount = Amount(clause.amount.value + part.amount.value, "length")
    return Clause(
        verbs.pop() if verbs else "",
        clause.direction or part.direction,
        amount,
        part.times if clause.times is None else clause.times,
        clause.little or part.little,
        clause.beside or part.beside,
    )


def orders_for(clause: Clause, catalogue: Catalogue) -> tuple[Order, ...] | None:
    """What the clause asks for, or None if that is incomplete or unclear."""
    times = 1 if clause.times is None else clause.times
    if not 1 <= times <= MOST_REPEATS or times % 1 or (times > 1 and not clause.verb):
        return None
    # "Back -1 m" could mean either way.
    if clause.amount and clause.amount.value <= 0 and (clause.direction or not clause.amount.value):
        return None
    if clause.verb == "look":
        order = _look(clause, catalogue)
    elif clause.verb in TURNS or (not clause.verb and _angle(clause) is not None):
        order = _turn(clause, catalogue)
    elif not clause.verb or clause.verb in VERBS:
        order = _travel(clause, catalogue)
    else:
        order = _named_action(clause, catalogue)
    # "Sit and stand three times" repeats more than its last clause.
    if not order or (times > 1 and is_posture(order, catalogue)):
        return None
    return (order,) * int(times)


def is_posture(order: Order, catalogue: Catalogue) -> bool:
    action = catalogue.actions.get(order.action)
    return action is not None and action.energy == "posture"


def choose(key: str, catalogue: Catalogue, **args: float) -> Order:
    """The first of the key's actions that the robot has. Failing that, one that it cannot do."""
    options = choices(key)
    for option in options:
        picks = [catalogue.actions.get(name) for name in option.action.split("/")]
        if all(picks) and picks[0] and not picks[0].withheld:
            complete = picks[0].complete({**option.args, **args})
            return Order(option.action, tuple(complete.items()))
    withheld = (option.action for option in options if option.action in catalogue.actions)
    return Order(next(withheld, options[0].action.split("/")[0]), able=False)


def _named_action(clause: Clause, catalogue: Catalogue) -> Order | None:
    if clause.direction:
        return None
    if not clause.amount:
        return choose(clause.verb, catalogue)
    order = choose(clause.verb, catalogue, seconds=clause.amount.value)
    timed = clause.amount.quantity == "seconds" and "seconds" in dict(order.args)
    return order if timed else None


def _look(clause: Clause, catalogue: Catalogue) -> Order | None:
    if clause.direction not in _LOOKS:
        return None
    if not clause.amount:
        return choose(_LOOKS[clause.direction], catalogue)
    angle = _angle(clause)
    if angle is None or clause.direction == "forward":
        return None
    axis = "pitch" if clause.direction in ("up", "down") else "yaw"
    return choose("gaze | euler", catalogue, **{axis: angle * _SIGN[clause.direction]})


def _angle(clause: Clause) -> float | None:
    value, quantity = clause.amount or (0, "none")
    if not quantity and abs(value) >= _LEAST_BARE_DEGREES:
        return math.radians(value)
    return value if quantity == "angle" else None


def _turn(clause: Clause, catalogue: Catalogue) -> Order | None:
    angle = _angle(clause)
    if clause.direction not in ("left", "right", "back", "") or (clause.amount and angle is None):
        return None
    if not clause.verb and clause.direction not in ("left", "right"):
        return None
    if angle is None:
        if clause.direction == "back":
            if (clause.times or 0) > 1:
                return None  # "Turn around three times" may mean whole turns.
            angle = math.pi
        elif clause.little and clause.direction:
            angle = LITTLE_TURN
        elif clause.verb == "spin":
            angle = math.tau
        elif clause.direction:
            angle = math.pi / 2
        elif (clause.times or 0) > 1 or (clause.verb == "rotate" and not clause.little):
            angle = math.tau
        else:
            return None
    return choose("turn", catalogue, angle=-angle if clause.direction == "right" else angle)


def _travel(clause: Clause, catalogue: Catalogue) -> Order | None:
    sideways = clause.direction in ("left", "right")
    measured = clause.amount or clause.little
    if clause.direction in ("up", "down") or (clause.verb == "strafe" and not sideways):
        return None
    # "Right" alone is as often agreement, and "go" or "move" alone names no way.
    if not clause.verb and (not clause.direction or (sideways and not measured)):
        return None
    if clause.verb == "go" and not (clause.direction or clause.amount):
        return None
    action = "strafe" if sideways else "walk"
    usual = dict(choose(action, catalogue).args).get("distance", 0.0)
    if not clause.amount:
        distance = usual * LITTLE if clause.little else usual
    elif clause.amount.quantity == "steps":
        distance = clause.amount.value * usual * STEP
    elif clause.amount.quantity == "length":
        distance = clause.amount.value
    else:
        return None
    return choose(action, catalogue, distance=round(distance * _SIGN[clause.direction], 6))
