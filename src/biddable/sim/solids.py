"""Upright convex prisms. Walking, ranging and drawing share them, so the three always agree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
CYLINDER_SIDES = 20


@dataclass(frozen=True)
class Solid:
    """Stands on the floor. Points in the plane are complex numbers, x + yj."""

    name: str
    role: Literal["wall", "obstacle", "object"]
    shape: Literal["box", "cylinder"]
    colour: str
    x: float
    y: float
    yaw: float
    length: float
    width: float
    height: float

    @cached_property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    @cached_property
    def corners(self) -> list[complex]:
        """Anticlockwise."""
        if self.shape == "box":
            square = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
            outline = [complex(a * self.length, b * self.width) / 2 for a, b in square]
        else:
            turns = [math.tau * side / CYLINDER_SIDES for side in range(CYLINDER_SIDES)]
            outline = [heading(turn) * self.length / 2 for turn in turns]
        return [self.centre + corner * heading(self.yaw) for corner in outline]

    @cached_property
    def edges(self) -> list[tuple[complex, complex, complex]]:
        """Each side's start, end and outward normal."""
        pairs = zip(self.corners, self.corners[1:] + self.corners[:1], strict=True)
        return [(start, end, -1j * (end - start) / abs(end - start)) for start, end in pairs]

    @cached_property
    def radius(self) -> float:
        return abs(self.corners[0] - self.centre)

    def gap(self, point: complex) -> tuple[float, complex]:
        """How far outside `point` is (negative: inside), and the way out."""
        start, end, normal = max(self.edges, key=lambda edge: dot(point - edge[0], edge[2]))
        along = dot(point - start, end - start) / abs(end - start) ** 2
        height = dot(point - start, normal)
        if height <= 0 or 0 <= along <= 1:
            return height, normal
        away = point - (start if along < 0 else end)
        return abs(away), away / abs(away)


class RayCaster:
    """Clips many rays against every face of every solid at once."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        planes: list[tuple[float, float, float, float]] = []
        self._firsts = []
        for solid in solids:
            self._firsts.append(len(planes))
            planes += [(n.real, n.imag, 0, dot(start, n)) for start, _, n in solid.edges]
            planes.append((0, 0, 1, solid.height))
        self._normals, self._offsets = np.array(planes)[:, :3], np.array(planes)[:, 3]

    def cast(self, origin: Floats, directions: Floats) -> Floats:
        """The distance along each unit direction to the first solid, or infinity."""
        closing = directions @ self._normals.T
        # A ray parallel to a face then leaves it far ahead or far behind, as it should.
        closing[closing == 0] = 1e-30
        crossing = (self._offsets - self._normals @ origin) / closing
        enters = np.maximum.reduceat(np.where(closing < 0, crossing, 0), self._firsts, axis=1)
        leaves = np.minimum.reduceat(np.where(closing > 0, crossing, np.inf), self._firsts, axis=1)
        enters = np.maximum(enters, 0)
        nearest: Floats = np.where(enters <= leaves, enters, np.inf).min(axis=1)
        return nearest


def heading(yaw: float) -> complex:
    return complex(math.cos(yaw), math.sin(yaw))


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag
