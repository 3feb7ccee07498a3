"""Follows the state stream: the newest frame, its true age, and what has just changed."""

import math
import time
from collections import deque
from typing import NamedTuple

from pydantic import ValidationError

from biddable.actions.state import Pose, Velocity, wrap_angle
from biddable.robots.duck.framing import Message
from biddable.robots.duck.messages import LEG_JOINTS, Frame
from biddable.robots.duck.writers import Writers

# Motion is measured over this many seconds.
WINDOW = 0.25
# Within a window, seated legs that turn less than this have settled.
SETTLED_LEGS = 0.04
# Sitting down takes two seconds. After that, legs that move are only keeping its balance.
SETTLED_ANYWAY = 2.5
# More than two quartz clocks ever drift apart, in seconds a second.
CLOCK_DRIFT = 0.001
LABELS_KEPT = 256


class Sample(NamedTuple):
    frame: Frame
    # When the duck made it, on our clock.
    time: float
    velocity: Velocity
    # The body has come to rest under its present label.
    settled: bool


def pose_of(frame: Frame) -> Pose:
    x, y, _ = frame.odom.position
    return Pose(x, y, frame.odom.yaw)


class StateStream:
    def __init__(self) -> None:
        self.writers = Writers()
        self.latest: Sample | None = None
        # Why the newest frame was no use. Empty when it was.
        self.problem = ""
        self._recent: deque[Frame] = deque(maxlen=100)
        self._labels: deque[tuple[float, str]] = deque(maxlen=LABELS_KEPT)
        self._label_began = -math.inf
        self._clock_offset = math.inf

    @property
    def age(self) -> float:
        return time.monotonic() - self.latest.time if self.latest else math.inf

    def showed(self, label: str, since: float) -> bool:
        """Whether the duck took up `label` after `since`, however briefly."""
        return any(at >= since and seen == label for at, seen in self._labels.copy())

    def take(self, message: Message) -> None:
        if message["method"] != "robot.state":
            return
        try:
            frame = Frame.model_validate(message.get("params"))
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "params"
            self.problem = f"its state has no readable {where}"
            return
        now = time.monotonic()
        self.problem = ""
        previous = self.latest.frame if self.latest else frame
        # A frame that was held up on the way is as old as the duck's clock says.
        drift = CLOCK_DRIFT * max(0.0, frame.t - previous.t)
        self._clock_offset = min(self._clock_offset + drift, now - frame.t)
        self.writers.saw(frame, now)
        if frame.policy != previous.policy:
            self._label_began = frame.t
        self.latest = Sample(frame, frame.t + self._clock_offset, *self._motion(frame))
        # After `latest`, so that whoever sees the label also sees its frame.
        if frame.policy != previous.policy:
            self._labels.append((now, frame.policy))

    def _motion(self, frame: Frame) -> tuple[Velocity, bool]:
        self._recent.append(frame)
        while len(self._recent) > 2 and frame.t - self._recent[1].t >= WINDOW:
            self._recent.popleft()
        first = self._recent[0]
        span = max(frame.t - first.t, WINDOW)
        x, y, yaw = pose_of(first).offset_to(pose_of(frame))
        still = all(abs(frame.joints[leg] - first.joints[leg]) < SETTLED_LEGS for leg in LEG_JOINTS)
        settled = frame.t - self._label_began >= (WINDOW if still else SETTLED_ANYWAY)
        return Velocity(x / span, y / span, wrap_angle(yaw) / span), settled
