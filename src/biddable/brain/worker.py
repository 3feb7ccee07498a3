"""An event loop on a thread of its own, for everything that would keep the node waiting."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

Value = TypeVar("Value")


class Worker:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="brain", daemon=True)
        self._thread.start()

    def submit(self, job: Coroutine[Any, Any, Value]) -> Future[Value]:
        """Cancelling the future cancels the job."""
        return asyncio.run_coroutine_threadsafe(job, self._loop)

    def call(self, function: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(function)

    def close(self) -> None:
        self.call(self._loop.stop)
        self._thread.join()
        self._loop.close()
