"""Stops a Go2, and switches off the modes that would otherwise outlive a step."""

import threading
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from biddable.robots.go2 import api
from biddable.robots.go2.api import Api
from biddable.robots.go2.monitor import Monitor
from biddable.robots.go2.rpc import Reply, Rpc

Mode = Literal["pose", "avoidance"]
Parameter = Mapping[str, object]

_RELEASES: dict[Mode, tuple[Api, Parameter]] = {
    "pose": (api.ACTIONS["pose"], {"data": False}),
    "avoidance": (api.AVOID_CONTROL, {"is_remote_commands_from_api": False}),
}
_AVOID_STOP = {"x": 0.0, "y": 0.0, "yaw": 0.0, "mode": 0}
# The robot keeps only the newest request of a service, so a burst would bury the stop.
_PACE = 0.04
_STOP_REPEATS = 3
_TRIES_WHEN_SEEN_OFF = 3
# A robot without the avoidance service never answers.
_MOST_TRIES = 100
_CLOSE_SECONDS = 0.6


@dataclass
class _Release:
    tries: int = 0
    heard_at: float = 0.0
    replies: deque[Reply] = field(default_factory=lambda: deque(maxlen=8))


class Brake:
    """Every write that moves the robot goes through here, to keep it in order with stops."""

    def __init__(self, rpc: Rpc, monitor: Monitor) -> None:
        self._rpc = rpc
        self._monitor = monitor
        # Orders motion against the background writes. A stop goes out before taking it.
        self._order = threading.Condition()
        self._repeats = 0
        self._held: set[Mode] = set()
        self._releasing: dict[Mode, _Release] = {}
        self._closed = False
        self._thread = threading.Thread(target=self._follow_up, name="go2_brake", daemon=True)
        self._thread.start()

    def releasing(self, mode: Mode) -> bool:
        return mode in self._releasing

    def holds(self, mode: Mode) -> bool:
        return mode in self._held

    def move(self, call: Api, parameter: Parameter | None = None) -> Reply:
        with self._order:
            self._repeats = 0
            return self._rpc.send(call, parameter)

    def hold(self, mode: Mode) -> None:
        """Call before the write that switches `mode` on. The next stop switches it off."""
        with self._order:
            self._held.add(mode)
            self._releasing.pop(mode, None)

    def stop(self) -> None:
        self._rpc.send(api.STOP_MOVE)
        if self.holds("avoidance"):
            self._rpc.send(api.AVOID_MOVE, _AVOID_STOP)
        with self._order:
            self._repeats = _STOP_REPEATS
            self._releasing.update({mode: _Release() for mode in self._held})
            self._held.clear()
            self._order.notify_all()

    def close(self) -> None:
        """Lets the repeats and releases go out first, unless the robot is gone."""
        with self._order:
            self._order.wait_for(lambda: not self._pending(), _CLOSE_SECONDS)
            self._closed = True
            self._order.notify_all()
        self._thread.join()

    def _pending(self) -> bool:
        return bool(self._repeats or self._releasing)

    def _follow_up(self) -> None:
        while not self._closed:
            with self._order:
                self._order.notify_all()
                self._order.wait_for(lambda: self._pending() or self._closed)
            for write in (self._repeat_stop, self._release_modes):
                time.sleep(_PACE)
                with self._order:
                    write()

    def _repeat_stop(self) -> None:
        if self._repeats:
            self._repeats -= 1
            self._rpc.send(api.STOP_MOVE)

    def _release_modes(self) -> None:
        heard_at = self._monitor.heard_at
        for mode, release in list(self._releasing.items()):
            # Tries on a dead link do not count: the mode must go off when the link returns.
            release.tries += heard_at != release.heard_at
            release.heard_at = heard_at
            if self._is_over(mode, release):
                del self._releasing[mode]
            else:
                release.replies.append(self._rpc.send(*_RELEASES[mode]))

    def _is_over(self, mode: Mode, release: _Release) -> bool:
        answered = any(reply.code == 0 for reply in release.replies)
        seen_off = mode == "pose" and self._monitor.activity != "pose"
        return answered or release.tries > (_TRIES_WHEN_SEEN_OFF if seen_off else _MOST_TRIES)
