"""The last few exchanges, for "again", "the other way" and the model."""

import time
from dataclasses import dataclass, replace

from biddable.actions.catalogue import Call

LONGEST = 8
# Seconds after which "again" no longer means an exchange.
STALE_AFTER = 300.0
_OPPOSITE_WORDS = {"left": "right", "right": "left", "up": "down", "down": "up"}
_DIRECTED = ("distance", "angle", "roll", "pitch", "yaw")


@dataclass(frozen=True)
class Exchange:
    id: str
    said: str
    calls: tuple[Call, ...] = ()
    # The calls were a guess, and stay one when they are repeated.
    proposed: bool = False
    reply: str = ""
    # The reply answered a question, so that "again" asks to hear it again.
    answered: bool = False
    at: float = 0.0


class History:
    """Written by one thread. Any thread may read."""

    def __init__(self) -> None:
        self._exchanges: tuple[Exchange, ...] = ()

    @property
    def recent(self) -> tuple[Exchange, ...]:
        oldest = time.monotonic() - STALE_AFTER
        return tuple(exchange for exchange in self._exchanges if exchange.at >= oldest)

    def add(self, exchange: Exchange) -> None:
        """It replaces an earlier one with the same id."""
        kept = tuple(past for past in self._exchanges if not past.id or past.id != exchange.id)
        # Dropping half at once keeps a model's prompt cache valid in between.
        if len(kept) >= LONGEST:
            kept = kept[LONGEST // 2 :]
        self._exchanges = (*kept, replace(exchange, at=time.monotonic()))

    def conclude(self, exchange_id: str, reply: str) -> None:
        self._exchanges = tuple(
            replace(exchange, reply=reply) if exchange.id == exchange_id else exchange
            for exchange in self._exchanges
        )


def opposite(calls: tuple[Call, ...]) -> tuple[Call, ...]:
    """The plan's one directed move, reversed. Empty if it has none, or several different ones."""
    reversed_calls = tuple(filter(None, map(_reverse, calls)))
    return reversed_calls if all(call == reversed_calls[0] for call in reversed_calls) else ()


def _reverse(call: Call) -> Call | None:
    verb, _, side = call.action.rpartition("_")
    if verb in ("look", "kick") and side in _OPPOSITE_WORDS:
        return Call(f"{verb}_{_OPPOSITE_WORDS[side]}")
    flipped = {name: -value for name, value in call.args.items() if name in _DIRECTED and value}
    return Call(call.action, {**call.args, **flipped}) if flipped else None
