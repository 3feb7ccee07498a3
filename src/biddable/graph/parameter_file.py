"""Reads a ROS parameter file into one flat set of settings."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from biddable.errors import BiddableError

MAX_BYTES = 1_000_000
SECTION = "ros__parameters"


def read_parameter_file(
    file: str, namespace: str = "/", nodes: Collection[str] | None = None
) -> dict[str, object]:
    """The sections for `nodes` in `namespace`, or all of them. A flat file is one section.

    Setting names are unique across nodes, so the nodes' own names only choose sections.
    """
    path = Path(file).expanduser()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BiddableError(f"{path} is over {MAX_BYTES} bytes")
        document = yaml.safe_load(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise BiddableError(f"cannot read the parameter file {path}: {error}") from None
    if not isinstance(document, dict | None):
        raise BiddableError(f"{path} must hold names and values")

    settings: dict[str, object] = {}
    # A named node's section overrides a wildcard's.
    for where, section in sorted(_sections(document or {}, ""), key=lambda s: "*" not in s[0]):
        if nodes is None or _applies(where, namespace, nodes, path):
            settings.update(section)
    return settings


def _sections(mapping: dict[object, object], where: str) -> Iterator[tuple[str, dict[str, object]]]:
    values = {}
    for key, value in mapping.items():
        name = str(key).strip().lower()
        if isinstance(value, dict):
            inner = where if name == SECTION else f"{where}/{str(key).strip('/')}"
            yield from _sections(value, inner)
        elif value is not None:
            values[name] = value
    if values:
        yield where or "/**", values


def _applies(where: str, namespace: str, nodes: Collection[str], path: Path) -> bool:
    place, _, node = where.rpartition("/")
    if not any(fnmatchcase(name, node.lower()) for name in nodes):
        raise BiddableError(f"{path} has a section for {where}, which is not one of our nodes")
    # A section with no namespace serves any, so that a limit is never silently dropped.
    return not place or fnmatchcase(namespace.rstrip("/"), place.replace("/**", "*"))
