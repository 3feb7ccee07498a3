"""Draws the world as flat-shaded polygons, from back to front. It needs no GPU or display."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from biddable.camera.lens import Lens
from biddable.sim.layout import BALL_COLOUR, COLOURS, Layout
from biddable.sim.solids import Floats, Solid, dot

Colour = tuple[int, int, int]

_CEILING, _FLOOR, _GROUT = (240, 243, 247), (186, 182, 174), (168, 164, 157)
_LIGHT = np.array([-0.48, 0.36, 0.8])
_TILES = 12
# Drawn this much larger and then reduced, for smooth edges.
_OVERSAMPLING = 2
_TURNS = np.linspace(0, math.tau, 32, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


class Face(NamedTuple):
    """A convex polygon, seen only from the side that its normal points to."""

    corners: Floats
    normal: Sequence[float]
    rgb: Colour


class Mesh:
    """Faces in drawing order, packed so that most are rejected in a few array operations."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self._colours = [face.rgb for face in faces]
        self._corners = np.concatenate([face.corners for face in faces])
        self._bounds = np.cumsum([0, *(len(face.corners) for face in faces)])
        self._normals = np.array([face.normal for face in faces])

    def draw(self, picture: Image.Image, eye: Floats, projection: Floats) -> None:
        width, height = picture.size
        pen = ImageDraw.Draw(picture)
        firsts = self._bounds[:-1]
        offsets = self._corners - eye
        points = offsets @ projection.T
        # The four sides of the view, a little outside the picture. Inside is positive.
        sides = np.array([[1, 0, 4], [-1, 0, width + 4], [0, 1, 4], [0, -1, height + 4]], float)
        inside = points @ sides.T > 0
        facing = (offsets[firsts] * self._normals).sum(axis=1) < 0
        in_view = np.logical_or.reduceat(inside, firsts).all(axis=1)
        uncut = np.logical_and.reduceat(inside, firsts)
        for face in np.flatnonzero(facing & in_view):
            polygon = points[self._bounds[face] : self._bounds[face + 1]].tolist()
            for side in sides[~uncut[face]].tolist():
                polygon = list(_clipped(polygon, side))
            pixels = [
                (round(u / depth), round(v / depth)) for u, v, depth in polygon if depth > 1e-9
            ]
            if len(pixels) > 2:
                pen.polygon(pixels, self._colours[face])


class Painter:
    def __init__(self, layout: Layout) -> None:
        walls = [face for solid in layout.solids if solid.role == "wall" for face in _faces(solid)]
        self._room = Mesh([*_floor(layout.half_room), *walls])
        self._things = {s: Mesh(list(_faces(s))) for s in layout.solids if s.role != "wall"}

    def paint(
        self, eye: Floats, axes: Floats, lens: Lens, ball: complex, radius: float
    ) -> Image.Image:
        """`axes` holds the eye's forward, left and up as columns."""
        forward, left, up = axes.T
        lens = lens.resized(lens.width * _OVERSAMPLING, lens.height * _OVERSAMPLING)
        projection = np.array(
            [lens.cx * forward - lens.fx * left, lens.cy * forward - lens.fy * up, forward]
        )
        picture = Image.new("RGB", (lens.width, lens.height), _CEILING)
        self._room.draw(picture, eye, projection)

        # The length of the tangent orders circles that do not overlap, from any point of view.
        foot = complex(eye[0], eye[1])
        order = {thing: abs(thing.centre - foot) ** 2 - thing.radius**2 for thing in self._things}
        ball_order = abs(ball - foot) ** 2 - radius**2
        for thing in self._things:
            if abs(ball - thing.centre) < thing.radius + radius:
                gap, outward = thing.gap(ball)
                ball_order = order[thing] - math.copysign(1e-6, dot(foot - ball, outward) + gap)
        meshes = [(order[thing], mesh) for thing, mesh in self._things.items()]
        if discs := list(_ball(eye, np.array([ball.real, ball.imag, radius]), radius)):
            meshes.append((ball_order, Mesh(discs)))
        for _, mesh in sorted(meshes, key=lambda entry: -entry[0]):
            mesh.draw(picture, eye, projection)
        return picture.reduce(_OVERSAMPLING)


def _clipped(polygon: list[list[float]], side: list[float]) -> Iterator[list[float]]:
    heights = [u * side[0] + v * side[1] + depth * side[2] for u, v, depth in polygon]
    for i, point in enumerate(polygon):
        if (heights[i - 1] > 0) != (heights[i] > 0):
            part = heights[i - 1] / (heights[i - 1] - heights[i])
            yield [a + (b - a) * part for a, b in zip(polygon[i - 1], point, strict=True)]
        if heights[i] > 0:
            yield point


def _shaded(rgb: Colour, brightness: float) -> Colour:
    red, green, blue = (round(channel * brightness) for channel in rgb)
    return red, green, blue


def _lit(corners: Sequence[tuple[complex, float]], normal: Sequence[float], rgb: Colour) -> Face:
    points = np.array([(corner.real, corner.imag, z) for corner, z in corners])
    return Face(points, normal, _shaded(rgb, 0.8 + 0.25 * float(_LIGHT @ normal)))


def _faces(solid: Solid) -> Iterator[Face]:
    rgb, top = COLOURS[solid.colour], solid.height
    for start, end, out in solid.edges:
        yield _lit([(start, 0), (end, 0), (end, top), (start, top)], (out.real, out.imag, 0), rgb)
    yield _lit([(corner, top) for corner in solid.corners], (0, 0, 1), rgb)


def _floor(half: float) -> Iterator[Face]:
    """Tiled, so that a person watching can see the robot move."""
    square = [complex(1, 1), complex(-1, 1), complex(-1, -1), complex(1, -1)]
    yield _lit([(corner * half, 0) for corner in square], (0, 0, 1), _FLOOR)
    for offset in np.linspace(-half, half, _TILES + 1)[1:-1]:
        line = [complex(c.real * half, offset + c.imag * half / 1000) for c in square]
        for turn in (1, 1j):
            yield _lit([(corner * turn, 0) for corner in line], (0, 0, 1), _GROUT)


def _ball(eye: Floats, centre: Floats, radius: float) -> Iterator[Face]:
    """Its true outline, then smaller and brighter discs towards the light."""
    distance = float(np.linalg.norm(eye - centre))
    if distance <= radius:
        return
    normal = (eye - centre) / distance
    plane = np.linalg.svd(normal[np.newaxis])[2][1:]
    middle = centre + normal * radius**2 / distance
    rim = radius * math.sqrt(1 - (radius / distance) ** 2)
    lightward = plane.T @ plane @ _LIGHT
    for size, brightness in ((1.0, 0.76), (0.86, 0.85), (0.66, 0.93), (0.4, 1.0)):
        corners = middle + rim * (size * _CIRCLE @ plane + (1 - size) * 0.8 * lightward)
        yield Face(corners, normal.tolist(), _shaded(COLOURS[BALL_COLOUR], brightness))
