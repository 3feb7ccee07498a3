"""An utterance, and the two things that can come of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from biddable.actions.catalogue import Call
from biddable.actions.plan import Language, Outcome
from biddable.brain.meaning import Route
from biddable.brain.memory import MemoryChange

if TYPE_CHECKING:
    from biddable.brain.goals.errands import Brief

Ending = Outcome | Literal["answered"]
STOP = (Call("stop"),)


@dataclass(frozen=True)
class Heard:
    id: str
    text: str
    language: Language


@dataclass(frozen=True)
class Plan:
    """Something for the compiler. Every word about it comes from the verdict and the result."""

    route: Route
    calls: tuple[Call, ...]
    # A guess, rather than the person's own words.
    proposed: bool
    # To make once the compiler has allowed `calls`.
    change: MemoryChange | None = None


@dataclass(frozen=True)
class Answer:
    """Only words, or a goal."""

    route: Route
    text: str
    outcome: Ending = "answered"
    reason: str = ""
    # The text is made only of stock phrases.
    fixed: bool = True
    # Sentences that were streamed before `text`.
    streamed: str = ""
    # A goal to put to the compiler. `text` then only says what was understood.
    brief: "Brief | None" = None
