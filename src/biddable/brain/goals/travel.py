"""Gets from here to there in short legs, looking before each one."""

import cmath
from collections.abc import Callable

from biddable.brain.goals.body import SMALLEST_WALK, Body
from biddable.brain.goals.eyes import View

# In berths.
LONGEST_LEG = 3.5
# Radians off course that a leg may be.
COURSE_TOLERANCE = 0.12
# Metres of clearance that a leg leaves, so that the compiler has no cause to halt it.
SPARE_CLEARANCE = 0.3
MOST_MOVES = 40


async def advance(
    body: Body, goal: complex, within: float, sparing: tuple[complex, float], longest: float
) -> bool:
    """One turn or one leg towards `goal`. False when no way is left."""
    here, berth = body.place, body.sheet.berth
    waypoint = body.map.waypoint(here, goal, within, sparing)
    if waypoint is None:
        return False
    wanted = abs(waypoint - here) - (within if waypoint == goal else 0)
    leg = min(wanted, longest * berth, body.map.free_run(here, body.heading, sparing))
    off_course = abs(cmath.phase((waypoint - here) / body.heading))
    cramped = leg < min(wanted, berth) / 2
    if (off_course > COURSE_TOLERANCE or cramped) and await body.face(waypoint):
        return True
    clearance = body.clearance
    leg = min(leg, clearance - SPARE_CLEARANCE)
    if leg < SMALLEST_WALK or not await body.walk(leg):
        # Something is in the way that the camera did not show.
        body.map.bar(body.place + body.heading * (body.sheet.radius + min(clearance, berth)))
    return True


async def travel(body: Body, goal: complex, enough: Callable[[View], object]) -> bool:
    """Slowly, in half-length legs. It ends early, with True, on a view that is `enough`."""
    for _ in range(MOST_MOVES):
        within = body.sheet.berth
        arrived = abs(goal - body.place) < 1.5 * within
        if arrived or not await advance(body, goal, within, (0j, 0.0), LONGEST_LEG / 2):
            break
        if enough(await body.look()):
            return True
    return False
