"""Takes a picture, and works out what is in it and where."""

import asyncio
import math
from dataclasses import dataclass

from biddable.actions.datasheet import Datasheet
from biddable.actions.state import Pose, RobotState
from biddable.brain.goals.report import Report
from biddable.vision.detection import Detector
from biddable.vision.locating import locate
from biddable.vision.picture import Picture, Projection
from biddable.vision.sighting import Sighting


@dataclass(frozen=True)
class View:
    picture: Picture
    pose: Pose
    sightings: tuple[Sighting, ...]
    # None when pixels cannot be placed on the floor.
    projection: Projection | None

    def find(self, target: str) -> list[Sighting]:
        return [each for each in self.sightings if each.detection.answers_to(target)]

    def is_close(self, sighting: Sighting) -> bool:
        """Its base is below the picture."""
        return sighting.detection.box[3] >= self.picture.image.height

    def report(self) -> Report:
        return Report("looked", sightings=self.sightings, pictures=(self.picture.jpeg,))


async def interpret(
    picture: Picture, state: RobotState, body: Datasheet | None, detector: Detector
) -> View:
    return await asyncio.to_thread(_interpret, picture, state, body, detector)


def _interpret(
    picture: Picture, state: RobotState, body: Datasheet | None, detector: Detector
) -> View:
    image = picture.image
    detections = detector(image)
    if not (picture.lens and picture.mount and body and math.isfinite(state.roll + state.pitch)):
        return View(picture, state.pose, tuple(map(Sighting, detections)), None)
    lens = picture.lens.resized(*image.size)
    projection = Projection(lens, picture.mount, body.height, state.roll, state.pitch)
    found = [locate(d, image.size, projection, state.clearance, body.radius) for d in detections]
    if state.posture != "standing":
        # The camera's height is known only while it stands.
        bearings = tuple(Sighting(each.detection, each.bearing) for each in found)
        return View(picture, state.pose, bearings, None)
    return View(picture, state.pose, tuple(found), projection)
