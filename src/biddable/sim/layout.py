"""Where things stand for a seed. Lengths are the Go2's; a smaller robot's world is scaled."""

import math
import random
from dataclasses import dataclass, replace

from biddable.sim.solids import Solid

# Red, green, blue. Only the ball and the objects are vivid, and no two of them share a hue.
COLOURS = {
    "orange": (255, 128, 16),
    "red": (214, 32, 44),
    "green": (36, 172, 72),
    "blue": (36, 92, 224),
    "yellow": (238, 214, 32),
    "grey": (124, 126, 132),
    "white": (226, 224, 218),
}
BALL_COLOUR = "orange"
BALL_RADIUS = 0.1
# Between any two things, and from the walls: a body fits through, so everything can be reached.
PASSAGE = 1.0
START_CLEARANCE = 1.0

_WALL_HEIGHT, _WALL_THICKNESS = 1.2, 0.2
# The default layout. Both axes are clear for 5.5 m each way, as is 2.5 m all round the start.
_THINGS = (
    Solid("red box", "object", "box", "red", 4.6, -1.2, 0.5, 0.4, 0.4, 0.45),
    Solid("blue cylinder", "object", "cylinder", "blue", 4.9, 1.7, 0, 0.4, 0.4, 0.7),
    Solid("green box", "object", "box", "green", -1.6, 3.9, 0.2, 0.4, 0.4, 0.6),
    Solid("yellow cylinder", "object", "cylinder", "yellow", -3.8, -1.7, 0, 0.4, 0.4, 0.5),
    Solid("crate", "obstacle", "box", "grey", 3.4, -3.7, -0.3, 0.8, 0.6, 0.6),
    Solid("bench", "obstacle", "box", "grey", -4.2, 2.4, 1.2, 1.0, 0.4, 0.5),
    Solid("pillar", "obstacle", "cylinder", "grey", 2.7, 3.9, 0, 0.5, 0.5, 1.2),
)
_DEFAULT_BALL = complex(3.1, 0.7)
_DEFAULT_HALF_ROOM, _SCATTERED_HALF_ROOM = 6.5, 4.5


@dataclass(frozen=True)
class Layout:
    half_room: float
    solids: tuple[Solid, ...]
    ball: complex


def lay_out(seed: int, scale: float) -> Layout:
    half_room = _SCATTERED_HALF_ROOM if seed else _DEFAULT_HALF_ROOM
    things, ball = _scatter(random.Random(seed)) if seed else (list(_THINGS), _DEFAULT_BALL)
    solids = tuple(_scaled(solid, scale) for solid in [*_walls(half_room), *things])
    return Layout(half_room * scale, solids, ball * scale)


def _scatter(chance: random.Random) -> tuple[list[Solid], complex]:
    radii = [BALL_RADIUS, *(thing.radius for thing in _THINGS)]
    places: list[complex] = []
    while len(places) < len(radii):
        radius = radii[len(places)]
        span = _SCATTERED_HALF_ROOM - PASSAGE - radius
        for _ in range(100):
            place = complex(chance.uniform(-span, span), chance.uniform(-span, span))
            gaps = (abs(place - other) - radii[i] - radius for i, other in enumerate(places))
            if abs(place) - radius >= START_CLEARANCE and all(gap >= PASSAGE for gap in gaps):
                places.append(place)
                break
        else:
            places.clear()
    things = [
        replace(thing, x=place.real, y=place.imag, yaw=chance.uniform(-math.pi, math.pi))
        for thing, place in zip(_THINGS, places[1:], strict=True)
    ]
    return things, places[0]


def _walls(half_room: float) -> list[Solid]:
    middle = half_room + _WALL_THICKNESS / 2
    size = _WALL_THICKNESS, 2 * (half_room + _WALL_THICKNESS), _WALL_HEIGHT
    sides = {"front": (1, 0), "left": (0, 1), "back": (-1, 0), "right": (0, -1)}
    return [
        Solid(
            f"{side} wall", "wall", "box", "white", x * middle, y * middle, math.atan2(y, x), *size
        )
        for side, (x, y) in sides.items()
    ]


def _scaled(solid: Solid, scale: float) -> Solid:
    lengths = ("x", "y", "length", "width", "height")
    return replace(solid, **{name: getattr(solid, name) * scale for name in lengths})
