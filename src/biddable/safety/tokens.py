"""Tokens order requests against stops, across topics and hosts."""

from collections import deque

from biddable.actions.plan import MAX_TRANSIT, Origin, Token
from biddable.safety.rules import RefusalError


class Tokens:
    def __init__(self, boot: str, lifetime: float) -> None:
        self._boot = boot
        self._lifetime = lifetime
        self._stops = 0
        self._seen: set[str] = set()
        self._expiries: deque[tuple[float, str]] = deque()

    def current(self, now: float) -> Token:
        return Token(self._boot, self._stops, now)

    def supersede(self) -> None:
        self._stops += 1

    def is_current(self, token: Token) -> bool:
        return (token.boot, token.stops) == (self._boot, self._stops)

    def is_repeat(self, request_id: str, now: float) -> bool:
        """An id is remembered for as long as its token could still be accepted."""
        while self._expiries and self._expiries[0][0] < now:
            self._seen.remove(self._expiries.popleft()[1])
        if request_id in self._seen:
            return True
        self._seen.add(request_id)
        self._expiries.append((now + self._lifetime, request_id))
        return False

    def check(self, origin: Origin, now: float) -> None:
        if not self.is_current(origin.token):
            raise RefusalError("superseded", "it was begun before a stop, takeover or restart")
        if not 0 <= now - origin.token.time <= self._lifetime:
            raise RefusalError("expired", f"it was begun more than {self._lifetime:g} s ago")
        if not 0 <= now - origin.sent <= MAX_TRANSIT:
            raise RefusalError("expired", "it was held up on its way to the compiler")
