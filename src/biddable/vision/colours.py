"""The built-in detector: patches of vivid colour, of which the round ones are balls."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from biddable.vision.detection import BALL, HUES, OBJECT, Detection

Mask = NDArray[np.bool_]

# Out of 255.
LEAST_SATURATION, LEAST_VALUE = 140, 70
SMALLEST_SIDE = 6
# A patch that fills less of its box is a fringe between two other colours.
LEAST_FILL = 0.3
# Overlap with the ellipse in its box, as a share of their union.
LEAST_ROUNDNESS = 0.9
# A wide lens stretches a ball near the edge of the picture.
MOST_STRETCH = 1.3
MOST_DETECTIONS = 12


def detect(image: Image.Image) -> list[Detection]:
    """The largest first."""
    hue, saturation, value = (np.asarray(band) for band in image.convert("HSV").split())
    vivid = (saturation >= LEAST_SATURATION) & (value >= LEAST_VALUE)
    degrees = np.arange(256) * 360 / 255
    found = []
    for colour, (low, high) in HUES.items():
        mask = vivid & ((degrees - low) % 360 < (high - low) % 360)[hue]
        for left, top, right, bottom in _boxes(mask, 0, 0):
            patch = mask[top:bottom, left:right]
            whole = left > 0 and top > 0 and right < image.width and bottom < image.height
            if patch.mean() >= LEAST_FILL:
                label = BALL if whole and _is_round(patch) else OBJECT
                found.append((patch.sum(), Detection(label, (left, top, right, bottom), colour)))
    found.sort(key=lambda entry: -entry[0])
    return [detection for _, detection in found[:MOST_DETECTIONS]]


def _boxes(mask: Mask, x: int, y: int) -> Iterator[tuple[int, int, int, int]]:
    """Cuts along empty columns and rows until each piece has none."""
    for left, right in _runs(mask.any(axis=0)):
        for top, bottom in _runs(mask[:, left:right].any(axis=1)):
            if (bottom - top, right - left) == mask.shape:
                yield x, y, x + right, y + bottom
            else:
                yield from _boxes(mask[top:bottom, left:right], x + left, y + top)


def _runs(filled: Mask | np.bool_) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2)
    return [(start, end) for start, end in edges.tolist() if end - start >= SMALLEST_SIDE]


def _is_round(patch: Mask) -> bool:
    rows, columns = patch.shape
    if max(rows, columns) > MOST_STRETCH * min(rows, columns):
        return False
    down, across = ((2 * np.arange(size) + 1) / size - 1 for size in patch.shape)
    ellipse = np.hypot(across, down[:, np.newaxis]) <= 1
    return bool((patch & ellipse).sum() >= LEAST_ROUNDNESS * (patch | ellipse).sum())
