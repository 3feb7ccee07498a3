"""Takes frames on a thread of its own, and only when they are wanted."""

import logging
import math
import threading
import time
from collections.abc import Callable

from biddable.camera.source import CAPTURE_SECONDS, Frame, Source
from biddable.errors import BiddableError

Outcome = Frame | BiddableError
Receiver = Callable[[Outcome], object]

MAX_WAITING = 32
# The source is kept open this long after use, since snapshots come in runs.
LINGER_SECONDS = 5.0
# After a failure: the least gap in a stream, and the greatest between test frames.
RETRY_SECONDS, RECHECK_SECONDS = 1.0, 5.0
STUCK_SECONDS = CAPTURE_SECONDS + 2

_log = logging.getLogger(__name__)


class Feed:
    """`on_outcome` hears every capture. No method blocks, and receivers must not."""

    def __init__(
        self, source: Source, rate: float, check_period: float, on_outcome: Receiver
    ) -> None:
        self._source, self._on_outcome = source, on_outcome
        self._stream_period, self._check_period = 1 / rate, check_period or math.inf
        self._changed = threading.Condition()
        # Those who asked before the running capture began, and those who need the next one.
        self._served: list[Receiver] = []
        self._waiting: list[Receiver] = []
        self._streaming = self._closed = self._failing = False
        self._busy_since = self._rest_at = math.inf
        self._last_began = time.monotonic()
        self._check_at = self._last_began if check_period else math.inf
        threading.Thread(target=self._run, name="camera", daemon=True).start()

    def request(self, receiver: Receiver) -> None:
        """`receiver` is called once, with an error or a frame taken after now."""
        with self._changed:
            if len(self._waiting) >= MAX_WAITING:
                receiver(BiddableError(f"{MAX_WAITING} snapshots are waiting: ask more slowly"))
                return
            self._waiting.append(receiver)
            self._changed.notify()

    def tend(self, streaming: bool) -> None:
        """Call a few times a second. It also answers for a source that is stuck in a driver."""
        with self._changed:
            if streaming != self._streaming:
                self._streaming = streaming
                self._changed.notify()
            if time.monotonic() - self._busy_since > STUCK_SECONDS:
                self._served += self._waiting
                self._waiting = []
                self._deliver(BiddableError(f"{self._source.name}: it has stopped answering"))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _run(self) -> None:
        while self._await_work():
            outcome = self._capture()
            with self._changed:
                now = time.monotonic()
                # The frame that a stuck source gives at last may be as old as the wait.
                if now - self._busy_since > STUCK_SECONDS and isinstance(outcome, Frame):
                    outcome = BiddableError(f"{self._source.name}: its picture came too late")
                self._busy_since, self._failing = math.inf, not isinstance(outcome, Frame)
                if self._served or self._streaming:
                    self._rest_at = now + LINGER_SECONDS
                self._check_at = now + self._check_period
                if self._failing and self._check_period < math.inf:
                    self._check_at = min(self._check_at, now + RECHECK_SECONDS)
                self._deliver(outcome)
            if self._failing or self._rest_at == math.inf:
                self._rest()
        self._rest()

    def _await_work(self) -> bool:
        while True:
            with self._changed:
                now = time.monotonic()
                period = max(self._stream_period, RETRY_SECONDS if self._failing else 0)
                due = self._last_began + period if self._streaming else self._check_at
                if self._closed:
                    return False
                if self._waiting or now >= due:
                    self._served, self._waiting = self._waiting, []
                    self._busy_since = self._last_began = now
                    return True
                if now < self._rest_at:
                    self._changed.wait(min(due - now, self._rest_at - now, threading.TIMEOUT_MAX))
                    continue
            self._rest()

    def _capture(self) -> Outcome:
        try:
            return self._source.capture()
        except Exception as error:
            # This thread must outlive any fault in a driver, or every later snapshot would hang.
            cause = error if isinstance(error, BiddableError) else repr(error)
            return BiddableError(f"{self._source.name}: {cause}")

    def _rest(self) -> None:
        self._rest_at = math.inf
        try:
            self._source.rest()
        except Exception:
            _log.exception("could not let go of %s", self._source.name)

    def _deliver(self, outcome: Outcome) -> None:
        served, self._served = self._served, []
        for receiver in (self._on_outcome, *served):
            receiver(outcome)
