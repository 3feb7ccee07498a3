"""The robot as a skill uses it. Every motion is a proposal to the compiler."""

import cmath
import math

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.datasheet import Datasheet
from biddable.actions.state import RobotState, wrap_angle
from biddable.brain.goals.eyes import View, interpret
from biddable.brain.goals.floor_map import FloorMap, heading_of, place_of
from biddable.brain.goals.link import GoalOverError, Link
from biddable.errors import BiddableError
from biddable.vision.detection import OBJECT, Detector
from biddable.vision.floor import FloorFinder
from biddable.vision.sighting import Sighting

# A walk that one of these rules refuses or halts leaves other ways open.
IN_THE_WAY = ("obstacle", "fence")
# Radians and metres that are not worth a step.
SMALLEST_TURN = 0.04
SMALLEST_WALK = 0.025


class Body:
    def __init__(self, link: Link, catalogue: Catalogue, detector: Detector) -> None:
        if catalogue.datasheet is None:
            raise BiddableError(f"a {catalogue.robot} has no datasheet, which goals need")
        self.catalogue = catalogue
        self.sheet: Datasheet = catalogue.datasheet
        self.map = FloorMap(self.sheet)
        # Each thing's latest sighting by name, and its place in the odometry frame.
        self.seen: dict[str, tuple[Sighting, complex]] = {}
        # Where it has looked all round.
        self.scanned: list[complex] = []
        self.link = link
        self._detector = detector
        self._floor = FloorFinder()
        self._head_down = False

    @property
    def state(self) -> RobotState:
        return self.link.state()

    @property
    def place(self) -> complex:
        return place_of(self.state.pose)

    @property
    def heading(self) -> complex:
        return heading_of(self.state.pose)

    @property
    def things_seen(self) -> tuple[str, ...]:
        """A patch that was later seen to be a ball is named once."""
        known = [sighting.detection for sighting, _ in self.seen.values()]
        named = {each.colour for each in known if each.label != OBJECT}
        return tuple(d.name for d in known if d.label != OBJECT or d.colour not in named)

    def forget(self, place: complex) -> None:
        """What was seen there has moved."""
        near = self.sheet.berth
        self.seen = {name: it for name, it in self.seen.items() if abs(it[1] - place) > near}
        self.scanned.clear()

    def can(self, action: str) -> bool:
        return action in self.catalogue.actions and action not in self.state.unavailable

    async def move(self, call: Call) -> bool:
        """False when something is in the way. Any other failure ends the goal."""
        result = await self.link.step(call)
        if result.outcome != "done" and result.rule not in IN_THE_WAY:
            raise GoalOverError(result)
        return result.outcome == "done"

    async def look(self) -> View:
        picture = await self.link.picture()
        view = await interpret(picture, self.state, self.sheet, self._detector)
        if view.projection and not self._head_down:
            self.map.add(self._floor.scan(picture.image, view.projection), view.pose)
        for each in reversed(view.sightings):
            if each.place is not None and not (each.cut and each.detection.name in self.seen):
                place = place_of(view.pose) + heading_of(view.pose) * each.place
                self.seen[each.detection.name] = each, place
        return view

    async def stand_and_look(self) -> View:
        """Raises BiddableError unless the picture can be placed on the floor."""
        if self.state.stance != "standing":
            await self.move(Call("stand_up"))
        await self.tilt_head(0.0)
        view = await self.look()
        if view.projection is None:
            raise BiddableError("the camera's lens or place is not known: see docs/camera.md")
        return view

    async def tilt_head(self, down: float) -> None:
        """A robot with no neck stays as it is."""
        if self.can("gaze") and (down or self._head_down or self.state.looks_aside):
            await self.move(Call("gaze", {"yaw": 0.0, "pitch": down}))
            self._head_down = bool(down)

    async def turn(self, angle: float) -> bool:
        """Whether it moved."""
        if abs(angle) < SMALLEST_TURN:
            return False
        substitute = self.catalogue.actions["turn"].substitute
        action = substitute if substitute and not self.can("turn") else "turn"
        await self.tilt_head(0.0)
        result = await self.link.step(Call(action, {"angle": angle}))
        # A curve that is blocked leaves no way to face elsewhere.
        if result.outcome != "done":
            raise GoalOverError(result)
        return True

    async def face(self, place: complex) -> bool:
        return await self.turn(wrap_angle(cmath.phase(place - self.place) - self.state.pose.yaw))

    async def walk(self, distance: float) -> bool:
        # The range sensor may be in the head.
        await self.tilt_head(0.0)
        reach = self.catalogue.actions["walk"].arguments[0].high
        return await self.move(Call("walk", {"distance": min(distance, reach)}))

    @property
    def clearance(self) -> float:
        """Unlimited without range data, where the compiler decides whether it may walk at all."""
        clearance = self.state.clearance
        return clearance if math.isfinite(clearance) else math.inf
