"""A thing in a picture, and where it lies."""

import math
from dataclasses import dataclass

from biddable.vision.detection import Detection


@dataclass(frozen=True)
class Sighting:
    detection: Detection
    # Radians to the left. None when the lens or the camera's place is not known.
    bearing: float | None = None
    # A ball's centre, or the near side of anything else, as Projection has places. None when
    # the picture does not show where it meets the floor.
    place: complex | None = None
    # Half its width, in metres, when it has a place.
    radius: float = 0.0
    # It runs off the side of the picture, so its middle is further round than it looks.
    cut: bool = False

    def as_json(self) -> dict[str, object]:
        return {
            "what": self.detection.name,
            "degrees_left": None if self.bearing is None else round(math.degrees(self.bearing)),
            "metres": None if self.place is None else round(abs(self.place), 2),
        }
