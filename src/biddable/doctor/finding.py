"""What a check has to say."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

Level = Literal["ok", "warn", "fail"]
REINSTALL = "run scripts/setup in a clone, or install Biddable again"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    fix: str = ""


class Check(NamedTuple):
    subject: str
    examine: Callable[[], Iterable[Finding]]
    seconds: float = 60.0
    # The fix for when the check itself dies.
    advice: str = REINSTALL


def ok(subject: str, text: str) -> Finding:
    return Finding("ok", subject, text)


def warn(subject: str, cause: object, fix: str) -> Finding:
    """The graph would work, with something missing."""
    return Finding("warn", subject, str(cause), fix)


def fail(subject: str, cause: object, fix: str) -> Finding:
    return Finding("fail", subject, str(cause), fix)
