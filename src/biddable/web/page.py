"""One open page: a human input of its own, for as long as its connection lasts."""

import asyncio
import time
import uuid
from collections.abc import Mapping
from typing import Any

from biddable.actions.plan import Origin, Token
from biddable.web.orders import Moment, Order
from biddable.web.transcript import Transcript

PRESENCE_PERIOD = 0.15


class Page:
    """Nothing is queued for it. Each frame is made when the last has been taken, from the news."""

    def __init__(self) -> None:
        self.name = f"page-{uuid.uuid4().hex[:16]}"
        # Set when it has taken the last frame.
        self.hungry = asyncio.Event()
        # Set when there is news that should not wait for the next frame's turn.
        self.news = asyncio.Event()
        # Rises whenever the keys and joystick now held must be released before they count again.
        self.let_go = 0
        # Why the last order did not count: a serial number, a rule and words in English.
        self.notice = (0, "", "")
        self._shown: dict[str, Any] = {}
        self._revision = 0
        self._announced_at = 0.0

    def origin(self, order: Order, begun: Moment | None = None) -> Origin:
        token = Token(*(begun or order.token))
        origin = Origin(uuid.uuid4().hex[:16], self.name, order.language, token, order.token[2])
        return origin.passed("begun")

    def tell(self, reason: str, rule: str = "") -> None:
        self.notice = (self.notice[0] + 1, rule, reason)
        self.news.set()

    def disarm(self) -> None:
        self.let_go += 1
        self.news.set()

    def presence_is_due(self) -> bool:
        now = time.monotonic()
        if due := now - self._announced_at >= PRESENCE_PERIOD:
            self._announced_at = now
        return due

    def frame(self, view: Mapping[str, Any], transcript: Transcript) -> dict[str, Any]:
        """Whatever has changed since its last frame."""
        view = {**view, "name": self.name, "let_go": self.let_go, "notice": self.notice}
        frame = {part: value for part, value in view.items() if self._shown.get(part) != value}
        if entries := transcript.since(self._revision):
            frame["entries"] = entries
        self._shown, self._revision = view, transcript.revision
        return frame
