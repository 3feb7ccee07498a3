"""Reads a ROS parameter file into one flat set of settings, and writes one."""

import itertools
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from biddable.errors import BiddableError

MAX_BYTES = 1_000_000
SECTION = "ros__parameters"
# Written by `biddable setup`, and optional in other files.
VERSION_KEY, VERSION = "format_version", 1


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
        _check_version(section.pop(VERSION_KEY, VERSION), path)
        if nodes is None or _applies(where, namespace, nodes, path):
            settings.update(section)
    return settings


def write_parameter_file(path: Path, settings: Mapping[str, object]) -> Path | None:
    """Replaces the file whole or not at all. Returns where a different earlier one is kept."""
    document = {"/**": {SECTION: {VERSION_KEY: VERSION, **settings}}}
    text = yaml.safe_dump(document, allow_unicode=True, sort_keys=False)
    content = f"# Any launch argument may go here. `biddable setup` keeps them.\n{text}".encode()
    path, backup = path.resolve(), None
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
            if path.read_bytes() != content:
                names = (path.with_name(f"{path.name}.{n}.bak") for n in itertools.count(1))
                backup = next(name for name in names if not name.exists())
                shutil.copy2(path, backup)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise BiddableError(f"cannot write {path}: {error.strerror}") from None
    return backup


def _check_version(version: object, path: Path) -> None:
    if str(version) != str(VERSION):
        raise BiddableError(
            f"{path} has {VERSION_KEY} {version!r}, and this Biddable reads {VERSION}: "
            "upgrade it if a newer one wrote the file"
        )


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
