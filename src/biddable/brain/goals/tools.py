"""The tools that a pilot calls, whether it is a script or a model. Plug-ins add more."""

import math
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from biddable.actions.catalogue import Call
from biddable.brain.goals import skills
from biddable.brain.goals.body import Body
from biddable.brain.goals.files import Name, Strict
from biddable.brain.goals.report import Report
from biddable.errors import BiddableError
from biddable.plugins import load_plugin

FINISH = "finish"


class NoArguments(Strict):
    pass


@dataclass(frozen=True)
class Tool:
    name: str
    summary: str
    # Takes the body and an instance of `arguments`.
    run: Callable[[Body, Any], Awaitable[Report]]
    # Its fields are text, numbers, booleans or lists of them.
    arguments: type[BaseModel] = NoArguments


class _Target(Strict):
    target: Name = Field(min_length=1, description="In English, such as `ball` or `red box`.")


class _Approach(_Target):
    action: Name = Field(description="`kick`, or the name of an action that takes no amount.")


class _Exploring(Strict):
    target: Name = Field("", description="What ends the search. Empty: just report.")
    viewpoints: int = Field(skills.MOST_VIEWPOINTS, ge=1, le=20, description="From 1 to 20.")


class _Act(Strict):
    action: Name
    amounts: list[float] = Field(
        [], description="In metres or degrees. Forward and left are positive."
    )


async def _see(body: Body, _: NoArguments) -> Report:
    return (await body.look()).report()


async def _look_around(body: Body, _: NoArguments) -> Report:
    views = await skills.look_around(body)
    pictures = tuple(view.picture.jpeg for view in views)
    return Report("surveyed", things=body.things_seen, pictures=pictures)


async def _act(body: Body, given: _Act) -> Report:
    action = body.catalogue.actions.get(given.action)
    declared = action.arguments if action else ()
    if len(given.amounts) > len(declared):
        return Report("not_done", text=f"{given.action} takes {len(declared)} amounts")
    args = {
        each.name: math.radians(amount) if each.unit == "rad" else amount
        for each, amount in zip(declared, given.amounts, strict=False)
    }
    return Report("acted" if await body.move(Call(given.action, args)) else "not_done")


BUILT_IN = (
    Tool("see", "Take a picture, without moving.", _see),
    Tool("look_around", "Turn once round, taking pictures.", _look_around),
    Tool(
        "search_scan",
        "Turn on the spot until the target is in view.",
        lambda body, given: skills.search_scan(body, given.target),
        _Target,
    ),
    Tool(
        "go_to",
        "Walk to the target round any obstacles, searching for it first if need be.",
        lambda body, given: skills.go_to(body, given.target),
        _Target,
    ),
    Tool(
        "approach_and",
        "As go_to, and then do an action there. A kick is lined up, and checked by eye.",
        lambda body, given: skills.approach_and(body, given.target, given.action),
        _Approach,
    ),
    Tool(
        "explore",
        "Walk slowly from one open place to the next, and look round at each.",
        lambda body, given: skills.explore(body, given.target, given.viewpoints),
        _Exploring,
    ),
    Tool("act", "Do one of the listed actions.", _act, _Act),
)


def load_tools(plugins: Iterable[str]) -> dict[str, Tool]:
    tools = {tool.name: tool for tool in BUILT_IN}
    for name in dict.fromkeys(plugins):
        tool = load_plugin("tools", name)
        if not isinstance(tool, Tool):
            raise BiddableError(f"the tool plug-in {name!r} is not a Tool")
        if tool.name in (*tools, FINISH):
            raise BiddableError(f"the plug-in {name!r} may not replace the tool {tool.name}")
        tools[tool.name] = tool
    return tools
