"""What the listening side needs to know about words. The caller supplies it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from biddable.actions.plan import Language

# A phrase asks for something known. A mention negates or only talks of an action.
Kind = Literal["stop", "emergency", "yes", "no", "phrase", "mention", "unknown"]
STOPS: tuple[Kind, ...] = ("stop", "emergency")


class Gist(NamedTuple):
    kind: Kind
    # Equal for two texts that ask for the same thing.
    what: object = None


@dataclass(frozen=True)
class Lexicon:
    """Both are called from several threads."""

    gist: Callable[[str, Language], Gist]
    # Whether the start of a sentence is a stop however it goes on. "Sit, no wait" is not.
    stops_whatever_follows: Callable[[str], bool]
