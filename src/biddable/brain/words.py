"""Stop words, yes and no, and an utterance's language. Every input imports this: keep it light."""

import re
import unicodedata
from functools import cache

import yaml

from biddable.actions.plan import Language
from biddable.paths import config_dir

_HIRAGANA_FOR_KATAKANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KANA = re.compile("[ぁ-ゖ]")
_HAN = re.compile("[㐀-鿿]")
_APOSTROPHES = re.compile("['’‘`ʼ]")
_BREAKS = re.compile(r"[\W_]+")
_DRAWN_OUT_KANA = re.compile(r"(?<=[ぁ-鿿])(?:[ー〜~ぁぃぅぇぉ]+|っ+(?!\w))")
_DRAWN_OUT_LETTER = re.compile(r"([a-z])\1{2,}")
_REPEATED = re.compile(r"(.{2,16}?)(?: ?\1)+")
_STOP_SIGNS = frozenset("🛑✋⏹")
# Answers are a few words. The bound also keeps their patterns from backtracking for long.
_LONGEST_ANSWER = 48


def fold(text: str) -> str:
    """Lower case, normal width and hiragana, without apostrophes or invisible characters."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_HIRAGANA_FOR_KATAKANA)
    if not text.isprintable():
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return _APOSTROPHES.sub("", text)


def is_stop(text: str) -> bool:
    """Whether a stop word occurs anywhere, but for corrections and the likes of "bus stop"."""
    if is_emergency(text) or not _STOP_SIGNS.isdisjoint(text):
        return True
    return any(_stops(_orders(form)) for form in _forms(text))


def has_stop_word(text: str) -> bool:
    """Like `is_stop`, but true of a correction or a "careful" too. Not understood, they stop."""
    return any(
        _has_stop_word(" ".join(filter(None, clauses)))
        or any(_is_bare("doubtful_stop", clause) for clause in clauses)
        for clauses in map(_orders, _forms(text))
    )


def is_prohibition(text: str) -> bool:
    """Whether it forbids something, like "don't!" or 座らないで. That stops a robot at work."""
    clauses = (clause for form in _forms(text) for clause in _clauses(form))
    return any(map(_pattern("prohibition").search, clauses))


def is_emergency(text: str) -> bool:
    """Whether it asks for the stop that latches."""
    return bool(_pattern("emergency").search(_plain(text)))


def answer_in(text: str) -> bool | None:
    """True or False if the whole utterance is a yes or a no. A doubtful "yes?" is neither."""
    plain = _plain(text)
    if len(plain) > _LONGEST_ANSWER:
        return None
    if _pattern("whole_no").fullmatch(plain):
        return False
    if _pattern("whole_yes").fullmatch(plain) and "?" not in fold(text):
        return True
    return None


def language_of(text: str, hint: Language | None = None) -> Language:
    """The language, by script. `hint` settles words like 停止, which two languages share."""
    plain = _plain(text)
    if _KANA.search(plain):
        return "ja"
    han = "".join(_HAN.findall(plain))
    if not han:
        return "en" if hint is None or re.search("[a-z]", plain) else hint
    if not _fits(han, "shift_jis"):
        return "zh"
    if not _fits(han, "gb2312") and not _fits(han, "big5"):
        return "ja"
    if hint in ("ja", "zh"):
        return hint
    short = len(plain) <= _LONGEST_ANSWER
    return "ja" if short and _pattern("japanese_in_kanji").fullmatch(plain) else "zh"


def _fits(han: str, national_charset: str) -> bool:
    return b"?" not in han.encode(national_charset, errors="replace")


def _plain(text: str) -> str:
    """Folded words with single spaces between them, also where the script changes."""
    text = re.sub(r"(?<=[a-z])(?=[^\0-\x7f])|(?<=[^\0-\x7f])(?=[a-z])", " ", fold(text))
    return _BREAKS.sub(" ", text).strip()


def _forms(text: str) -> set[str]:
    """The folded text, and the same with drawn-out sounds cut short: "hooold", やーめーてっ."""
    folded = fold(text)
    clipped = _DRAWN_OUT_KANA.sub("", folded)
    return {folded, *(_DRAWN_OUT_LETTER.sub(kept, clipped) for kept in (r"\1", r"\1\1"))}


def _stops(clauses: list[str]) -> bool:
    whole = " ".join(filter(None, clauses))
    return (
        _has_stop_word(_pattern("correction").sub(" ", whole))
        or _is_bare("whole_stop", whole)
        or any(_is_bare("clause_stop", clause) for clause in clauses)
    )


def _is_bare(name: str, words: str) -> bool:
    once = _REPEATED.sub(r"\1", words)
    return len(once) <= _LONGEST_ANSWER and bool(_pattern(name).fullmatch(once))


def _orders(text: str) -> list[str]:
    """The plain clauses, less the phrases in which a stop word is no order.

    Each clause is taken alone, since "don't! stop!" is not "don't stop".
    """
    return [" ".join(_pattern("not_stop").sub(" _ ", clause).split()) for clause in _clauses(text)]


def _clauses(text: str) -> list[str]:
    return [_plain(clause) for clause in re.split(r"[,.!?;:、。…—\n]+| - ", fold(text))]


def _has_stop_word(orders: str) -> bool:
    # A recogniser may put a space inside a Japanese or Chinese word.
    unspaced = re.sub(r"(?<=[^\0-\x7f]) (?=[^\0-\x7f])", "", orders)
    return any(_pattern("any_stop").search(form) for form in {orders, unspaced})


@cache
def _lists() -> dict[str, str]:
    source = (config_dir() / "phrases" / "words.yaml").read_text(encoding="utf-8-sig")
    entries = yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {name: f"(?:{'|'.join(lines.splitlines())})" for name, lines in entries.items()}


def _padded(*lists: str) -> str:
    """A pattern for a few words of these lists, with nothing but padding around them."""
    word = "(?:" + "|".join(f"{{{name}}}" for name in lists) + ")"
    return "(?:{before_stop} ?){{0,6}}" + word + "(?: ?(?:" + word + "|{after_stop})){{0,8}}"


_COMPOUNDS = {
    "clause_stop": _padded("stop_clause"),
    "doubtful_stop": _padded("stop_unless_understood"),
    "whole_stop": _padded("stop_clause", "stop_unless_understood", "stop_alone"),
    "any_stop": "{stop}|{wait}",
    "correction": (
        r"(?<=\S) ?(?:{correction_before} ?{wait} ?(?:{correction_after} ?)*"
        r"|{wait} ?(?:{correction_after} ?)+)(?={order})"
    ),
    "whole_yes": "(?:{courtesy} ?)*{yes}(?: ?(?:{yes}|{courtesy}))*",
    "whole_no": "(?:{courtesy} ?)*{no}(?: ?(?:{no}|{courtesy}))*",
}


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_COMPOUNDS.get(name, f"{{{name}}}").format_map(_lists()))
