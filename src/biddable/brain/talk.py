"""Turns a model's stream of talk into whole sentences that are safe to say."""

import re
from collections.abc import Callable
from functools import cache

from pydantic_core import from_json

from biddable.actions.plan import LANGUAGES
from biddable.brain.wording import reply_file
from biddable.brain.words import fold

MOST_SENTENCES = 4
LONGEST_SENTENCE = 300
_SENTENCE = re.compile(r".*?(?:[。！？]+[」”]?(?=[^。！？」”])|[.!?]+[\"”']?(?=\s)|\n)", re.DOTALL)


def claims_motion(sentence: str) -> bool:
    return bool(_claims().search(fold(sentence)))


class Talk:
    """Passes each sentence to `say`, until one claims a motion or there have been enough."""

    def __init__(self, say: Callable[[str], None], *, in_json: bool) -> None:
        self.sentences: list[str] = []
        self.claimed = False
        self._say = say
        self._in_json = in_json
        self._received = ""
        self._used = 0

    def add(self, piece: str) -> None:
        self._received += piece
        text = self._text()
        while match := _SENTENCE.match(text, self._used):
            self._used = match.end()
            self._offer(match.group())

    def finish(self) -> None:
        self._offer(self._text()[self._used :])

    def _text(self) -> str:
        if not self._in_json:
            return self._received
        try:
            return str(from_json(self._received, allow_partial="trailing-strings")["say"])
        except (ValueError, KeyError, TypeError):
            return ""

    def _offer(self, sentence: str) -> None:
        # Terminal escapes and other control characters go no further.
        sentence = "".join(filter(str.isprintable, " ".join(sentence.split())))[:LONGEST_SENTENCE]
        self.claimed = self.claimed or claims_motion(sentence)
        if not self.claimed and len(self.sentences) < MOST_SENTENCES and re.search(r"\w", sentence):
            self.sentences.append(sentence)
            self._say(sentence)


@cache
def _claims() -> re.Pattern[str]:
    """For every language at once, since a model may answer in the wrong one."""
    files = map(reply_file, LANGUAGES)
    patterns = (
        claim.replace("{moves}", words["moves"].replace("| ", "|"))
        for words in files
        for claim in words["claims"]
    )
    return re.compile("|".join(patterns))
