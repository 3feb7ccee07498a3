"""Tells our own twists from another writer's. The daemon ranks nobody: the last one wins."""

import math
from collections import deque

from biddable.actions.state import Velocity
from biddable.robots.duck.messages import Frame

# Two writers take turns in the state, so the other counts as driving between its turns.
YIELD_SECONDS = 0.5


class Writers:
    def __init__(self) -> None:
        # What we have sent, from the twist that the state last showed onwards.
        self._ours: deque[Velocity] = deque(maxlen=256)
        self._other_at = -math.inf
        self._other = ""

    def sending(self, twist: Velocity) -> None:
        self._ours.append(twist)

    def saw(self, frame: Frame, now: float) -> None:
        requested = Velocity(*(round(value, 6) for value in frame.move.requested))
        ours = self._ours.copy()
        if requested in ours:
            for _ in range(ours.index(requested)):
                self._ours.popleft()
        elif "deadman" in frame.move.limited_by:
            # The last twist stays in the state long after its writer has gone.
            return
        elif any(requested):
            self._other_at, self._other = now, "a gamepad or another program is driving it"
        elif frame.on_its_feet:
            self._other_at = now
            self._other = (
                "another writer cancelled the walk: a paired gamepad does so even when idle"
            )

    def other(self, now: float) -> str:
        """What another writer is doing, or an empty string."""
        return self._other if now - self._other_at < YIELD_SECONDS else ""
