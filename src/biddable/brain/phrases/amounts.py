"""Joins digits, number words and units into amounts."""

import re
from collections.abc import Iterator, Sequence

from biddable.brain.phrases.pieces import UNITS, Amount, Clause, Piece, with_amount
from biddable.brain.phrases.text import Gap, Text

# The pieces that start at each position, each with its end.
Lattice = Sequence[list[tuple[int, Piece]]]

_DIGITS = re.compile(r"(-?[0-9]*\.?[0-9]+)(?:/([1-9][0-9]*))?")
_MOST_WORDS = 10


def add_amounts(text: Text, lattice: Lattice) -> None:
    for start in range(len(text.symbols)):
        if not text.gaps[start]:
            continue
        found = []
        for end, number in _numbers(text, lattice, start):
            found.append((end, Piece("parts", part=Clause(amount=Amount(number)))))
            found += [(to, Piece("parts", part=part)) for to, part in _units(lattice, end, number)]
        lattice[start].extend(found)


def _units(lattice: Lattice, start: int, number: float) -> Iterator[tuple[int, Clause]]:
    for end, unit in _named(lattice, start, "units"):
        yield end, with_amount(Clause(), number, unit)
        if UNITS[unit][0] != "times":
            for to in _ends(lattice, end, "and_half"):
                yield to, with_amount(Clause(), number + 0.5, unit)


def _numbers(text: Text, lattice: Lattice, start: int) -> Iterator[tuple[int, float]]:
    for end, number in (*_in_digits(text, start), *_in_words(text, lattice, start, ())):
        yield end, number
        if number >= 1:
            for to in _ends(lattice, end, "and_half"):
                yield to, number + 0.5


def _in_digits(text: Text, start: int) -> Iterator[tuple[int, float]]:
    end = start + 1
    while not text.gaps[end]:
        end += 1
    if match := _DIGITS.fullmatch("".join(symbol[0] for symbol in text.symbols[start:end])):
        yield end, float(match[1]) / float(match[2] or 1)


def _in_words(
    text: Text, lattice: Lattice, start: int, words: tuple[str, ...]
) -> Iterator[tuple[int, float]]:
    if len(words) >= _MOST_WORDS or (words and text.gaps[start] >= Gap.PAUSE):
        return
    for end, word in _named(lattice, start, "numbers"):
        longer = (*words, word)
        if (value := _value(longer)) is not None:
            yield end, value
        if value is not None or word == "point":
            yield from _in_words(text, lattice, end, longer)


def _value(words: tuple[str, ...]) -> float | None:
    """The number that words make, each given as its digits, or None if they make none."""
    if "point" in words:
        point = words.index("point")
        whole, decimals = _value(words[:point] or ("0",)), words[point + 1 :]
        if whole is None or not decimals or any(len(word) > 1 for word in decimals):
            return None
        return whole + float("0." + "".join(decimals))
    values = [float(word) for word in words]
    if len(values) == 1:
        return values[0]
    if min(values) < 1:
        return None
    if values[0] < 10 and 20 <= values[1] < 100:
        values.insert(1, 100)  # "one eighty"
    total, room = 0.0, float("inf")
    while values:
        term = values.pop(0)
        if term < 10 and values and values[0] in (10, 100, 1000):
            term *= values.pop(0)
        if term >= room:
            return None
        total += term
        room = next((place for place in (1000, 100, 10) if term % place == 0), 0)
    return total


def _named(lattice: Lattice, start: int, kind: str) -> list[tuple[int, str]]:
    return [(end, piece.name) for end, piece in lattice[start] if piece.kind == kind]


def _ends(lattice: Lattice, start: int, kind: str) -> list[int]:
    return [end for end, _ in _named(lattice, start, kind)]
