"""The camera and the simulated world, fetched only while a page is looking."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# Seconds that the camera stays on after the last request for a picture.
LINGER = 3.0
LONGEST_WAIT = 2.0
WORLD_PERIOD = 0.1
STILL_WORLD_PERIOD = 0.3


class Pictures:
    """Pages pull the newest picture, so a slow one gets fewer and none is queued."""

    def __init__(self, watch: Callable[[bool], None]) -> None:
        self._watch = watch
        self._newest = (0, b"")
        self._arrived = asyncio.Event()
        self._lull: asyncio.TimerHandle | None = None

    def add(self, jpeg: bytes) -> None:
        self._newest = (time.monotonic_ns() // 1000, jpeg if self._lull else b"")
        arrived, self._arrived = self._arrived, asyncio.Event()
        arrived.set()

    async def after(self, number: int) -> tuple[int, bytes]:
        """A picture other than `number`, or no bytes if none comes in time."""
        if self._lull:
            self._lull.cancel()
        else:
            self._watch(True)
        self._lull = asyncio.get_running_loop().call_later(LONGEST_WAIT + LINGER, self._rest)
        age = time.monotonic() - self._newest[0] / 1e6
        if self._newest[0] != number and age < LONGEST_WAIT:
            return self._newest
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._arrived.wait(), LONGEST_WAIT)
            return self._newest
        return number, b""

    def _rest(self) -> None:
        self._lull, self._newest = None, (0, b"")
        self._watch(False)


class World:
    """Reads a simulator's side door, for display only. It never sets anything there."""

    def __init__(self, path: str) -> None:
        self.view: dict[str, Any] = {}
        self._path = path
        self._reading: asyncio.Task[None] | None = None
        self._due = 0.0

    def refresh(self) -> None:
        idle = self._reading is None or self._reading.done()
        if self._path and idle and time.monotonic() >= self._due:
            self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        before = self.view.get("ball")
        # While the simulator restarts, the last view stands.
        with suppress(OSError, ValueError, KeyError):
            reader, writer = await asyncio.open_unix_connection(self._path)
            try:
                writer.write(b"{}\n")
                truth = json.loads(await reader.readline())["truth"]
            finally:
                writer.close()
            self.view = {"layout": truth["layout"], "ball": truth["ball"]}
        still = self.view.get("ball") == before
        self._due = time.monotonic() + (STILL_WORLD_PERIOD if still else WORLD_PERIOD)
