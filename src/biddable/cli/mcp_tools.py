"""The MCP server's tools. Every request is a proposal, and none of them confirms or resets."""

import asyncio
import base64
import json
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from mcp import types
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from biddable import msg, srv
from biddable.actions.catalogue import Action, Call, Catalogue
from biddable.brain.goals.files import LONGEST_TITLE
from biddable.brain.memory import LONGEST_TEXT
from biddable.cli.status import status_of
from biddable.errors import BiddableError
from biddable.nodes import topics
from biddable.nodes.client import BRAIN, Client
from biddable.nodes.exchange import Exchange

POLL_SECONDS = 0.02
# Calls under way at once. More are refused, except for stop.
MOST_CALLS = 8
WHO_CONFIRMS = "only a person can say yes: in `biddable chat`, on the web page or by voice"
_ASKS = {
    "routine": "A person must confirm it, unless the owner set trust.",
    "consequential": "A person must confirm it.",
    "high": "It is refused unless the owner allowed high risk, and a person must then confirm it.",
}


class _Nothing(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class _Goal(_Nothing):
    text: str = Field(min_length=1, max_length=LONGEST_TITLE, description="Such as `explore`.")


class _Note(_Nothing):
    text: str = Field(min_length=1, max_length=LONGEST_TEXT)


class _Topic(_Nothing):
    text: str = Field("", max_length=LONGEST_TEXT, description="The topic. Empty: the newest.")


class _Tool(NamedTuple):
    summary: str
    arguments: type[BaseModel]
    run: Callable[[Any], Awaitable[types.CallToolResult]]
    read_only: bool = False


class RobotTools:
    def __init__(self, client: Client, catalogue: Catalogue) -> None:
        self._client = client
        self._under_way = 0

        def errand(kind: str) -> Callable[[Any], Awaitable[types.CallToolResult]]:
            return partial(self._errand, kind)

        goal = "Pursue a goal, such as `go to the red box`. A person must confirm its limits."
        self._tools = {
            **{action.name: self._motion(action) for action in catalogue.motions},
            "stop": _Tool("Halt the robot at once. It always works.", _Nothing, self._stop),
            "status": _Tool("The robot's measured state.", _Nothing, self._status, True),
            "camera": _Tool("A new picture from its camera.", _Nothing, self._camera, True),
            "see": _Tool("What it sees, in words.", _Nothing, errand(msg.Errand.SEE), True),
            "goal": _Tool(goal, _Goal, errand(msg.Errand.GOAL)),
            "recall": _Tool("Read its memories.", _Topic, errand(msg.Errand.RECALL), True),
            "remember": _Tool(
                f"Store a memory. {_ASKS['routine']}", _Note, errand(msg.Errand.REMEMBER)
            ),
            "forget": _Tool(
                f"Erase a memory. {_ASKS['routine']}", _Topic, errand(msg.Errand.FORGET)
            ),
        }
        self.described = [
            types.Tool(
                name=name,
                description=tool.summary,
                input_schema=tool.arguments.model_json_schema(),
                annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
            )
            for name, tool in self._tools.items()
        ]

    async def call(self, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        if name == "stop":
            return await self._stop(None)
        self._under_way += 1
        try:
            if name not in self._tools:
                raise BiddableError(f"there is no tool {name[:40]!r}")
            if self._under_way > MOST_CALLS:
                raise BiddableError(f"{MOST_CALLS} calls are under way: wait for one to end")
            tool = self._tools[name]
            return await tool.run(tool.arguments.model_validate(arguments))
        except asyncio.CancelledError:
            # The caller has given up, so what it asked for must not go on or start later.
            if not self._tools[name].read_only:
                self._client.stop(everyone=False)
            raise
        except ValidationError as error:
            problem = error.errors()[0]
            reason = f"{'.'.join(map(str, problem['loc']))[:40]}: {problem['msg']}"
            return _result({"outcome": "refused", "reason": reason}, failed=True)
        except BiddableError as error:
            return _result({"outcome": "refused", "reason": str(error)}, failed=True)
        finally:
            self._under_way -= 1

    def _motion(self, action: Action) -> _Tool:
        fields: dict[str, Any] = {
            each.name: (
                float,
                Field(
                    each.default,
                    ge=each.low,
                    le=each.high,
                    description=f"{each.summary} ({each.unit or 'a whole number'})",
                ),
            )
            for each in action.arguments
        }

        async def propose(given: BaseModel) -> types.CallToolResult:
            call = Call(action.name, given.model_dump())
            return await self._follow(self._client.request([call], proposed=True))

        arguments = create_model(action.name, __base__=_Nothing, **fields)
        return _Tool(f"{action.summary} {_ASKS.get(action.risk, '')}", arguments, propose)

    async def _stop(self, _: object) -> types.CallToolResult:
        return await self._follow(self._client.stop(everyone=False), wanted="stopped")

    async def _status(self, _: object) -> types.CallToolResult:
        return _result(status_of(self._client))

    async def _camera(self, _: object) -> types.CallToolResult:
        request = srv.Snapshot.Request()
        shot = await asyncio.to_thread(
            self._client.call, srv.Snapshot, topics.SNAPSHOT_SERVICE, request
        )
        if not shot.success:
            raise BiddableError(shot.error)
        data = base64.b64encode(bytes(shot.image.data)).decode()
        return types.CallToolResult(content=[types.ImageContent(data=data, mime_type="image/jpeg")])

    async def _errand(self, kind: str, given: BaseModel) -> types.CallToolResult:
        origin = self._client.input.begin()
        await asyncio.to_thread(self._client.connect, BRAIN)
        text = str(getattr(given, "text", "")).encode(errors="replace").decode()
        return await self._follow(self._client.errand(kind, text, origin=origin))

    async def _follow(self, exchange: Exchange, wanted: str = "done") -> types.CallToolResult:
        while not self._client.has_ended(exchange):
            await asyncio.sleep(POLL_SECONDS)
        report = exchange.as_json()
        if exchange.rule == "no_answer":
            report["reason"] = f"{exchange.reason}: {WHO_CONFIRMS}"
        return _result(report, failed=exchange.outcome not in (wanted, "answered"))


def _result(report: dict[str, Any], *, failed: bool = False) -> types.CallToolResult:
    text = types.TextContent(text=json.dumps(report, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=report, is_error=failed)
