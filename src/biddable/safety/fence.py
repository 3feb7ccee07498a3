"""A circle in the odometry frame that commanded motion stays inside."""

import math
from collections.abc import Iterable

from biddable.actions.state import Pose, wrap_angle

# Radians between two samples that no turn explains.
HEADING_JUMP = 1.5


def crosses(centre: Pose, radius: float, start: Pose, legs: Iterable[Pose]) -> bool:
    """Whether any leg ends outside the fence and further out than it began."""
    pose = start
    for leg in legs:
        before = centre.distance_to(pose)
        pose = pose.moved(leg)
        if centre.distance_to(pose) > max(radius, before):
            return True
    return False


class Fence:
    """Keeps the centre fixed to the floor, as far as odometry can tell."""

    def __init__(self, centre: Pose | None, jump: float) -> None:
        self.centre = centre
        self._jump = jump
        self._last: Pose | None = None

    def follow(self, pose: Pose, *, by_hand: bool) -> bool:
        """Take a new pose, and tell whether odometry jumped."""
        if not all(map(math.isfinite, pose)):
            return False
        last, self._last = self._last or pose, pose
        if by_hand or self.centre is None:
            self.centre = pose
        elif last.distance_to(pose) > self._jump:
            # The frame moved and the robot did not, so the centre keeps its place beside it.
            self.centre = pose.moved(last.offset_to(self.centre))
        turned = abs(wrap_angle(pose.yaw - last.yaw))
        return last.distance_to(pose) > self._jump or turned > HEADING_JUMP
