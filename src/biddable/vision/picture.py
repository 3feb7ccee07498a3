"""A camera frame, and the geometry that turns its pixels into places on the floor."""

import io
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from biddable.camera.lens import Lens
from biddable.camera.mount import Mount

Floats = NDArray[np.float64]
# Pixels on the longer side. More would cost time and show nothing that the detector can use.
WORKING_SIZE = 640


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    lens: Lens | None = None
    mount: Mount | None = None

    @cached_property
    def image(self) -> Image.Image:
        image = Image.open(io.BytesIO(self.jpeg)).convert("RGB")
        image.thumbnail((WORKING_SIZE, WORKING_SIZE), Image.Resampling.BILINEAR)
        return image


class Projection:
    """For a body whose base_link is `height` above a level floor.

    Places are complex numbers: metres ahead of the body's centre, plus j times metres to its left.
    """

    def __init__(self, lens: Lens, mount: Mount, height: float, roll: float, pitch: float) -> None:
        self._lens = lens
        tilt = _about(1, pitch) @ _about(0, roll)
        self._axes = tilt @ _matrix(mount.orientation)
        x, y, z = tilt @ mount.position
        self.foot = complex(x, y)
        self.eye_height = float(z) + height

    def rays(self, u: ArrayLike, v: ArrayLike) -> Floats:
        """Unit vectors through pixels, with forward, left and up on the last axis."""
        lens = self._lens
        seen = (np.asarray(u) - lens.cx) / lens.fx + 1j * (np.asarray(v) - lens.cy) / lens.fy
        k1, k2 = lens.distortion[:2] if lens.model == "plumb_bob" and lens.distortion else (0, 0)
        true = seen
        # Radial distortion has no closed inverse, and this iteration settles in a few rounds.
        for _ in range(10 if k1 or k2 else 0):
            true = seen / (1 + k1 * abs(true) ** 2 + k2 * abs(true) ** 4)
        rays = np.stack([true.real, true.imag, np.ones_like(true.real)], axis=-1) @ self._axes.T
        unit: Floats = rays / np.linalg.norm(rays, axis=-1, keepdims=True)
        return unit

    def reach(self, rays: Floats) -> Floats:
        """Metres from the camera's foot to where each ray meets the floor, or infinity."""
        level, fall = np.hypot(rays[..., 0], rays[..., 1]), -rays[..., 2]
        return np.where(fall > 0, self.eye_height * level / np.maximum(fall, 1e-9), np.inf)


def headings(rays: Floats) -> NDArray[np.complex128]:
    return np.exp(1j * np.arctan2(rays[..., 1], rays[..., 0]))


def _about(axis: int, angle: float) -> Floats:
    x, y, z = np.eye(3)[axis] * np.sin(angle / 2)
    return _matrix((x, y, z, np.cos(angle / 2)))


def _matrix(quaternion: tuple[float, float, float, float]) -> Floats:
    x, y, z, w = quaternion
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix: Floats = np.eye(3) + 2 * w * cross + 2 * cross @ cross
    return matrix
