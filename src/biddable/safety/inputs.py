"""When each input that has something under way was last heard from."""

from collections.abc import Iterable

from biddable.safety.rules import RefusalError


class Inputs:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._heard: dict[str, float] = {}

    def expect(self, name: str, now: float) -> None:
        self._heard[name] = now

    def heard(self, name: str, now: float) -> None:
        if name in self._heard:
            self._heard[name] = now

    def keep(self, names: Iterable[str]) -> None:
        self._heard = {name: self._heard[name] for name in names}

    def check(self, names: Iterable[str], now: float) -> None:
        if any(now - self._heard[name] > self._timeout for name in names):
            raise RefusalError("input_lost", "the input that asked for it has gone silent")
