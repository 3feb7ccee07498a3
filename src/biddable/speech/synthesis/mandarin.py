"""How Chinese text is pronounced."""

import re
import warnings

import cn2an
import rjieba
from pinyin_to_ipa import pinyin_to_ipa
from pypinyin import Style, lazy_pinyin

_PUNCTUATION = str.maketrans("，、。！？：；", ",,.!?:;")
_SYLLABLE = re.compile(r"[a-zê]+[1-5]")
# Kokoro was trained with arrows for tones, and with one letter for each of these sounds.
_KOKORO_SPELLING = {
    **{"˧˩˧": "↓", "˧˥": "↗", "˥˩": "↘", "˥": "→"},
    **{
        "ʈʂ": "ꭧ",
        "tɕ": "ʨ",
        "ts": "ʦ",
        "ɻ̩": "ɨ",
        "ɹ̩": "ɨ",
        "\N{COMBINING INVERTED BREVE BELOW}": "",
    },
}


def pinyin_words(text: str) -> list[list[str]]:
    """Each word's syllables, with tone numbers. What is not Chinese stays as it is."""
    with warnings.catch_warnings():
        # It warns of a number too long to name, and leaves its digits.
        warnings.simplefilter("ignore")
        text = cn2an.transform(text, "an2cn")
    text = re.sub("[0-9]", lambda digit: "零一二三四五六七八九"[int(digit[0])], text)
    return [
        lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True, tone_sandhi=True)
        for word in rjieba.cut(text.translate(_PUNCTUATION))
        if word.strip()
    ]


def kokoro_phonemes(text: str) -> str:
    words = " ".join("".join(map(_phonemes, word)) for word in pinyin_words(text))
    for ipa, spelling in _KOKORO_SPELLING.items():
        words = words.replace(ipa, spelling)
    return re.sub(r" (?=[,.!?:;])", "", words)


def _phonemes(syllable: str) -> str:
    if _SYLLABLE.fullmatch(syllable):
        try:
            return "".join(pinyin_to_ipa(syllable)[0])
        except ValueError:  # A rare interjection, which its letters render well enough.
            pass
    return syllable.lower().replace("g", "ɡ").rstrip("12345")
