"""A rough spelling by sound, in which モモ, 默默 and "Momo" are alike."""

import re
import unicodedata
from typing import NamedTuple

from pypinyin import lazy_pinyin

from biddable.actions.plan import Language

_HAN = "㐀-鿿"
_KANA = "ぁ-ゖァ-ヺ"
_UNIT = re.compile(rf"[{_KANA}][ぁぃぅぇぉゃゅょァィゥェォャュョー]*|[{_HAN}]|[^\W_{_HAN}{_KANA}]+")
_ALIKE = [
    (r"i(?=y[aueo])", ""),
    (r"c(?!h)k?|q(?=u)", "k"),
    ("l", "r"),
    (r"(?:ey|ie|ee|y)$", "i"),
    (r"(?<=o)[uwh]$|(?<=a)h$", ""),
    (r"(.)\1+", r"\1"),
]


class Unit(NamedTuple):
    """A word, or one character of Japanese or Chinese."""

    start: int
    end: int
    sound: str


def units(text: str, language: Language) -> list[Unit]:
    """Japanese kanji stand for themselves, since their reading depends on the word."""
    return [Unit(*found.span(), _sound(found[0], language)) for found in _UNIT.finditer(text)]


def sound_of(text: str, language: Language) -> str:
    if language == "ja" and re.search(f"[{_HAN}]", text):
        import pyopenjtalk

        text = str(pyopenjtalk.g2p(text[:400], kana=True, use_vanilla=True))
    return joined(units(text, language))


def joined(some: list[Unit]) -> str:
    return re.sub(r"(.)\1+", r"\1", "".join(unit.sound for unit in some))


def _sound(unit: str, language: Language) -> str:
    if re.match(f"[{_HAN}]", unit):
        sound = unit if language == "ja" else lazy_pinyin(unit)[0]
    elif re.match(f"[{_KANA}]", unit):
        # Unicode names each kana by its sound: KATAKANA LETTER MO.
        kana = [char for char in unit if char not in "ーっッ"]
        sound = "".join(unicodedata.name(char).split()[-1] for char in kana).lower()
    else:
        letters = unicodedata.normalize("NFKD", unit).casefold()
        sound = "".join(char for char in letters if not unicodedata.combining(char))
    for pattern, replacement in _ALIKE:
        sound = re.sub(pattern, replacement, sound)
    return sound
