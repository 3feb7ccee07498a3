"""Bearing and distance of what a detector found."""

import cmath
import math

import numpy as np

from biddable.vision.detection import BALL, Detection
from biddable.vision.picture import Projection, headings
from biddable.vision.sighting import Sighting

# In camera heights. Further off, one pixel is worth too much floor.
FURTHEST = 30


def locate(
    detection: Detection, size: tuple[int, int], view: Projection, clearance: float, nose: float
) -> Sighting:
    """`clearance` is the range sensor's reading ahead of a body that reaches `nose` forward."""
    left, top, right, bottom = (edge - 0.5 for edge in detection.box)
    across = (left + right) / 2
    cut = detection.box[0] <= 0 or detection.box[2] >= size[0]
    upper, lower = view.rays([across, across], [top, bottom])
    sides = view.rays([left, right], [(top + bottom) / 2] * 2)
    leftmost, rightmost = (cmath.phase(each) for each in headings(sides))
    half_width = math.asin(min(float(np.linalg.norm(sides[0] - sides[1])) / 2, 1))
    middle = (upper + lower) / np.linalg.norm(upper + lower)
    heading = complex(headings(middle))
    if detection.box[3] >= size[1]:
        # Its base is below the picture, so only a range sensor can tell how far off it is.
        in_line = rightmost < 0 < leftmost and math.isfinite(clearance)
        reach = clearance + nose - view.foot.real if in_line else math.inf
        reach = reach if reach < view.reach(lower) else math.inf
        radius = reach * math.tan(half_width)
    elif detection.label == BALL:
        # Its centre is one radius above the floor, which fixes the distance whatever its size.
        sine = float(np.linalg.norm(upper - lower)) / 2
        distance = view.eye_height / (sine - middle[2]) if sine > middle[2] else math.inf
        reach, radius = distance * math.hypot(*middle[:2]), distance * sine
    else:
        reach = float(view.reach(lower))
        radius = reach * math.tan(half_width)
    if not 0 <= reach <= FURTHEST * view.eye_height:
        return Sighting(detection, cmath.phase(heading), cut=cut)
    place = view.foot + heading * reach
    return Sighting(detection, cmath.phase(place), place, radius, cut)
