"""Walks, strafes and turns by a given amount, closing the loop on odometry."""

import math
import time
from typing import Protocol

from biddable.actions.catalogue import Gait
from biddable.actions.state import Pose, RobotState, Velocity, wrap_angle
from biddable.robots.driver import Permit, StepError

PERIOD = 0.05
# A move ends this close to its target, in metres and radians.
ARRIVED = Pose(0.02, 0.02, 0.02)
# After coming to rest, it is done only if it is still this close.
TOLERANCE = Pose(0.15, 0.15, 0.35)
# Speed per unit of error, on the axis of travel and on the axes that must hold still.
APPROACH_GAIN = 2.0
HOLD_GAIN = 1.5
STALL_SECONDS = 3.0
SETTLE_SECONDS = 2.0
UNITS = ("m", "m", "rad")


class Walker(Protocol):
    """The part of a driver that walking needs."""

    def state(self) -> RobotState: ...
    def drive(self, velocity: Velocity) -> None: ...
    def halt(self) -> None: ...


class _Progress:
    """Displacement since the start, in the starting body frame, with whole turns counted."""

    def __init__(self, start: Pose) -> None:
        self._start = start
        self._turned = 0.0

    def at(self, pose: Pose) -> Pose:
        self._turned += wrap_angle(pose.yaw - self._start.yaw - self._turned)
        return self._start.offset_to(pose)._replace(yaw=self._turned)


def walk(driver: Walker, gait: Gait, target: Pose, speed: Velocity, permit: Permit) -> None:
    """Cover `target`, which lies along one axis, while holding the other two."""
    axis = max(range(3), key=lambda index: abs(target[index]))
    limit = speed.clamped(gait.top)
    if limit[axis] < gait.floor[axis]:
        raise StepError(f"the speed limit is below the {gait.floor[axis]:g} that it needs to step")
    progress = _Progress(driver.state().pose)
    try:
        _approach(driver, gait, target, axis, limit, progress, permit)
    finally:
        driver.halt()
    if not permit.wait_until(lambda: not driver.state().moving, SETTLE_SECONDS):
        raise StepError("it kept moving after the end of the move")
    reached = progress.at(driver.state().pose)[axis]
    if not abs(reached - target[axis]) <= TOLERANCE[axis]:
        raise StepError(f"it moved {reached:.2f} {UNITS[axis]} instead of {target[axis]:.2f}")


def _approach(
    driver: Walker,
    gait: Gait,
    target: Pose,
    axis: int,
    limit: Velocity,
    progress: _Progress,
    permit: Permit,
) -> None:
    direction = math.copysign(1.0, target[axis])
    advanced_at = time.monotonic()
    deadline = advanced_at + 1.5 * gait.seconds_for(target, limit) + STALL_SECONDS
    closest = abs(target[axis])
    pace = 0.0
    while True:
        now = time.monotonic()
        moved = progress.at(driver.state().pose)
        if not all(map(math.isfinite, moved)):
            raise StepError("its odometry is not a number")
        remaining = direction * (target[axis] - moved[axis])
        if remaining <= ARRIVED[axis]:
            return
        if remaining < closest - ARRIVED[axis]:
            closest, advanced_at = remaining, now
        if now - advanced_at > STALL_SECONDS:
            raise StepError(f"it made no progress, with {remaining:.2f} {UNITS[axis]} to go")
        if now > deadline:
            raise StepError(f"time ran out, with {remaining:.2f} {UNITS[axis]} to go")

        pace = min(pace + gait.ramp[axis] * PERIOD, APPROACH_GAIN * remaining, limit[axis])
        pace = max(pace, gait.floor[axis])
        drift = moved.offset_to(target)
        command = [HOLD_GAIN * error for error in (drift.x, drift.y, -moved.yaw)]
        command[axis] = direction * pace
        with permit.sending():
            driver.drive(Velocity(*command).clamped(limit))
        permit.pause(PERIOD)
