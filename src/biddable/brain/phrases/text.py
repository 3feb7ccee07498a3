"""An utterance as the grammar sees it: symbols, and the kind of gap before each."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Gap(IntEnum):
    """Each kind of gap also counts as all the kinds before it."""

    NONE = 0
    WORD = 1
    PAUSE = 2
    QUESTION = 3


class Text(NamedTuple):
    # For each position, the characters that it may stand for, with the written one first.
    symbols: Sequence[str]
    # One more than there are symbols: the last is the gap at the end.
    gaps: Sequence[Gap]
    # Any number of its characters may be misspelt, so it must be one order and nothing else.
    by_sound_alone: bool = False

    @property
    def written(self) -> str:
        return "".join(symbol[0] for symbol in self.symbols)


# Signs that change the sense. They stay in the text, where an unknown one prevents a match.
_SIGNS = "°%+*=<>×/&#$@±≠−❌🚫⛔🙅✖❎"
_NUMERIC_MARK = re.compile(r"(?<![a-z.])\.(?=\d)|(?<![\da-z])-(?=\.?\d)")


def split(folded: str) -> Text:
    """Split text that `words.fold` has folded."""
    marks = {match.start() for match in _NUMERIC_MARK.finditer(folded)}
    symbols: list[str] = []
    gaps: list[Gap] = []
    gap, previous = Gap.PAUSE, ""
    for index, char in enumerate(folded):
        if char.isalnum() or char in _SIGNS or index in marks:
            script = _script(char)
            if script != previous or not script:
                gap = max(gap, Gap.WORD)
            elif gap == Gap.WORD and script == "wide":
                gap = Gap.PAUSE  # Japanese and Chinese use a space as a comma.
            symbols.append(char)
            gaps.append(max(gap, Gap.WORD) if script == "wide" else gap)
            gap, previous = Gap.NONE, script
        elif char == "?":
            gap = Gap.QUESTION
        elif char in ' \t-_"“”「」『』' or unicodedata.combining(char):
            gap = max(gap, Gap.WORD)
        else:
            gap = max(gap, Gap.PAUSE)
    return Text(symbols, [*gaps, max(gap, Gap.PAUSE)])


def _script(char: str) -> str:
    if char.isdigit() or char in "./-":
        return "digit"
    if not char.isalpha():
        return ""
    return "latin" if char < "\u0250" else "wide"
