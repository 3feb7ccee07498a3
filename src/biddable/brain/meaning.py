"""What an understanding tier makes of an utterance."""

from dataclasses import dataclass
from typing import Literal

from biddable.actions.catalogue import Call
from biddable.actions.plan import Language

Route = Literal["stop", "phrase", "similar", "model", "none"]
# Requests that the brain serves itself, or resolves from the conversation so far.
Intent = Literal[
    "time", "status", "abilities", "again", "other_way", "remember", "recall", "forget"
]


@dataclass(frozen=True)
class Meaning:
    route: Route
    language: Language
    calls: tuple[Call, ...] = ()
    # The whole utterance is a yes or a no.
    answer: bool | None = None
    intent: Intent | None = None
    # What to remember, recall or forget, in the person's own words.
    topic: str = ""
    # A known action that was asked for, but that is withheld or belongs to another robot.
    unable: str = ""
    # It negates, reports or only mentions an action, so no later tier may move on it.
    no_motion: bool = False
