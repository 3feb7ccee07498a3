"""The 8 by 8 depth sensor in the duck's head, read as the room ahead of its body."""

import math
import time
from contextlib import suppress

from pydantic import ValidationError

from biddable.errors import BiddableError
from biddable.robots.duck.framing import Message
from biddable.robots.duck.messages import DepthFrame, Frame, head_angles
from biddable.robots.duck.rpc import Connection

SIDE = 8
FIELD_OF_VIEW = math.radians(45)
REACH = 4.0
# The sensor's height over the trunk, in metres.
SENSOR_RISE = 0.1
# The datasheet's two valid statuses, and those that it gives for something moving.
USABLE = frozenset({4, 5, 6, 9, 10, 12, 13})
NO_TARGET = 255
NOISE_MM = 100
# Returns lower than this are the floor, and those farther aside are out of the way.
FLOOR = 0.04
HALF_WIDTH = 0.15
LIFETIME = 0.5
RETRY_SECONDS = 3.0

_ANGLES = [((SIDE - 1) / 2 - index) * FIELD_OF_VIEW / SIDE for index in range(SIDE)]
# Each beam's angle to the left and downwards.
BEAMS = [(left, -up) for up in _ANGLES for left in _ANGLES]


def _looks_ahead(left: float, down: float) -> bool:
    return abs(left) < FIELD_OF_VIEW / 2 and abs(down) < FIELD_OF_VIEW / 2


def clearance(depth: DepthFrame, height: float, left: float, down: float) -> float:
    """Metres free ahead, from a sensor turned `left` and `down`. NaN when it cannot tell."""
    working = sum(status in USABLE or status == NO_TARGET for status in depth.status)
    if not (_looks_ahead(left, down) and math.isfinite(height) and working > len(BEAMS) / 2):
        return math.nan
    nearest = REACH
    for (aside, below), mm, status in zip(BEAMS, depth.distance_mm, depth.status, strict=True):
        if status in USABLE and NOISE_MM <= mm < 1000 * REACH:
            level = mm / 1000 * math.cos(down + below)
            above_floor = height - mm / 1000 * math.sin(down + below)
            if above_floor > FLOOR and abs(level * math.sin(left + aside)) < HALF_WIDTH:
                nearest = min(nearest, level * math.cos(left + aside))
    return nearest


class DepthSensor:
    """Many ducks have none, so its absence is never an error."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._connection: Connection | None = None
        self._next_try = 0.0
        self._latest: tuple[float, DepthFrame] | None = None

    def keep_open(self) -> None:
        is_open = self._connection and not self._connection.closed
        if self._path and not is_open and time.monotonic() >= self._next_try:
            self._next_try = time.monotonic() + RETRY_SECONDS
            with suppress(BiddableError):
                self._connection = Connection(self._path, self._on_notice)
                self._connection.request("tof.stream")

    def clearance(self, frame: Frame) -> float:
        if self._latest is None or time.monotonic() - self._latest[0] > LIFETIME:
            return math.nan
        _, down, left, _ = head_angles(frame.joints)
        height = frame.odom.position[2] + SENSOR_RISE
        return clearance(self._latest[1], height, left, down + frame.pitch)

    def looks_aside(self, frame: Frame) -> bool:
        _, down, left, _ = head_angles(frame.joints)
        live = self._latest is not None and time.monotonic() - self._latest[0] <= LIFETIME
        return live and not _looks_ahead(left, down + frame.pitch)

    def close(self) -> None:
        if self._connection:
            self._connection.close("closed")

    def _on_notice(self, message: Message) -> None:
        if message["method"] == "tof.frame":
            with suppress(ValidationError):
                self._latest = time.monotonic(), DepthFrame.model_validate(message.get("params"))
