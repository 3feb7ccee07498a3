"""What the bridge needs from a robot."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from biddable.actions.catalogue import Call
from biddable.actions.state import RobotState, Velocity

Cue = Literal["idle", "listening", "thinking", "done", "error"]

# A stop waits this long for a write that is under way, then goes out regardless.
WRITE_GRACE = 0.02
POLL_PERIOD = 0.02


class HaltedError(Exception):
    """The step's permit was revoked."""


class StepError(Exception):
    """The robot refused the step, or its state showed that it did not do it."""


class UnseenError(Exception):
    """The robot may have done the step, but its state did not show it."""


class Permit:
    """Leave to move for one step. Once it is revoked, nothing more reaches the wire."""

    def __init__(self, lapsed: Callable[[], bool] = bool) -> None:
        # Asked before each write, since a process that thaws may write before its watchdog runs.
        self._lapsed = lapsed
        self._revoked = threading.Event()
        self._writing = threading.Lock()

    @property
    def revoked(self) -> bool:
        return self._revoked.is_set()

    def revoke(self) -> None:
        self._revoked.set()
        if self._writing.acquire(timeout=WRITE_GRACE):
            self._writing.release()

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Wraps each write that moves the robot, and never the wait for its reply."""
        with self._writing:
            if self.revoked or self._lapsed():
                raise HaltedError
            yield

    def pause(self, seconds: float) -> None:
        if self._revoked.wait(seconds):
            raise HaltedError

    def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Whether `condition` came true in time."""
        for _ in range(round(seconds / POLL_PERIOD)):
            if condition():
                return True
            self.pause(POLL_PERIOD)
        return condition()


@dataclass(frozen=True)
class Telemetry:
    """Readings for the standard ROS topics. No decision rests on them."""

    joints: Mapping[str, float] = field(default_factory=dict)
    height: float = 0.0
    velocity: Velocity = Velocity()  # noqa: RUF009 - a tuple is immutable
    # In the order x, y, z, w.
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    angular_velocity: tuple[float, float, float] = (0.0, 0.0, 0.0)
    acceleration: tuple[float, float, float] | None = None
    voltage: float = float("nan")
    current: float = float("nan")
    # A movable camera's optical frame in base_link: position, and orientation as above.
    camera: tuple[tuple[float, float, float], tuple[float, float, float, float]] | None = None


class Driver(Protocol):
    """One live link. Opening it halts the robot and releases any mode left held.

    Only `perform` and `close` may block. Any method may be called from any thread.
    """

    def state(self) -> RobotState:
        """The newest measurements, with their age."""

    def telemetry(self) -> Telemetry: ...

    def halt(self) -> None:
        """Write a stop to the wire from this thread, and release held modes. Never raises."""

    def drive(self, velocity: Velocity) -> None:
        """Write one velocity sample. The caller repeats it at 20 Hz and ends with `halt`."""

    def perform(self, call: Call, speed: Velocity, permit: Permit) -> None:
        """Do one action, and return once the measured state has shown it.

        An action whose resulting stance already holds sends nothing. Walking keeps within
        `speed`. Raises HaltedError, StepError or UnseenError.
        """

    def show(self, cue: Cue) -> None:
        """Signal what the graph is doing, if the robot has a light."""

    def talk(self, talking: bool) -> None:
        """Animate the mouth, if the robot has one."""

    def close(self) -> None: ...
