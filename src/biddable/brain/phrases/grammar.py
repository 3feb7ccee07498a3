"""One language's phrase files, ready to match."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from hassil import TextChunk

from biddable.brain.phrases.amounts import Lattice, add_amounts
from biddable.brain.phrases.automaton import Automaton
from biddable.brain.phrases.files import PhraseFile
from biddable.brain.phrases.pieces import Piece
from biddable.brain.phrases.readings import HAN, Homophones, Likeness, in_kana, standard_script
from biddable.brain.phrases.text import Text, split


def normalised(text: str, file: PhraseFile) -> str:
    """The form that a file's regular expressions see: folded, with ASCII punctuation."""
    text = re.sub(r"(?<=\d) ?½", ".5", text).replace("º", "°")
    text = standard_script(text, file.language).replace("⁄", "/")
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    if file.language != "zh":  # There it joins a list, and a "not" covers the whole list.
        text = text.replace("、", ",")
    return " ".join(re.sub(r"[;:…—\n]| - |\.{2,}", ",", text).replace("。", ".").split())


class Grammar:
    """`files` starts with the shipped one. `names` are what the robot is called."""

    def __init__(self, files: Sequence[PhraseFile], names: Iterable[str]) -> None:
        self.files = files
        self.shipped = files[0]
        templates = [template for file in files for template in file.templates]
        for name in names:
            if called := split(standard_script(name, self.shipped.language)).written:
                templates.append((TextChunk(called), Piece("asides")))
        rules = {name: rule for file in files for name, rule in file.rules.items()}
        self._automaton = Automaton(templates, rules)

    def finds(self, section: str, text: str) -> bool:
        return any(file.finds(section, text) for file in self.files)

    def rewritten(self, section: str, text: str) -> str:
        for file in self.files:
            for pattern, replacement in file.rewrites[section]:
                text = pattern.sub(replacement, text)
        return text

    def as_written(self, text: str) -> Text:
        return split(self.rewritten("rewrites", text))

    def by_sound(self, text: str, spoken: bool) -> Iterable[Text]:
        """Other spellings of the same sounds. Recognisers and input methods both confuse them."""
        respelt = self.rewritten("sounds_like", text)
        if respelt != text:
            yield self.as_written(respelt)
        symbols, gaps, _ = self.as_written(respelt)
        if not HAN.search(respelt) or len(symbols) < 2:
            return
        # A short word has many homophones that are everyday words themselves.
        short = len(symbols) == 2
        if self.shipped.language == "ja" and not short:
            # Whoever types 更新して means it. Some word of an order must be there as written.
            if spoken or self.finds("action_words", respelt):
                yield self.as_written(in_kana(respelt))
        elif self.shipped.language == "zh":
            by_tone = short or (len(symbols) == 3 and not spoken)
            yield Text(self._alike(symbols, "tone" if by_tone else "syllable"), gaps)
            if spoken and not short:
                yield Text(self._alike(symbols, "accent"), gaps, by_sound_alone=True)

    def _alike(self, symbols: Sequence[str], likeness: Likeness) -> list[str]:
        written = "".join(symbols)
        patterns = (file.patterns.get("never_by_sound") for file in self.files)
        fixed = {found.start() for each in patterns if each for found in each.finditer(written)}
        return [
            char if index in fixed else self._homophones.of(char, likeness)
            for index, char in enumerate(symbols)
        ]

    def lattice(self, text: Text, borrowed: "Grammar | None" = None) -> Lattice:
        """Every piece in the text. Words in Latin letters may come from a `borrowed` grammar."""
        lattice: list[list[tuple[int, Piece]]] = [[] for _ in text.gaps]
        for start, symbol in enumerate(text.symbols):
            if text.gaps[start]:
                found = list(self._automaton.matches(text, start))
                if borrowed and symbol.isascii():
                    found += borrowed._automaton.matches(text, start)
                plausible = (
                    (end, piece)
                    for end, piece, respelt in found
                    if _is_plausible(piece, end - start, respelt, text.by_sound_alone)
                )
                lattice[start] = list(dict.fromkeys(plausible))
        add_amounts(text, lattice)
        return lattice

    @cached_property
    def _homophones(self) -> Homophones:
        alphabet = {char for file in self.files for char in file.alphabet}
        return Homophones(char for char in alphabet if not self.finds("never_by_sound", char))


def _is_plausible(piece: Piece, length: int, respelt: int, by_sound_alone: bool) -> bool:
    """Only the words of an order may be misspelt, and as a rule only up to half of each."""
    if piece.kind in ("actions", "parts"):
        return 2 * respelt <= length or (by_sound_alone and length > 1)
    if piece.kind in ("units", "numbers", "and_half"):
        return piece.kind == "units" or not respelt
    return not respelt and not by_sound_alone
