"""Open floor, told from obstacles by its colour. It suits a floor of one even colour."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from biddable.vision.picture import Floats, Projection, headings

# Pixels to a side of one sample.
GRAIN = 2
# Out of 255, in any channel.
COLOUR_TOLERANCE = 12
# In samples. Anything thinner is a joint or a crack.
THINNEST = 4
# In camera heights.
FURTHEST = 10
COLOURS_KEPT = 15


class FloorScan(NamedTuple):
    """One entry for each column, from left to right. Distances are from `foot`."""

    foot: complex
    headings: NDArray[np.complex128]
    # The nearest floor that the picture can show.
    near: Floats
    # Where the open floor ends, or where the picture stops being of use.
    far: Floats
    # It ends at an obstacle.
    blocked: NDArray[np.bool_]


class FloorFinder:
    """Learns the floor's colour from the bottom of recent pictures."""

    def __init__(self) -> None:
        self._colours: deque[Floats] = deque(maxlen=COLOURS_KEPT)

    def scan(self, image: Image.Image, view: Projection) -> FloorScan:
        samples = np.asarray(image.reduce(GRAIN), np.int16)
        rows = len(samples)
        self._colours.append(np.median(samples[-rows // 8 :].reshape(-1, 3), axis=0))
        floor = np.median(self._colours, axis=0).astype(np.int16)
        other = np.abs(samples - floor).max(axis=2) > COLOUR_TOLERANCE
        # Each entry stands for the square of samples that has it at the top left.
        for _ in range(THINNEST - 1):
            other = other[:-1, :-1] & other[1:, :-1] & other[:-1, 1:] & other[1:, 1:]
        across = (np.arange(other.shape[1]) + THINNEST / 2) * GRAIN - 0.5
        base = (rows - other[::-1].argmax(axis=0)) * GRAIN - 0.5
        found = other.any(axis=0)
        nearest = view.rays(across, np.full_like(across, rows * GRAIN - 0.5))
        furthest = view.rays(across, np.where(found, base, 0))
        reach, limit = view.reach(furthest), FURTHEST * view.eye_height
        near, far = np.minimum(view.reach(nearest), limit), np.minimum(reach, limit)
        return FloorScan(view.foot, headings(furthest), near, far, found & (reach < limit))
