"""Reads a goal's file: its contract, what would prove it, and perhaps a script."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn
from unicodedata import normalize

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from biddable.actions.catalogue import Catalogue
from biddable.actions.contract import Budget, Contract
from biddable.actions.plan import Language
from biddable.brain.goals.report import Proof
from biddable.errors import BiddableError
from biddable.paths import config_dir

LARGEST_FILE = 20_000
LONGEST_TITLE = 300
DEEPEST = 8

Where = tuple[str | int, ...]


def _lower(value: object) -> object:
    return normalize("NFKC", value).strip().lower() if isinstance(value, str) else value


def _step(value: object) -> object:
    """A tool with no arguments may be written as its bare name."""
    if isinstance(value, dict):
        return {name: arguments or {} for name, arguments in value.items()}
    return {_lower(value): {}} if isinstance(value, str) else value


Name = Annotated[str, BeforeValidator(_lower), Field(max_length=60)]
Names = Annotated[list[Name], BeforeValidator(lambda value: value or [])]
Title = Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
Step = Annotated[
    dict[str, dict[str, Any]], BeforeValidator(_step), Field(min_length=1, max_length=1)
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Needs(Strict):
    """What a goal asks of the body, in kilograms, metres and seconds."""

    arms: bool = False
    flight: bool = False
    payload: float = Field(0, ge=0)
    speed: float = Field(0, ge=0)
    step_height: float = Field(0, ge=0)


class _Budget(Strict):
    steps: int = Field(ge=0, le=100_000)
    seconds: float = Field(gt=0)
    metres: float = Field(ge=0)
    model_calls: int = Field(ge=0, le=100_000)


class Spec(Strict):
    version: Literal["1"] = "1"
    goal: Annotated[
        dict[Language, Title],
        BeforeValidator(lambda value: {"en": value} if isinstance(value, str) else value),
        Field(min_length=1),
    ]
    target: Name = ""
    success: Annotated[Proof, BeforeValidator(_lower)]
    needs: Needs = Needs()
    allow: Names
    allow_if_able: Names = []
    ask: Names = []
    budget: _Budget
    script: list[Step] = Field([], max_length=100)


@dataclass(frozen=True)
class Goal:
    spec: Spec
    file: str
    lines: Mapping[Where, int]
    shipped: bool = False

    def changed(self, **fields: object) -> "Goal":
        return replace(self, spec=self.spec.model_copy(update=fields))

    def aimed_at(self, target: str) -> "Goal":
        return self.changed(target=target) if target else self

    def title(self, language: Language) -> str:
        return self.spec.goal.get(language) or next(iter(self.spec.goal.values()))

    def lacking(self, catalogue: Catalogue) -> list[tuple[Where, str]]:
        """Each action that it needs and this robot cannot have: where it is named, and why not."""
        return [
            ((key, index), problem)
            for key, names in (("allow", self.spec.allow), ("ask", self.spec.ask))
            for index, name in enumerate(names)
            if (problem := catalogue.allow_list_problem(name))
        ]

    def contract(self, catalogue: Catalogue) -> Contract:
        spec = self.spec
        able = [name for name in spec.allow_if_able if not catalogue.allow_list_problem(name)]
        return Contract((*spec.allow, *able), tuple(spec.ask), Budget(**spec.budget.model_dump()))

    def reject(self, where: Where, cause: str) -> NoReturn:
        _reject(self.file, self.lines, where, cause)


@cache
def shipped_goal(name: str) -> Goal:
    path = config_dir() / "goals" / f"{name}.yaml"
    return replace(parse_goal(read_source(path), str(path)), shipped=True)


def read_source(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BiddableError(f"{path}:1: a goal's file has at most {LARGEST_FILE} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BiddableError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BiddableError(f"{path}:{line}: it is not UTF-8 text") from None


def parse_goal(source: str, file: str) -> Goal:
    """Raises BiddableError with the file, the line and the cause."""
    lines: dict[Where, int] = {(): 1}
    if len(source) > LARGEST_FILE:
        _reject(file, lines, (), f"a goal's file has at most {LARGEST_FILE} bytes")
    try:
        root = yaml.compose(source, yaml.BaseLoader)
        document = _plain(root, (), lines, set()) if root else {}
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise BiddableError(f"{file}:{mark.line + 1 if mark else 1}: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        line = source[: error.position].count("\n") + 1
        raise BiddableError(f"{file}:{line}: {error.reason}") from None
    except RecursionError:
        _reject(file, lines, (), "it is nested too deeply")
    try:
        return Goal(Spec.model_validate(document), file, lines)
    except ValidationError as error:
        _reject(file, lines, *first_problem(error))


def first_problem(error: ValidationError) -> tuple[Where, str]:
    """A misspelt key comes before the missing one that it was meant to be."""
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    causes = {
        "extra_forbidden": "there is no such key",
        "missing": "it is missing",
        "model_type": "it must hold `name: value` entries",
    }
    return problem["loc"], causes.get(problem["type"], problem["msg"])


def _reject(file: str, lines: Mapping[Where, int], where: Where, cause: str) -> NoReturn:
    known = next(where[:n] for n in range(len(where), -1, -1) if where[:n] in lines)
    name = ".".join(str(part)[:40] for part in where if isinstance(part, str))
    raise BiddableError(f"{file}:{lines[known]}: {name}{': ' if name else ''}{cause}") from None


def _plain(node: yaml.Node, where: Where, lines: dict[Where, int], met: set[int]) -> object:
    """Strings, lists and dictionaries with lower-case keys. Each one's line goes into `lines`."""

    def refuse(cause: str, at: yaml.Node) -> NoReturn:
        raise yaml.MarkedYAMLError(problem=cause, problem_mark=at.start_mark)

    lines.setdefault(where, node.start_mark.line + 1)
    if id(node) in met or len(where) > DEEPEST:
        refuse("it is repeated by an alias, or nested too deeply", node)
    met.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*where, at), lines, met) for at, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    table = {}
    for key_node, value in node.value:
        if not isinstance(key_node, yaml.ScalarNode):
            refuse("a key must be a plain word", key_node)
        key = str(_lower(key_node.value))
        if key in table:
            refuse(f"{key[:40]} is given twice", key_node)
        lines[(*where, key)] = key_node.start_mark.line + 1
        table[key] = _plain(value, (*where, key), lines, met)
    return table
