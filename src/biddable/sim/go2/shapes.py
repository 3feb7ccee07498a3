"""The body's shape in each posture and trick. These are our own sketches of Unitree's motions."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from biddable.actions.state import Pose
from biddable.sim.world import rotation

# From the body's centre to a hip, from a hip to its leg's plane, and a thigh or calf.
_HIP_X, _HIP_Y, _LEG_OFFSET, _BONE = 0.1934, 0.0465, 0.0955, 0.213
_FOOT_RADIUS = 0.022
# Front and left as signs, in the robot's own order: FR, FL, RR, RL.
_LEGS = ((1, -1), (1, 1), (-1, -1), (-1, 1))
_REACH = (0.085, 0.415)


class Shape(NamedTuple):
    """The trunk above planted feet, in metres and radians."""

    height: float = 0.32
    roll: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0
    # Forward, over the feet.
    lean: float = 0.0
    # How far each front paw is raised.
    right_paw: float = 0.0
    left_paw: float = 0.0
    # From 0 to 1: the feet leave the floor and go round with the trunk.
    tuck: float = 0.0
    # How much wider than usual each foot is set.
    splay: float = 0.0

    def towards(self, other: "Shape", share: float) -> "Shape":
        return Shape(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


STAND = Shape()
LOCKED = Shape(0.33)
LIE = Shape(0.07, lean=-0.04, splay=0.04)
SIT = Shape(0.24, pitch=-0.45, lean=-0.03)
FALLEN = Shape(0.08, roll=3.0, tuck=1.0)


def ease(phase: float) -> float:
    phase = min(max(phase, 0.0), 1.0)
    return phase * phase * (3 - 2 * phase)


def joints(shape: Shape, stride: float = 0.0, swing: float = 0.0) -> list[float]:
    """The twelve angles. `stride` is the phase of a trot, whose steps are `swing` metres long."""
    axes = rotation(shape.yaw, shape.pitch, shape.roll)
    angles: list[float] = []
    for (front, left), paw in zip(_LEGS, (shape.right_paw, shape.left_paw, 0, 0), strict=True):
        beat = stride + (math.pi if front == left else 0)
        lift = paw + (0.06 * max(math.sin(beat), 0) if swing else 0)
        ahead = front * _HIP_X - shape.lean + paw / 2 - swing / 2 * math.cos(beat)
        aside = left * (_HIP_Y + _LEG_OFFSET + shape.splay)
        planted = axes.T @ (ahead, aside, _FOOT_RADIUS + lift - shape.height)
        foot = planted + shape.tuck * (np.array((front * _HIP_X, aside, -0.2)) - planted)
        angles += _leg(foot[0] - front * _HIP_X, foot[1] - left * _HIP_Y, foot[2], left)
    return angles


def joints_over(feet: Sequence[Pose]) -> list[float]:
    """The angles of a level stand, with the feet where they are."""
    angles: list[float] = []
    for (front, left), foot in zip(_LEGS, feet, strict=True):
        drop = _FOOT_RADIUS - STAND.height
        angles += _leg(foot.x - front * _HIP_X, foot.y - left * _HIP_Y, drop, left)
    return angles


def _leg(x: float, y: float, z: float, left: int) -> list[float]:
    drop = math.sqrt(max(y * y + z * z - _LEG_OFFSET**2, 1e-4))
    hip = math.atan2(y, -z) - math.atan2(left * _LEG_OFFSET, drop)
    bend = math.acos(min(max(math.hypot(x, drop), _REACH[0]), _REACH[1]) / (2 * _BONE))
    return [hip, bend - math.atan2(x, drop), -2 * bend]


class Trick(NamedTuple):
    seconds: float
    # From a phase between 0 and 1.
    shape: Callable[[float], Shape]
    # What newer firmware reports in `error_code`, and older firmware in `mode`.
    state: int = 1006
    mode: int = 1
    # Metres forward. A trick that travels leaves the floor.
    travel: float = 0.0


def _gesture(seconds: float, beats: int, at: Callable[[float], Shape]) -> Trick:
    """`at` takes an angle that goes round `beats` times. The gesture fades in and out."""

    def shape(phase: float) -> Shape:
        return STAND.towards(at(math.tau * beats * phase), ease(4 * min(phase, 1 - phase)))

    return Trick(seconds, shape)


def _leap(seconds: float, state: int, mode: int, travel: float, spin: float = 0.0) -> Trick:
    def shape(phase: float) -> Shape:
        air = flight(phase)
        arc = 4 * air * (1 - air)
        crouch = 0.12 * math.sin(math.pi * phase) * (1 - arc)
        pitch = math.remainder(spin * air, math.tau)
        return Shape(STAND.height + 0.25 * arc - crouch, pitch=pitch, tuck=min(3 * arc, 1))

    return Trick(seconds, shape, state, mode, travel)


def flight(phase: float) -> float:
    """How much of a leap's time in the air has passed."""
    return ease((phase - 0.35) / 0.3)


TRICKS = {
    "Hello": _gesture(
        3, 4, lambda a: Shape(0.29, -0.1, -0.2, lean=-0.06, right_paw=0.2 + 0.04 * math.sin(a))
    ),
    "Stretch": _gesture(4, 1, lambda a: Shape(0.26, 0, 0.3 * math.sin(a), 0, -0.05 * math.sin(a))),
    "Dance1": _gesture(
        16, 10, lambda a: Shape(0.29 + 0.02 * math.sin(2 * a), 0.2 * math.sin(a), 0.1 * math.cos(a))
    ),
    "Dance2": _gesture(
        12, 8, lambda a: Shape(0.28, 0.12 * math.cos(a), 0.12 * math.sin(2 * a), 0.2 * math.sin(a))
    ),
    "Scrape": _gesture(5, 2, lambda a: Shape(0.25, pitch=0.3 + 0.08 * math.sin(a))),
    "WiggleHips": _gesture(5, 6, lambda a: Shape(0.28, pitch=0.18, yaw=0.18 * math.sin(a))),
    "Heart": _gesture(6, 2, lambda a: SIT._replace(right_paw=0.12 * max(math.sin(a), 0) ** 2)),
    "Content": _gesture(3, 4, lambda a: Shape(0.29 + 0.03 * math.sin(a))),
    "FrontFlip": _leap(3.5, 2012, 11, 0.4, math.tau),
    "FrontJump": _leap(2, 1008, 12, 0.5),
    "FrontPounce": _leap(2, 1009, 13, 0.3),
}
