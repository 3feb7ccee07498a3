"""Closed-loop skills. None calls a model, and each reports only what the camera showed."""

import cmath
import math
from dataclasses import dataclass

from biddable.actions.catalogue import Call
from biddable.brain.goals.body import SMALLEST_WALK, Body
from biddable.brain.goals.eyes import View
from biddable.brain.goals.report import Report
from biddable.brain.goals.travel import LONGEST_LEG, MOST_MOVES, advance, travel
from biddable.brain.goals.viewpoints import next_viewpoint
from biddable.vision.detection import BALL
from biddable.vision.picture import headings
from biddable.vision.sighting import Sighting

# The share of a picture's width that a scan turns by.
SCAN_STRIDE = 0.8
MOST_VIEWPOINTS = 6
# Metres from the body to a thing that it has come to.
ARRIVAL_GAP = 0.4
ARRIVAL_SLACK = 0.15
# Radians that the head dips to see its own feet.
AT_THE_FEET = 0.75
MOST_TRIES = 3


@dataclass
class _Quarry:
    """One thing, followed from picture to picture even when too little shows to name it."""

    sighting: Sighting
    place: complex
    radius: float

    def spot(self, body: Body, view: View) -> Sighting | None:
        wanted = self.sighting.detection
        expected = (self.place - body.place) / body.heading
        alike = [
            each
            for each in view.sightings
            if each.detection.colour == wanted.colour
            and (wanted.colour or each.detection.label == wanted.label)
        ]
        found = min(
            alike, key=lambda s: abs((s.bearing or 0) - cmath.phase(expected)), default=None
        )
        whole = found and not found.cut and found.detection.label == wanted.label
        if found and whole and found.place is not None:
            self.place, self.radius = body.place + body.heading * found.place, found.radius
        return found


async def look_around(body: Body, target: str = "") -> list[View]:
    """Turns once round, or until the last view shows `target`."""
    views = [await body.stand_and_look()]
    assert views[0].projection
    width, height = views[0].picture.image.size
    left, right = headings(views[0].projection.rays([0, width], [height / 2] * 2))
    turns = math.ceil(math.tau / (SCAN_STRIDE * abs(cmath.phase(left / right))))
    while not (target and views[-1].find(target)):
        if len(views) == turns:
            body.scanned.append(body.place)
            break
        await body.turn(math.tau / turns)
        views.append(await body.look())
    return views


async def search_scan(body: Body, target: str) -> Report:
    return _search_report(target, (await look_around(body, target))[-1])


async def explore(body: Body, target: str = "", viewpoints: int = MOST_VIEWPOINTS) -> Report:
    """Looks round from one open place after another, until it sees `target` if one is named."""
    view = await body.stand_and_look()
    tried: list[complex] = []
    for remaining in reversed(range(viewpoints)):
        if all(abs(body.place - place) > body.sheet.berth for place in body.scanned):
            view = (await look_around(body, target))[-1]
        if (target and view.find(target)) or not remaining:
            break
        place = next_viewpoint(body.map, body.place, [*body.scanned, *tried], body.sheet.berth)
        if place is None:
            break
        tried.append(place)
        if await travel(body, place, lambda seen: target and seen.find(target)):
            view = await body.look()
            break
    return _search_report(target, view) if target else Report("surveyed", things=body.things_seen)


async def go_to(body: Body, target: str) -> Report:
    """Searches first if it has to, and ends facing the target from a short way off."""
    for _ in range(MOST_TRIES):
        quarry = await _locate(body, target)
        if quarry is None:
            return Report("not_found", target)
        if await _close_in(body, quarry):
            return Report("reached", target)
        body.forget(quarry.place)
    return Report("not_reached", target)


async def approach_and(body: Body, target: str, action: str) -> Report:
    """`kick` picks the nearer foot. Any other action is done from where `go_to` ends."""
    strikes = [name for name in body.sheet.strikes if action in (name, name.split("_")[0])]
    if not strikes:
        report = await go_to(body, target)
        if not report.succeeded:
            return report
        return Report("acted" if await body.move(Call(action)) else "not_done", target)
    for _ in range(MOST_TRIES):
        quarry = await _locate(body, target)
        if quarry is None:
            return Report("not_found", target)
        if quarry.sighting.detection.label != BALL:
            return Report("not_a_ball", target)
        strike = await _close_in(body, quarry) and await _line_up(body, quarry, strikes)
        body.forget(quarry.place)
        if strike and await body.move(Call(strike)) and await _has_moved(body, quarry):
            return Report("kicked", target)
    return Report("not_kicked", target)


def _search_report(target: str, view: View) -> Report:
    found = view.find(target)
    return Report("seen", target, (found[0],)) if found else Report("not_found", target)


async def _locate(body: Body, target: str) -> _Quarry | None:
    view = await body.stand_and_look()
    if not any(each.detection.answers_to(target) for each, _ in body.seen.values()):
        if (await explore(body, target)).finding != "seen":
            return None
        view = await body.look()
    for sighting, place in body.seen.values():
        if sighting.detection.answers_to(target):
            return _Quarry(sighting, place, sighting.radius)
    # It shows, but not where it stands: too near for that, or too far off.
    for sighting in view.find(target):
        reach = body.sheet.berth * (2.5 if view.is_close(sighting) else 20)
        heading = body.heading * cmath.rect(1, sighting.bearing or 0)
        return _Quarry(sighting, body.place + heading * reach, body.sheet.radius)
    return None


async def _close_in(body: Body, quarry: _Quarry) -> bool:
    """Whether the last picture showed it straight ahead, and near."""
    sheet = body.sheet
    within = sheet.radius + ARRIVAL_GAP
    for _ in range(2 * MOST_MOVES):
        view = await body.look()
        sighting = quarry.spot(body, view)
        if abs(quarry.place - body.place) > within + ARRIVAL_SLACK / 2:
            sparing = quarry.place, quarry.radius + sheet.radius / 2
            if not await advance(body, quarry.place, within, sparing, LONGEST_LEG):
                return False
        elif not await body.face(quarry.place):
            return sighting is not None and _is_near(body, view, sighting)
    return False


def _is_near(body: Body, view: View, sighting: Sighting) -> bool:
    if sighting.place is None:
        return view.is_close(sighting) and abs(sighting.bearing or 0) < math.pi / 6
    return abs(sighting.place) < body.sheet.radius + ARRIVAL_GAP + 2 * ARRIVAL_SLACK


async def _line_up(body: Body, ball: _Quarry, strikes: list[str]) -> str:
    """The strike for which the camera shows the ball in place, or an empty string."""
    for _ in range(MOST_MOVES // 4):
        offset = (ball.place - body.place) / body.heading
        if abs(offset) < 3 * body.sheet.berth:
            await body.tilt_head(AT_THE_FEET)
        sighting = ball.spot(body, await body.look())
        if sighting is None:
            break
        offset = (ball.place - body.place) / body.heading
        spots = {name: complex(*body.sheet.strikes[name]) for name in strikes}
        strike = min(spots, key=lambda name: abs(spots[name] - offset))
        spot = spots[strike]
        miss = offset - spot
        if abs(miss.imag) > 0.75 * ball.radius:
            aim = math.asin(spot.imag / max(abs(offset), abs(spot)))
            if await body.turn(cmath.phase(offset) - aim):
                continue
        if miss.real < SMALLEST_WALK:
            return strike
        # A little further than it needs, since a walk ends just short.
        if not await body.walk(miss.real + SMALLEST_WALK / 2):
            break
    return ""


async def _has_moved(body: Body, ball: _Quarry) -> bool:
    """The spot where it lay must be in view, and the ball gone from it."""
    before = ball.place
    await body.tilt_head(AT_THE_FEET)
    sighting = ball.spot(body, await body.look())
    await body.tilt_head(0.0)
    if sighting is None or sighting.place is None:
        return sighting is None
    return abs(body.place + body.heading * sighting.place - before) > 2 * ball.radius
