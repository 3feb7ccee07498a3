"""One small room for both simulators: walls, a ball, coloured objects and obstacles.

The robot starts at the origin, facing +x, and the floor is z = 0. One thread at a time may move
things; pictures, ranges and the truth may be taken from any other meanwhile.
"""

import io
import math
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from biddable.camera.lens import Lens
from biddable.errors import BiddableError
from biddable.sim.layout import BALL_COLOUR, BALL_RADIUS, COLOURS, lay_out
from biddable.sim.painter import Painter
from biddable.sim.solids import Floats, RayCaster, Solid, dot, heading

# At scale 1, in metres and seconds.
KICK_REACH = 0.15
KICK_SPEED = 2.0
ROLLING_DRAG = 1.0
# A contact lasts until the body is this far off, so leaning on a wall is one collision.
CONTACT_MARGIN = 0.02
BOUNCE = 0.5
_SLACK = 1e-9


def rotation(yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Floats:
    """Forward, left and up as columns. Positive yaw turns left, and positive pitch looks down."""
    cy, cp, cr = math.cos(yaw), math.cos(pitch), math.cos(roll)
    sy, sp, sr = math.sin(yaw), math.sin(pitch), math.sin(roll)
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr],
            [-sp, cp * sr, cp * cr],
        ]
    )


class World:
    def __init__(self, seed: int, scale: float, body_radius: float) -> None:
        self.seed, self.scale, self.body_radius = seed, scale, body_radius
        self.layout = lay_out(seed, scale)
        self.ball_radius = BALL_RADIUS * scale
        self._caster = RayCaster(self.layout.solids)
        self._painter = Painter(self.layout)
        self._body = 0j
        self._ball, self._ball_velocity = self.layout.ball, 0j
        self._touching: set[str] = set()
        self._collisions = self._kicks = 0
        self._last_collision = ""

    def move(self, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
        """Where the body ends up. It slides along solids, and pushes the ball ahead of it."""
        self._body, shift = complex(x, y), complex(dx, dy)
        # Short hops, so that nothing is jumped over.
        hops = math.ceil(abs(shift) / (self.ball_radius / 2))
        for _ in range(hops):
            self._hop(self._body + shift / hops)
        return self._body.real, self._body.imag

    def step(self, seconds: float) -> None:
        """Let the ball roll."""
        drag = ROLLING_DRAG * self.scale
        while seconds > 0 and (speed := abs(self._ball_velocity)):
            span = min(seconds, speed / drag, self.ball_radius / 2 / speed)
            seconds -= span
            slower = self._ball_velocity * (1 - drag * span / speed)
            ball = self._ball + (self._ball_velocity + slower) / 2 * span
            ball, slower = self._rebound(ball, slower)
            self._ball, self._ball_velocity = ball, slower if abs(slower) > _SLACK else 0j

    def kick(self, x: float, y: float, yaw: float, foot: Literal["left", "right"]) -> bool:
        """Whether the foot met the ball. A ball dead ahead is within reach of either."""
        ball = (self._ball - complex(x, y)) / heading(yaw)
        lane = self.body_radius / 2 * (1 if foot == "left" else -1)
        reach = self.body_radius + self.ball_radius + KICK_REACH * self.scale
        if not (
            0 < ball.real <= reach and abs(ball.imag - lane) <= abs(lane) + self.ball_radius / 2
        ):
            return False
        self._body = complex(x, y)
        self._ball_velocity = heading(yaw) * KICK_SPEED * self.scale
        self._kicks += 1
        return True

    def place_ball(self, x: float, y: float) -> None:
        ball = complex(x, y)
        in_room = abs(x) < self.layout.half_room and abs(y) < self.layout.half_room
        if not in_room or any(self._near(ball, self.ball_radius)):
            raise BiddableError(f"there is no room for the ball at ({x}, {y})")
        self._ball, self._ball_velocity = ball, 0j

    def picture(self, position: ArrayLike, axes: Floats, lens: Lens) -> Image.Image:
        """`axes` is the camera's forward, left and up: see `rotation`."""
        eye = np.asarray(position, float)
        return self._painter.paint(eye, axes, lens, self._ball, self.ball_radius)

    def photo(
        self, position: ArrayLike, axes: Floats, lens: Lens, form: Literal["PNG", "JPEG"]
    ) -> bytes:
        """The picture as a file."""
        file = io.BytesIO()
        self.picture(position, axes, lens).save(file, form, compress_level=1, quality=85)
        return file.getvalue()

    def ranges(self, position: ArrayLike, directions: ArrayLike) -> Floats:
        """Metres along each direction (a row) to a solid, the ball or the floor, or infinity."""
        origin, rays = np.asarray(position, float), np.asarray(directions, float).reshape(-1, 3)
        rays = rays / np.linalg.norm(rays, axis=1, keepdims=True)
        ball = self._ball
        to_ball = np.array([ball.real, ball.imag, self.ball_radius]) - origin
        along = rays @ to_ball
        with np.errstate(divide="ignore", invalid="ignore"):
            floor = np.where(rays[:, 2] < 0, max(origin[2], 0) / -rays[:, 2], np.inf)
            half_chord = np.sqrt(self.ball_radius**2 - to_ball @ to_ball + along**2)
            sphere = np.where(along + half_chord > 0, np.maximum(along - half_chord, 0), np.inf)
        nearest: Floats = np.minimum.reduce([floor, sphere, self._caster.cast(origin, rays)])
        return nearest

    def truth(self) -> dict[str, Any]:
        """Plain JSON, to be merged into the simulator's own truth."""
        ball = self._ball
        return {
            "layout": self._described_layout,
            "ball": {
                "x": ball.real,
                "y": ball.imag,
                "radius": self.ball_radius,
                "colour": BALL_COLOUR,
                "rgb": list(COLOURS[BALL_COLOUR]),
                "rolling": bool(self._ball_velocity),
                "kicks": self._kicks,
            },
            "collisions": self._collisions,
            "last_collision": self._last_collision,
        }

    @cached_property
    def _described_layout(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "scale": self.scale,
            "body_radius": self.body_radius,
            "half_room": self.layout.half_room,
            "solids": [{**asdict(s), "rgb": list(COLOURS[s.colour])} for s in self.layout.solids],
        }

    def _near(self, point: complex, within: float) -> Iterator[tuple[Solid, float, complex]]:
        for solid in self.layout.solids:
            if abs(point - solid.centre) < solid.radius + within:
                gap, outward = solid.gap(point)
                if gap < within - _SLACK:
                    yield solid, gap, outward

    def _hop(self, body: complex) -> None:
        touching = set()
        margin = CONTACT_MARGIN * self.scale
        for solid, gap, outward in list(self._near(body, self.body_radius + margin)):
            pressing = gap < self.body_radius
            if pressing:
                body += outward * (self.body_radius - gap)
            if pressing and solid.name not in self._touching:
                self._collisions += 1
                self._last_collision = solid.name
            if pressing or solid.name in self._touching:
                touching.add(solid.name)
        self._touching = touching

        apart = self.body_radius + self.ball_radius
        if 0 < abs(away := self._ball - body) < apart:
            ball = body + away / abs(away) * apart
            for _, gap, outward in list(self._near(ball, self.ball_radius)):
                ball += outward * (self.ball_radius - gap)
            self._ball = ball
            # A ball pinned against a solid holds the body back.
            if abs(ball - body) < min(apart - margin, abs(ball - self._body)):
                return
        self._body = body

    def _rebound(self, ball: complex, velocity: complex) -> tuple[complex, complex]:
        def off(gap: float, outward: complex) -> tuple[complex, complex]:
            closing = min(dot(velocity, outward), 0)
            pushed = ball + outward * (self.ball_radius - gap)
            return pushed, velocity - (1 + BOUNCE) * closing * outward

        if 0 < abs(away := ball - self._body) < self.body_radius + self.ball_radius:
            ball, velocity = off(abs(away) - self.body_radius, away / abs(away))
        for _, gap, outward in list(self._near(ball, self.ball_radius)):
            ball, velocity = off(gap, outward)
        return ball, velocity
