"""Judges a goal against the body's datasheet, before anything is asked or moved."""

from typing import NamedTuple

from biddable.actions.catalogue import Catalogue
from biddable.brain.goals.files import Needs

# Past this share of a limit, the datasheet is not precise enough to promise anything.
MARGIN = 0.8


class Objection(NamedTuple):
    # The key of its line in config/goals/words.
    line: str
    reason: str
    # True: the goal is infeasible. False: it is uncertain.
    certain: bool = True
    limit: float = 0.0


def judge_needs(needs: Needs, catalogue: Catalogue) -> Objection | None:
    sheet, robot = catalogue.datasheet, catalogue.robot
    if sheet is None:
        return Objection("body", f"a {robot} has no datasheet, which goals need")
    if needs.arms and not sheet.arms:
        return Objection("arms", f"it needs arms, and a {robot} has none")
    if needs.flight:
        return Objection("flight", f"a {robot} can only walk")
    limits = (
        ("payload", needs.payload, sheet.payload, "kg", 1),
        ("speed", needs.speed, catalogue.gait.top.x, "m/s", 1),
        ("step_height", needs.step_height, sheet.step_height, "cm", 100),
    )
    objections = [
        Objection(
            name,
            f"it needs a {name.replace('_', ' ')} of {need * scale:.3g} {unit}, "
            f"and a {robot}'s is {limit * scale:g} {unit}",
            need > limit,
            limit * scale,
        )
        for name, need, limit, unit, scale in limits
        if need > MARGIN * limit
    ]
    return max(objections, key=lambda objection: objection.certain, default=None)
