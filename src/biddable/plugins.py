"""Finds what other packages offer. Nothing is imported until a setting names it."""

from importlib.metadata import entry_points
from typing import Any, Literal

from biddable.errors import BiddableError

Group = Literal["robots", "tools", "detectors"]


def offered(group: Group) -> list[str]:
    return sorted(entry_points(group=f"biddable.{group}").names)


def load_plugin(group: Group, name: str) -> Any:
    found = entry_points(group=f"biddable.{group}", name=name)
    if not found:
        installed = ", ".join(offered(group)) or "none"
        raise BiddableError(f"no package offers {name!r} in biddable.{group}: found {installed}")
    try:
        return found[name].load()
    except Exception as error:
        raise BiddableError(f"cannot load {name!r} from biddable.{group}: {error!r}") from error
