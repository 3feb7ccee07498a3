"""Scripts and sounds: the different spellings that one utterance can have."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, get_args

from biddable.actions.plan import Language
from biddable.brain.words import fold

HAN = re.compile("[㐀-鿿]")
# The same syllable and tone, the same syllable, or the same in the many accents that merge
# zh, ch, sh with z, c, s, and -ing, -eng with -in, -en.
Likeness = Literal["tone", "syllable", "accent"]


def standard_script(text: str, language: Language) -> str:
    """Folded text, in simplified characters if it is Chinese."""
    folded = fold(text)
    return _simplifier()(folded).replace("著", "着") if language == "zh" else folded


def in_kana(japanese: str) -> str:
    """The text with each word that has kanji spelt as it is read. Numbers stay as they are."""
    import pyopenjtalk  # Its dictionary takes a second to load, and most orders never need it.

    def spelt(run: re.Match[str]) -> str:
        words = pyopenjtalk.run_frontend(run[0], use_vanilla=True)
        return "".join(
            word["read"]
            if HAN.search(word["string"]) and word["pos_group1"] != "数"
            else word["string"]
            for word in words
        )

    return fold(re.sub("[ぁ-ゖー]*[㐀-鿿][ぁ-ゖー㐀-鿿]*", spelt, japanese))


class Homophones:
    """For a Chinese character, those of an alphabet that sound the same."""

    def __init__(self, alphabet: Iterable[str]) -> None:
        self._alike: defaultdict[tuple[Likeness, str], str] = defaultdict(str)
        for char in sorted(filter(HAN.match, alphabet)):
            for likeness in get_args(Likeness):
                self._alike[likeness, _sound(char, likeness)] += char

    def of(self, char: str, likeness: Likeness) -> str:
        """The character itself, and then the others."""
        if not HAN.match(char):
            return char
        return char + self._alike.get((likeness, _sound(char, likeness)), "").replace(char, "")


def _sound(char: str, likeness: Likeness) -> str:
    sound = _pinyin(char) if likeness == "tone" else _pinyin(char)[:-1]
    return re.sub("(?<=[zcs])h|(?<=[ie]n)g", "", sound) if likeness == "accent" else sound


@cache
def _pinyin(char: str) -> str:
    """The syllable, and then one digit for the tone."""
    from pypinyin import Style, lazy_pinyin  # Loaded on first use, like the Japanese dictionary.

    return str(lazy_pinyin(char, Style.TONE3, neutral_tone_with_five=True)[0])


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
