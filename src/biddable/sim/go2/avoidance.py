"""The obstacle-avoidance service: it walks for whoever holds control, and stops short."""

import math
from collections.abc import Callable

from biddable.actions.state import Velocity
from biddable.sim.go2.body import BODY_RADIUS
from biddable.sim.go2.controller import MOVE_SECONDS

_MARGIN = BODY_RADIUS + 0.25
_FAN = (-0.5, -0.25, 0.0, 0.25, 0.5)


class Avoider:
    def __init__(self, ranges: Callable[[list[float]], list[float]]) -> None:
        """`ranges` takes bearings from straight ahead, and gives metres from the body's centre."""
        self._ranges = ranges
        self.enabled = False
        # While a client holds control the remote is dead, even after that client has gone.
        self.held = False
        self._velocity, self._left = Velocity(), 0.0

    def move(self, velocity: Velocity) -> None:
        if self.held:
            self._velocity, self._left = velocity, MOVE_SECONDS

    def step(self, seconds: float) -> Velocity | None:
        """StopMove does not reach this service. Only a zero move, a release or time ends one."""
        self._left = self._left - seconds if self.held else 0.0
        if self._left <= 0:
            return None
        x, y, yaw = self._velocity
        if self.enabled and (x or y):
            bearing = math.atan2(y, x)
            if min(self._ranges([bearing + side for side in _FAN])) < _MARGIN:
                return Velocity(yaw=yaw)
        return self._velocity
