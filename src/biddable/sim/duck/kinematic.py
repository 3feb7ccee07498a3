"""A body without physics, which walks as people have measured the duck to walk in simulation."""

import math
from collections.abc import Sequence

from biddable.actions.state import Pose, Velocity
from biddable.robots.duck.catalogue import GAIT
from biddable.robots.duck.gestures import Head
from biddable.robots.duck.messages import HOME
from biddable.sim.duck.body import STANDING_HEIGHT, Drive, Placement, Sensed
from biddable.sim.world import World

# A command below these is accepted and echoed, and takes no step.
FLOOR = Velocity(0.23, 0.23, 0.95)
# The share of a command that it achieves.
ACHIEVED = Velocity(0.38, 0.38, 0.56)
ON_THE_SPOT = 0.44
# Radians of drift to the right for each metre walked.
VEER = 0.15
# The daemon clamps nothing, and this many times the trained range topples the duck.
TOPPLING = 2.0
STRIDES_PER_SECOND = 2.0
SEAT_DROP = 0.05
ROULADE_LENGTH = 0.25
ON_ITS_SIDE = 1.5


class KinematicBody:
    skills: tuple[str, ...] = ("kick_left", "kick_right", "roulade", "ground_pick", "sit_toggle")

    def __init__(self, world: World, turns_on_the_spot: bool) -> None:
        self._world = world
        self._turns_on_the_spot = turns_on_the_spot
        self._pose = Pose()
        self._toppled = False
        self._crouch = 0.0
        self._stride = 0.0
        self._last = ("", 0.0)

    def place(self, placement: Placement) -> None:
        self._toppled = placement == "fallen"

    def push(self, velocity: Sequence[float]) -> None:
        self._toppled |= math.hypot(*velocity) > TOPPLING * GAIT.top.x

    def step(self, drive: Drive, seconds: float) -> Sensed:
        label, progress = drive.label, drive.progress
        # Progress falls back when one roll chains into the next.
        before = self._last[1] if self._last[0] == label and self._last[1] <= progress else 0.0
        self._last = (label, progress)
        self._toppled |= any(
            abs(part) > TOPPLING * top for part, top in zip(drive.twist, GAIT.top, strict=True)
        )
        if self._toppled:
            self._world.step(seconds)
            return Sensed(self._pose, 0.05, ON_ITS_SIDE, 0.0, (0.0, 0.0, 0.0), HOME, False)

        velocity = self._gait(drive.twist)
        shift = Pose(*(part * seconds for part in velocity))
        if label == "roulade":
            shift = Pose(x=ROULADE_LENGTH * (progress - before))
        elif label.startswith("kick_") and before < 0.5 <= progress:
            self._world.kick(*self._pose, "left" if label == "kick_left" else "right")
        start, goal = self._pose, self._pose.moved(shift)
        x, y = self._world.move(start.x, start.y, goal.x - start.x, goal.y - start.y)
        self._pose = Pose(x, y, goal.yaw)
        self._world.step(seconds)
        self._stride = self._stride + seconds * STRIDES_PER_SECOND if any(velocity) else 0.0
        return self._posed(drive, velocity)

    def _gait(self, twist: Velocity) -> Velocity:
        walks = abs(twist.x) >= FLOOR.x or abs(twist.y) >= FLOOR.y
        if not walks and not (self._turns_on_the_spot and abs(twist.yaw) >= FLOOR.yaw):
            return Velocity()
        x, y, yaw = (part * share for part, share in zip(twist, ACHIEVED, strict=True))
        return Velocity(x, y, yaw - VEER * x if walks else ON_THE_SPOT * twist.yaw)

    def _posed(self, drive: Drive, velocity: Velocity) -> Sensed:
        label, progress = drive.label, drive.progress
        arch = math.sin(math.pi * progress)
        crouch = {
            "sit": progress,
            "rise": 1 - progress,
            "homing": 1.0 if drive.seated else min(self._crouch, 1 - progress),
            "ground_pick": 0.7 * arch,
            "roulade": arch,
        }.get(label, 1.0 if drive.seated or not drive.powered else -drive.lean.z / SEAT_DROP)
        self._crouch = crouch
        head, pitch = drive.head, drive.lean.pitch
        if label == "ground_pick":
            head, pitch = Head(head_pitch=arch), 0.25 * arch
        elif label == "roulade":
            pitch = math.remainder(math.tau * progress, math.tau)

        swing = 0.25 * math.sin(math.tau * self._stride)
        left = _leg(crouch, swing + (arch if label == "kick_left" else 0.0))
        right = _leg(crouch, -swing + (arch if label == "kick_right" else 0.0))
        offsets = (*left, *head, 0.0, *(-angle for angle in right))
        return Sensed(
            pose=self._pose,
            height=STANDING_HEIGHT - SEAT_DROP * crouch,
            roll=drive.lean.roll,
            pitch=pitch,
            gyro=(0.0, 0.0, velocity.yaw),
            joints=tuple(home + offset for home, offset in zip(HOME, offsets, strict=True)),
            moving=any(velocity),
        )


def _leg(crouch: float, swing: float) -> tuple[float, ...]:
    """The left leg's five joints, from the home pose."""
    return 0.0, 0.0, 0.5 * crouch - swing, 1.1 * crouch, 0.6 * crouch + swing
