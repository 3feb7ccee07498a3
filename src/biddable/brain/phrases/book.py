"""Decides what an utterance means from stop words and phrases alone."""

import random
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import LANGUAGES, Language
from biddable.brain.meaning import Intent, Meaning
from biddable.brain.phrases.files import shipped, users_file
from biddable.brain.phrases.grammar import Grammar, normalised
from biddable.brain.phrases.sentences import Reading, read
from biddable.brain.phrases.text import Text
from biddable.brain.words import answer_in, fold, has_stop_word, is_stop, language_of

# Longer text is still checked for stop words, but no phrase matches it.
LONGEST_UTTERANCE = 400


class Phrasebook:
    """The phrases of all three languages, for one robot.

    `extra_files` are users' own phrase files, and `names` are what they call the robot.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        extra_files: Iterable[str | Path] = (),
        names: Iterable[str] = (),
    ) -> None:
        self._catalogue = catalogue
        self._names = tuple(name for name in names if name.strip())
        files = [shipped(language) for language in LANGUAGES]
        files += [users_file(Path(path).expanduser(), catalogue) for path in extra_files]
        self._grammars = {
            language: Grammar([file for file in files if file.language == language], self._names)
            for language in LANGUAGES
        }
        for order in ("could you do a bow, please", "少し前に進んで", "请向前走一米"):
            self.match(order)  # Builds each automaton's first and largest states.

    def load_readings(self) -> None:
        """Load now the dictionaries that unmatched Japanese or Chinese would load later."""
        for text in ("今日の天気", "今天的天气"):
            self.match(text)

    def match(self, text: str, spoken: bool = False, hint: Language | None = None) -> Meaning:
        """`spoken` marks text from a recogniser. `hint` is the language that was last used."""
        text = text.encode(errors="replace").decode()  # Native libraries refuse lone surrogates.
        language = language_of(text, hint)
        if is_stop(text):
            return Meaning("stop", language, (Call("stop"),))
        if (answer := answer_in(text)) is not None:
            return Meaning("phrase", language, answer=answer)
        short = len(text) <= LONGEST_UTTERANCE
        if short and (meaning := self._understand(text, language, spoken)):
            return meaning
        if has_stop_word(text):
            return Meaning("stop", language, (Call("stop"),))
        return Meaning("none", language, no_motion=not short or self._only_mentions(text, language))

    def _understand(self, text: str, language: Language, spoken: bool) -> Meaning | None:
        grammar = self._grammars[language]
        plain = normalised(text, grammar.shipped)
        if spoken:
            plain = grammar.rewritten("heard_as", plain)
        if grammar.finds("never", plain):
            return None
        if reading := self._read(grammar, grammar.as_written(plain)):
            return self._meaning(reading, language)
        if meaning := self._about_memory(text, language) or self._in_other_han(text, language):
            return meaning
        if not grammar.finds("idioms", plain):
            for respelt in grammar.by_sound(plain, spoken):
                reading = self._read(grammar, respelt)
                if reading and not (respelt.by_sound_alone and len(reading.orders) > 1):
                    return self._meaning(reading, language)
        return None

    def _in_other_han(self, text: str, language: Language) -> Meaning | None:
        """Text without kana may be Chinese that looks Japanese, or the reverse."""
        if language == "en" or re.search("[ぁ-ゖ]", fold(text)):
            return None
        other: Language = "zh" if language == "ja" else "ja"
        grammar = self._grammars[other]
        plain = normalised(text, grammar.shipped)
        if grammar.finds("never", plain):
            return None
        reading = self._read(grammar, grammar.as_written(plain))
        return self._meaning(reading, other) if reading else None

    def _read(self, grammar: Grammar, text: Text) -> Reading | None:
        english = self._grammars["en"]
        lattice = grammar.lattice(text, None if grammar is english else english)
        return read(text, lattice, grammar.shipped.before_verb, self._catalogue)

    def _meaning(self, reading: Reading, language: Language) -> Meaning:
        if reading.intent:
            return Meaning("phrase", language, intent=cast(Intent, reading.intent))
        if unable := [order.action for order in reading.orders if not order.able]:
            return Meaning("phrase", language, unable=unable[0])
        picked = {o.action: random.choice(o.action.split("/")) for o in reading.orders}
        calls = tuple(Call(picked[order.action], dict(order.args)) for order in reading.orders)
        if any(call.action == "stop" for call in calls):
            return Meaning("stop", language, (Call("stop"),))
        return Meaning("phrase", language, calls)

    def _about_memory(self, text: str, language: Language) -> Meaning | None:
        said = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
        for name in self._names:
            said = re.sub(rf"(?i)^(?:hey |ok )?{re.escape(name)}[ ,、!]+", "", said)
        for file in self._grammars[language].files:
            for intent, pattern in file.memory:
                if match := pattern.fullmatch(said.rstrip(" .!。")):
                    topic = (match.groupdict().get("topic") or "").strip(" ,、:?")
                    return Meaning("phrase", language, intent=intent, topic=topic)
        return None

    def _only_mentions(self, text: str, language: Language) -> bool:
        grammar = self._grammars[language]
        plain = normalised(text, grammar.shipped)
        if grammar.finds("never", plain) or grammar.finds("idioms", plain):
            return True
        return grammar.finds("doubts", plain) and grammar.finds("action_words", plain)
