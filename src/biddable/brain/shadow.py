"""Logs what a second model would have decided. Nothing here can reach the robot."""

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path

from biddable.brain.history import Exchange
from biddable.brain.menu import OffMenuError
from biddable.brain.model_tier import ModelTier
from biddable.brain.providers.base import ProviderError
from biddable.brain.responses import Answer, Heard, Plan

FORMAT = 1
LARGEST_FILE = 5_000_000


class Shadow:
    def __init__(self, tier: ModelTier, path: Path) -> None:
        self.tier = tier
        self._path = path
        self._file = RotatingFileHandler(path, "a", LARGEST_FILE, 1, "utf-8", delay=True)
        self._task: asyncio.Task[None] | None = None

    def follow(self, heard: Heard, history: Sequence[Exchange], actual: Plan | Answer) -> None:
        """Starts once the real decision is made, so that it never delays one."""
        self.cancel()
        self._task = asyncio.create_task(self._compare(heard, history, actual))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _compare(
        self, heard: Heard, history: Sequence[Exchange], actual: Plan | Answer
    ) -> None:
        calls = actual.calls if isinstance(actual, Plan) else ()
        shadow: dict[str, object] = {"model": self.tier.provider.name}
        began = time.monotonic()
        try:
            choice = await self.tier.decide(heard.text, history)
            shadow.update(choice=choice.kind, steps=[call.as_json() for call in choice.calls])
        except (ProviderError, OffMenuError) as error:
            shadow["error"] = str(error)
        record = {
            "format": FORMAT,
            "time": time.time(),
            "id": heard.id,
            "text": heard.text,
            "route": actual.route,
            "steps": [call.as_json() for call in calls],
            "shadow": {**shadow, "ms": round(1000 * (time.monotonic() - began))},
        }
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file.handle(logging.makeLogRecord({"msg": json.dumps(record, ensure_ascii=False)}))
