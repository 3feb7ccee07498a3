"""Decides whether speech was meant for the robot. Whatever was not goes no further."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from biddable.actions.plan import Language
from biddable.speech import echo
from biddable.speech.echo import OwnVoice
from biddable.speech.hearing import Heard
from biddable.speech.lexicon import STOPS, Lexicon
from biddable.speech.wake_word import WakeWord

# The start of a sentence that was cut, or its remainder, may mean the opposite of the whole.
Extent = Literal["whole", "after own voice", "under own voice", "fragment"]


@dataclass(frozen=True)
class Occasion:
    """When a piece of speech was heard, on the monotonic clock."""

    began: float
    ended: float
    extent: Extent = "whole"


class Situation:
    """What the rest of the graph is doing. Any thread may read it."""

    def __init__(self) -> None:
        self.moving = False
        self.question_open = False
        # Of the last request that was judged.
        self.language: Language = "en"
        self.voice = OwnVoice()

    @property
    def asked_in(self) -> Language | None:
        return self.language if self.question_open else None


class Attention:
    def __init__(
        self, situation: Situation, lexicon: Lexicon, wake_word: WakeWord, *, required: bool
    ) -> None:
        self._situation, self._lexicon, self._wake_word = situation, lexicon, wake_word
        self._required = required
        # Speech that begins before this needs no name.
        self.awake_until = -math.inf

    def may_concern_us(self, heard: Heard, began: float) -> bool:
        """Whether a first, rough transcript deserves a second."""
        return (
            not self._required
            or heard.named
            or began < self.awake_until
            or self._situation.question_open
            or self._wake_word.may_be_in(heard.transcript, heard.language)
        )

    def is_persons_stop(self, heard: Heard, occasion: Occasion) -> bool:
        if heard.kind not in STOPS:
            return False
        said = self._situation.voice.during(occasion.began, occasion.ended)
        moving = self._situation.moving
        if not said:
            return True
        doubtful = heard.faint or (heard.by_sound and not moving)
        if doubtful and echo.resembles(heard.transcript, heard.language, said):
            return False
        is_stop = self._lexicon.stops_whatever_follows
        return not echo.explains_stop(heard.text, heard.language, said, is_stop, moving)

    def may_be_half_an_echo(self, heard: Heard, said: list[echo.Sentence]) -> bool:
        is_stop = self._lexicon.stops_whatever_follows
        return echo.begins_alike(heard.text, heard.language, said, is_stop)

    def is_called(self, heard: Heard, occasion: Occasion) -> bool:
        """Whether a person said the name. Over the robot's voice it may come anywhere."""
        said = self._situation.voice.during(occasion.began, occasion.ended)
        if not said:
            return heard.named
        find = self._wake_word.find
        if any(find(sentence.text, sentence.language) for sentence in said):
            return False
        return find(heard.transcript, heard.language) is not None

    def meant_for_us(self, heard: Heard, occasion: Occasion) -> Heard | None:
        """What to pass on, stops apart. Its text is empty for the name alone."""
        voice = self._situation.voice
        if said := voice.during(occasion.began, occasion.ended):
            return self._over_own_voice(heard, occasion, said)
        if occasion.extent not in ("whole", "after own voice"):
            return None
        if not heard.text:
            return heard if heard.named else None
        just_said = voice.during(occasion.began, occasion.ended, echo.LATE_ECHO)
        if echo.ends_like(heard.transcript, heard.language, just_said):
            return None
        if heard.kind == "yes" and voice.still_asking_at(occasion.began):
            return None
        if heard.named or (heard.kind in ("yes", "no") and self._situation.question_open):
            return heard
        if occasion.began < self.awake_until:
            return heard
        return None if self._required or occasion.extent != "whole" else heard

    def _over_own_voice(
        self, heard: Heard, occasion: Occasion, said: list[echo.Sentence]
    ) -> Heard | None:
        called = self.is_called(heard, occasion)
        if (
            called
            and heard.text
            and (named := self._wake_word.find(heard.transcript, heard.language))
        ):
            heard = replace(
                heard, text=named.after, gist=self._lexicon.gist(named.after, heard.language)
            )
        # Two voices mix in one transcript, so only a plain phrase, unlike the robot's, is taken.
        trusted = (
            occasion.extent == "whole"
            and heard.kind in ("phrase", "no")
            and heard.sure
            and not echo.resembles(heard.text, heard.language, said)
        )
        refusal = heard.kind == "no" and self._situation.question_open
        if trusted and (called or refusal or not self._required):
            return heard
        return Heard("", heard.language, named=True) if called else None
