"""People say one order twice over: "back up, go back a metre". It must still be one motion."""

import math

from biddable.actions.catalogue import Catalogue
from biddable.brain.phrases.clauses import Order, orders_for
from biddable.brain.phrases.pieces import TURNS, VERBS, Clause, choices

# Links that do not say that one thing comes after the other.
LOOSE_LINKS = ("pause", "run_on", "and")


def meant_by(
    first: Clause, second: Clause, link: str, catalogue: Catalogue
) -> tuple[Clause, ...] | None:
    """What two loosely linked clauses ask for: one of them, both, or None if that is unclear."""
    for loose, other in ((second, first), (first, second)):
        if _only_describes(loose, other):
            return (other,)
    one, two = _single(first, catalogue), _single(second, catalogue)
    if not one or not two:
        return first, second
    if _is_move(first) and _is_move(second):
        if first == second:  # "Walk 1 m and walk 1 m" may be a count.
            return None if link == "and" else (first,)
        if one.action == two.action == "turn":
            return _turns(first, second, _size(one), _size(two))
        if "turn" not in (one.action, two.action):
            return _travels(first, second, link)
    elif one == two and not (first.times and second.times and first.times != second.times):
        return (first if first.times else second,)
    return first, second


def _only_describes(loose: Clause, other: Clause) -> bool:
    if not loose.beside or loose.times or not other.verb or other.verb in VERBS:
        return False
    return choices(other.verb)[0].action.split("/")[0] in loose.beside


def _single(clause: Clause, catalogue: Catalogue) -> Order | None:
    orders = orders_for(clause, catalogue)
    return orders[0] if orders else None


def _is_move(clause: Clause) -> bool:
    return clause.verb in ("", *VERBS) and clause.verb != "look"


def _size(order: Order) -> float:
    return abs(dict(order.args).get("angle", 0.0))


def _is_measured(clause: Clause) -> bool:
    return bool(clause.amount or clause.little or clause.times)


def _turns(first: Clause, second: Clause, one: float, two: float) -> tuple[Clause, ...] | None:
    sides = {first.direction, second.direction} & {"left", "right"}
    if len(sides) == 2:
        return first, second
    if math.isclose(one, two) and not (first.times and second.times):
        kept = max(first, second, key=lambda c: (bool(c.times), c.direction in sides))
        return (kept,) if not sides or kept.direction in sides else None
    if first.direction == second.direction:
        return _one_measure(first, second)
    # "Spin round and face the other way" is half a turn, or one and a half.
    whole = first.verb in TURNS and not first.amount and math.isclose(one, math.tau)
    return None if whole and math.isclose(two, math.pi) else (first, second)


def _travels(first: Clause, second: Clause, link: str) -> tuple[Clause, ...] | None:
    ways = {first.direction, second.direction} - {""}
    if len(ways) == 2:
        return first, second
    if not (first.direction and second.direction) and ways - {"forward"}:
        # 歩いて下がって is one move back, but "walk and back up" may be two.
        if link != "run_on" or _is_measured(second if first.direction else first):
            return None
        return (first if first.direction else second,)
    return _one_measure(first, second)


def _one_measure(first: Clause, second: Clause) -> tuple[Clause, ...] | None:
    """Two moves the same way. With two amounts, the second may add to the first or correct it."""
    if not _is_measured(second):
        return (first,)
    same = (first.amount, first.little, first.times) == (second.amount, second.little, second.times)
    return (second,) if same or not _is_measured(first) else None
