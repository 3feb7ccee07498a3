"""A manner of speech, read from a file."""

from pathlib import Path
from string import Formatter
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from biddable.actions.plan import Language
from biddable.errors import BiddableError
from biddable.paths import config_dir

# Questions, refusals and failures are not among them: those are always said plainly.
OwnLine = Literal["accepted", "done", "not_understood", "remembered"]


class Persona(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # A file that names no version is version 1.
    version: Literal[1] = 1
    manner: str = Field("You are friendly and plain-spoken.", max_length=2000)
    lines: dict[Language, dict[OwnLine, str]] = {}


def shipped_personas() -> dict[str, Path]:
    return {path.stem: path for path in sorted((config_dir() / "personas").glob("*.yaml"))}


def load_persona(name: str) -> Persona:
    """`name` is plain, a shipped persona or a file."""
    if name.lower() in ("", "plain"):
        return Persona()
    shipped = shipped_personas()
    path = shipped.get(name.lower(), Path(name).expanduser())
    if not path.is_file():
        raise BiddableError(
            f"unknown persona {name!r}: choose from plain, {', '.join(shipped)}, or give a file"
        )
    try:
        persona = Persona.model_validate(yaml.safe_load(path.read_text(encoding="utf-8-sig")))
        for lines in persona.lines.values():
            for key, text in lines.items():
                _check_blanks(key, text)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "top level"
        raise BiddableError(f"bad persona {path}: {place}: {problem['msg']}") from None
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise BiddableError(f"bad persona {path}: {error}") from None
    return persona


def _check_blanks(key: str, text: str) -> None:
    for _, blank, form, conversion in Formatter().parse(text):
        if blank is not None and ((key, blank) != ("accepted", "plan") or form or conversion):
            raise ValueError(f"the line {key!r} cannot use {{{blank}}}")
