"""Recognises a shipped goal, and what an order asks of the body, in a person's own words."""

import re
from functools import cache
from typing import Any, NamedTuple

import yaml

from biddable.actions.plan import LANGUAGES, Language
from biddable.brain.goals.files import Needs
from biddable.brain.phrases.readings import standard_script
from biddable.brain.words import fold
from biddable.paths import config_dir

SEE, OPEN = "see", "open"
# Metres, for a usual stair.
RISER = 0.18
_NUMBER = r"(?<![\d.])(\d{1,6}(?:\.\d{1,6})?) ?"
_KILOGRAMS = re.compile(rf"{_NUMBER}(?:kg|kilo(?!met)|きろ(?!め)|公斤|千克)")
_METRES_A_SECOND = re.compile(
    rf"{_NUMBER}(?:m/s|met(?:re|er)s? (?:a|per) second)|(?:秒速|每秒){_NUMBER}"
)
_KILOMETRES_AN_HOUR = re.compile(rf"{_NUMBER}(?:km/h|kph)|(?:時速|时速){_NUMBER}")


class Order(NamedTuple):
    # A shipped goal's name, SEE or OPEN.
    name: str
    target: str = ""


@cache
def goal_words(language: Language) -> dict[str, Any]:
    source = (config_dir() / "goals" / "words" / f"{language}.yaml").read_text("utf-8-sig")
    return dict(yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def plain(text: str, language: Language) -> str:
    gap = " " if language == "en" else ""
    return gap.join(re.findall(r"\w+", standard_script(text, language)))


def find_order(text: str, language: Language, names: tuple[str, ...] = ()) -> Order | None:
    """The whole text must be the order, so one that is negated or only mentioned is none."""
    # Text in kanji alone may be either Japanese or Chinese.
    for each in dict.fromkeys((language, *(LANGUAGES[1:] if language != "en" else ()))):
        said = plain(text, each)
        for name in filter(None, (plain(name, each) for name in names)):
            said = re.sub(rf"^(?:hey |ok )?{re.escape(name)} ?", "", said)
        for name, pattern in _patterns(each):
            if match := pattern.fullmatch(said):
                words, found = goal_words(each), match.groupdict()
                parts = (_canonical(found.get(key), words[f"{key}s"]) for key in ("colour", "kind"))
                return Order(name, " ".join(filter(None, parts)))
    return None


def needs_in(text: str, language: Language) -> Needs:
    patterns, said = goal_words(language)["needs"], plain(text, language)

    def mentions(need: str) -> bool:
        return bool(re.search(patterns[need], said))

    def most(pattern: re.Pattern[str]) -> float:
        amounts = (float(match[match.lastindex or 0]) for match in pattern.finditer(fold(text)))
        return max(amounts, default=0.0)

    return Needs(
        arms=mentions("arms"),
        flight=mentions("flight"),
        step_height=RISER if mentions("stairs") else 0,
        payload=most(_KILOGRAMS),
        speed=max(most(_METRES_A_SECOND), most(_KILOMETRES_AN_HOUR) / 3.6),
    )


@cache
def _patterns(language: Language) -> list[tuple[str, re.Pattern[str]]]:
    words = goal_words(language)
    target = words["target"]
    for key in ("colour", "kind"):
        choices = "|".join(pattern for pattern, _ in words[f"{key}s"].values())
        target = target.replace(f"{{{key}}}", f"(?P<{key}>{choices})")
    return [
        (name, re.compile(f"{words['before']}(?:{order}){words['after']}"))
        for name, lines in words["orders"].items()
        for order in lines.replace("{target}", target).splitlines()
    ]


def _canonical(said: str | None, names: dict[str, list[str]]) -> str:
    return next((name for name, (way, _) in names.items() if said and re.fullmatch(way, said)), "")
