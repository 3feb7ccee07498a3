"""Cuts a reply into the pieces that are spoken one at a time."""

import re
import textwrap
import unicodedata

MAX_REPLY_CHARACTERS = 2000
# Both are about ten seconds of speech.
MAX_LETTERS, MAX_CJK_CHARACTERS = 160, 45

_LINK = re.compile(r"https?://[!-~]+")
_CJK = re.compile("[ぁ-鿿]")
_MARKUP = re.compile(r"[*_`#|<>~\\]")
# A full stop needs a space after it and no title or initial before it: "0.5 m", "Dr. J. Doe".
_SENTENCE_END = re.compile(
    r"(?<=[。！？])(?![。！？」』”）])|(?<=[!?])\s|\n"
    r"|(?<=\.)(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St)\.)(?<!\bMrs\.)(?<!\.[a-z]\.)\s"
)
_CLAUSE_END = re.compile(r"(?<=[，、；：])|(?<=[,;:]\s)")
_SPOKEN_SYMBOLS = "°℃℉"


def sentences(text: str) -> list[str]:
    """Markup, links and emoji are left out, and so is a piece with nothing to pronounce."""
    text = _MARKUP.sub(" ", _LINK.sub(" ", text[:MAX_REPLY_CHARACTERS]))
    pieces = [
        " ".join(piece.split())
        for sentence in _SENTENCE_END.split("".join(map(_readable, text)))
        for piece in _shortened(sentence)
    ]
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


def _readable(character: str) -> str:
    category = unicodedata.category(character)
    silent = category[0] == "C" or category == "So" or character == "\N{VARIATION SELECTOR-16}"
    return " " if silent and character not in f"\n{_SPOKEN_SYMBOLS}" else character


def _shortened(sentence: str) -> list[str]:
    """Breaks between clauses if it can, and otherwise between words."""
    limit = MAX_CJK_CHARACTERS if _CJK.search(sentence) else MAX_LETTERS
    pieces = [""]
    for clause in _CLAUSE_END.split(sentence):
        if len(pieces[-1]) + len(clause) <= limit:
            pieces[-1] += clause
        else:
            pieces += [f"{line} " for line in textwrap.wrap(clause, limit)]
    return pieces
