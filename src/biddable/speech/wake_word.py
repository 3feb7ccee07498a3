"""Finds the robot's name in a transcript, by its sound."""

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from biddable.actions.plan import Language
from biddable.errors import BiddableError
from biddable.speech.sounds import joined, units

_SHORTEST_SOUND = 3
_LONGEST_UNITS = 12
_GREETING = re.compile(
    r"(?i)\W*(?:(?:hey|hi|hello|ok|okay|oh|um|uh|ねえ|ねぇ|ねー|おい|ヘイ|あの|えっと|嘿|喂|嗨|哎|你好)\W*)*"
)
_AFTER_NAME = re.compile(r"(?i)^(?:ちゃん|くん|君|さん|-chan\b)?[\s,.!?:;、。，！？…ー〜~-]*")


class Named(NamedTuple):
    before: str
    after: str

    @property
    def first(self) -> bool:
        """Nothing but a greeting came before the name."""
        return bool(_GREETING.fullmatch(self.before))


class WakeWord:
    def __init__(self, spellings: str) -> None:
        names = [name.strip() for name in re.split("[,、，]", spellings) if name.strip()]
        self.name = names[0] if names else ""
        self._sounds: set[str] = set()
        for name in names or [""]:
            name = unicodedata.normalize("NFKC", name)
            if len(joined(units(name, "zh"))) < _SHORTEST_SOUND:
                raise BiddableError(f"the wake word {name!r} is too short: use two syllables")
            self._sounds |= {joined(units(name, "zh")), joined(units(name, "ja"))}

    def find(self, text: str, language: Language) -> Named | None:
        """The text on each side of the first use of the name."""
        parts = units(text, language)
        for first, opening in enumerate(parts):
            # The shortest match, or モモ would swallow the お of おすわり.
            for last in range(first, min(len(parts), first + _LONGEST_UNITS)):
                if opening.sound and joined(parts[first : last + 1]) in self._sounds:
                    after = _AFTER_NAME.sub("", text[parts[last].end :])
                    again = self.find(after, language)
                    if again and not again.before:
                        after = again.after
                    return Named(text[: opening.start].rstrip(" ,、，"), after)
        return None

    def may_be_in(self, text: str, language: Language) -> bool:
        """Whether the text opens or closes with something like the name."""
        sound = joined(units(text, language))
        greeted = _GREETING.match(text)
        after_greeting = joined(units(text[greeted.end() if greeted else 0 :], language))
        return any(
            SequenceMatcher(None, name, part).ratio() >= 0.5
            for name in self._sounds
            for part in (sound[: len(name)], after_greeting[: len(name)], sound[-len(name) :])
        )
