"""Velocity inputs, and the rule that each must pass through neutral."""

import math
from collections.abc import Iterable

from biddable.actions.state import Velocity

# An input that is silent for this long after start was not being held through a restart.
START_SILENCE = 3.0


class Teleop:
    def __init__(self, sources: Iterable[str], timeout: float, now: float) -> None:
        self._timeout = timeout
        self._trusted_from = now + START_SILENCE
        self._unheard = set(sources)
        self._armed: set[str] = set()
        self._pushed: dict[str, tuple[float, Velocity]] = {}

    def take(self, source: str, velocity: Velocity, now: float) -> None:
        if source in self._unheard and now >= self._trusted_from:
            self._armed.add(source)
        self._unheard.discard(source)
        self._pushed.pop(source, None)
        if not any(velocity):
            self._armed.add(source)
            return
        if not all(map(math.isfinite, velocity)):
            self._armed.discard(source)
        self._pushed[source] = (now, velocity)

    def disarm(self) -> None:
        self._armed.clear()
        self._unheard.clear()

    def pushed(self, now: float) -> bool:
        """Some input asks for motion, whether or not it may have it."""
        return bool(self._live(now))

    def velocity(self, now: float) -> Velocity | None:
        """What the latest armed input asks for."""
        armed = [velocity for source, velocity in self._live(now) if source in self._armed]
        return armed[-1] if armed else None

    def _live(self, now: float) -> list[tuple[str, Velocity]]:
        return [
            (source, velocity)
            for source, (at, velocity) in self._pushed.items()
            if now - at <= self._timeout
        ]
