"""Reads phrase files, the shipped ones and users' own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, get_args

import yaml
from hassil import Expression, Group, ListReference, RuleReference, TextChunk, parse_sentence
from hassil.parser import ParseError

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import LANGUAGES, Language
from biddable.brain.meaning import Intent
from biddable.brain.phrases.pieces import UNITS, Clause, Piece, choices, part_named
from biddable.brain.phrases.readings import standard_script
from biddable.brain.phrases.sentences import LINKS
from biddable.errors import BiddableError
from biddable.paths import config_dir

VERSION = "1"
LARGEST_FILE = 1_000_000
DEEPEST_TEMPLATE = 60
_LISTS = ("openings", "closings", "asides", "and_half")
_TABLES = ("actions", "remarks", "parts", "intents", "links", "numbers", "units")
_PATTERNS = ("never", "doubts", "idioms", "action_words", "never_by_sound")
_REWRITES = ("rewrites", "sounds_like", "heard_as")
_OTHERS = ("rules", "spellings", "memory", "before_verb")


@dataclass
class PhraseFile:
    language: Language
    templates: list[tuple[Expression, Piece]] = field(default_factory=list)
    rules: dict[str, Expression] = field(default_factory=dict)
    # Every character of its templates.
    alphabet: set[str] = field(default_factory=set)
    before_verb: list[str] = field(default_factory=list)
    # Regular expressions, by section.
    patterns: dict[str, re.Pattern[str]] = field(default_factory=dict)
    rewrites: dict[str, list[tuple[re.Pattern[str], str]]] = field(default_factory=dict)
    memory: list[tuple[Intent, re.Pattern[str]]] = field(default_factory=list)

    @property
    def calls(self) -> list[Call]:
        """Every action that it names, with the arguments that it gives."""
        keys = {piece.name for _, piece in self.templates if piece.kind in ("actions", "remarks")}
        options = (option for key in sorted(keys) for option in choices(key))
        return [Call(name, option.args) for option in options for name in option.action.split("/")]

    def finds(self, section: str, text: str) -> bool:
        return section in self.patterns and bool(self.patterns[section].search(text))


@cache
def shipped(language: Language) -> PhraseFile:
    return _read(config_dir() / "phrases" / f"{language}.yaml", own=False)


def users_file(path: Path, catalogue: Catalogue) -> PhraseFile:
    """A user's file. It may name the actions of either robot, so that one file serves both."""
    file = _read(path, own=True)
    elsewhere = {call.action for call in shipped("en").calls}
    for call in file.calls:
        if action := catalogue.actions.get(call.action):
            problem = action.argument_problem(call.args)
        else:
            problem = "" if call.action in elsewhere else f"no action is called {call.action!r}"
        if problem:
            raise BiddableError(f"cannot use the phrase file {path}: {problem}")
    return file


def _read(path: Path, own: bool) -> PhraseFile:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE} bytes")
        # The base loader keeps every word a string, even "no" and "on".
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        return _parse(yaml.load(path.read_text(encoding="utf-8-sig"), loader), own)
    except (OSError, ValueError, yaml.YAMLError, re.error, IndexError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else " ".join(str(error).split())
        raise BiddableError(f"cannot use the phrase file {path}: {cause}") from error


def _parse(document: object, own: bool) -> PhraseFile:
    sections = _table(document, "the file")
    if sections.pop("version", VERSION) != VERSION:
        raise ValueError(f"this release reads version {VERSION} only")
    named = str(sections.pop("language", "")).strip().lower()
    language = next((known for known in LANGUAGES if known == named), None)
    if language is None:
        raise ValueError(f"it needs `language:` with one of {', '.join(LANGUAGES)}")
    if unknown := sections.keys() - {*_LISTS, *_TABLES, *_PATTERNS, *_REWRITES, *_OTHERS}:
        raise ValueError(f"there is no section {min(unknown)!r}; phrases go under `actions:`")

    def entries(section: str) -> Iterator[tuple[str, list[str]]]:
        for key, value in _table(sections.get(section) or {}, section).items():
            yield key, _lines(value, f"{section}: {key}")

    file = PhraseFile(language, before_verb=_lines(sections.get("before_verb", ""), "before_verb"))
    spelled = {key: "|".join([key, *" ".join(ways).split()]) for key, ways in entries("spellings")}
    words = "|".join(map(re.escape, sorted(spelled, key=len, reverse=True)))
    spellable = re.compile(rf"<[^>]*>|{words or '(?!)'}")

    def parsed(line: str) -> Expression:
        template = spellable.sub(
            lambda at: f"({spelled[at[0]]})" if at[0] in spelled else at[0], line
        )
        template = standard_script(template, language)
        if own:  # People punctuate their phrases without meaning to demand a pause.
            template = re.sub("[,?]", " ", template)
        file.alphabet.update(template)
        return _template(template, line)

    for name, lines in entries("rules"):
        file.rules[standard_script(name, language)] = parsed(f"({'|'.join(lines)})")
    for section in _LISTS:
        lines = _lines(sections.get(section, ""), section)
        file.templates += [(parsed(line), Piece(section)) for line in lines]
    for section in _TABLES:
        for key, lines in entries(section):
            piece = _piece(section, key)._replace(own=own)
            file.templates += [(parsed(line), piece) for line in lines]
    if own and (taken := file.rules.keys() & shipped(language).rules.keys()):
        raise ValueError(f"the shipped phrases have a rule <{min(taken)}>: choose another name")
    rules, sound = {**(shipped(language).rules if own else {}), **file.rules}, set[str]()
    for expression in (*file.rules.values(), *(template for template, _ in file.templates)):
        _check(expression, rules, sound, 0)

    for section in _PATTERNS:
        if lines := _lines(sections.get(section, ""), section):
            file.patterns[section] = re.compile("|".join(lines))
    file.rewrites = {section: _rewrites(sections, section) for section in _REWRITES}
    for key, lines in entries("memory"):
        intent: Any = _one_of(key, ("remember", "recall", "forget"))
        file.memory += [(intent, re.compile(line, re.IGNORECASE)) for line in lines]
    return file


def _table(value: object, where: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"{where} must hold `name: value` entries")
    return {key.strip().lower(): item for key, item in value.items()}


def _lines(value: object, where: str) -> list[str]:
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise ValueError(f"{where} must be lines of text; put quotes around one with [ or :")
    return [line.strip() for line in lines if line.strip() and not line.startswith("# ")]


def _rewrites(sections: dict[str, object], name: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (line.partition(" =>") for line in _lines(sections.get(name, ""), name))
    rewrites = [(re.compile(old), new.strip(" ").replace("_", " ")) for old, _, new in pairs]
    for pattern, replacement in rewrites:
        pattern.sub(replacement, "")  # Raises now if the replacement is faulty.
    return rewrites


def _piece(section: str, key: str) -> Piece:
    if section == "links":
        return Piece(_one_of(key, LINKS))
    if section == "intents":
        return Piece(section, _one_of(key, get_args(Intent)))
    if section == "units":
        return Piece(section, _one_of(key, tuple(UNITS)))
    try:
        if section == "parts":
            return Piece(section, part=part_named(key))
        if section == "numbers":
            return Piece(section, key if key == "point" else f"{float(key):g}")
        actions, _, beside = map(str.strip, key.partition("<"))
        choices(actions)
    except ValueError as error:
        raise ValueError(f"{key!r} cannot be a key of `{section}:`") from error
    # The space keeps an action's name apart from the verbs of the same spelling.
    return Piece(section, actions, Clause(f" {actions}", beside=tuple(beside.split())))


def _one_of(key: str, allowed: tuple[str, ...]) -> str:
    if key not in allowed:
        raise ValueError(f"{key!r} is not one of {', '.join(allowed)}")
    return key


def _template(template: str, line: str) -> Expression:
    if any(template.count(left) != template.count(right) for left, right in ("()", "[]", "<>")):
        raise ValueError(f"the brackets in {line!r} do not pair up")
    # Other punctuation never reaches the grammar, so a phrase must not wait for it.
    template = re.sub(r"[!。、~-]|\.(?!\d)", " ", template)
    try:
        return parse_sentence(template).expression
    except (ParseError, AssertionError) as error:
        raise ValueError(f"{line!r} is not a valid template") from error


def _check(
    expression: Expression, rules: Mapping[str, Expression], sound: set[str], depth: int
) -> None:
    """Raise unless it uses only rules that exist and that come to an end. `sound` ones do."""
    if isinstance(expression, TextChunk):
        return
    if depth > DEEPEST_TEMPLATE:
        raise ValueError("a rule uses itself, or a template is nested too deeply")
    if isinstance(expression, ListReference):
        raise ValueError(f"{{{expression.list_name}}} is not needed: amounts are read anyway")
    if isinstance(expression, Group):
        for item in expression.items:
            _check(item, rules, sound, depth + 1)
    elif isinstance(expression, RuleReference) and expression.rule_name not in sound:
        if expression.rule_name not in rules:
            raise ValueError(f"there is no rule <{expression.rule_name}>")
        _check(rules[expression.rule_name], rules, sound, depth + 1)
        sound.add(expression.rule_name)
