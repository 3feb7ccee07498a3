"""Lets a goal, which runs on the brain's worker, reach the graph."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from biddable import srv
from biddable.actions.contract import Notice
from biddable.actions.plan import Request, Token
from biddable.brain.reporter import Reply
from biddable.camera.lens import Lens
from biddable.camera.mount import Mount
from biddable.errors import BiddableError
from biddable.nodes import convert, topics
from biddable.nodes.graph_node import GraphNode
from biddable.nodes.human_input import HumanInput

if TYPE_CHECKING:
    from biddable.vision.picture import Picture

# Seconds for a service to be discovered, and then to answer.
FIND_SECONDS = 3.0
ANSWER_SECONDS = 8.0


class GoalPort:
    def __init__(
        self,
        node: GraphNode,
        presence: HumanInput,
        request: Callable[[Request], None],
        reply: Callable[[Reply], None],
    ) -> None:
        self.pilot = presence.name
        self._node = node
        self._presence = presence
        self._request = request
        self._reply = reply
        self._notices = node.create_client(srv.GoalNotice, topics.GOAL_NOTICE_SERVICE)
        self._snapshots = node.create_client(srv.Snapshot, topics.SNAPSHOT_SERVICE)

    def token(self) -> Token:
        return convert.token_from(self._presence.gate.token)

    def request(self, request: Request) -> None:
        self._node.call_soon(partial(self._request, request))

    def reply(self, reply: Reply) -> None:
        self._node.call_soon(partial(self._reply, reply))

    async def notice(self, goal: str, notice: Notice) -> bool:
        request = srv.GoalNotice.Request(goal=goal, notice=notice)
        return bool((await self._call(self._notices, request, "the compiler")).accepted)

    async def picture(self) -> "Picture":
        from biddable.vision.picture import Picture

        shot = await self._call(self._snapshots, srv.Snapshot.Request(), "camera_node")
        if not shot.success:
            raise BiddableError(shot.error)
        info, at, turn = shot.info, shot.pose.position, shot.pose.orientation
        fx, _, cx, _, fy, cy, *_ = map(float, info.k)
        lens = Lens(info.width, info.height, fx, fy, cx, cy, tuple(info.d), info.distortion_model)
        mount = Mount((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w))
        return Picture(bytes(shot.image.data), lens if fx else None, mount if shot.placed else None)

    async def _call(self, service: Any, request: Any, server: str) -> Any:
        if not await asyncio.to_thread(service.wait_for_service, FIND_SECONDS):
            raise BiddableError(f"{server} is not running")
        answer: Future[Any] = Future()

        def deliver(call: Any) -> None:
            if answer.set_running_or_notify_cancel():
                answer.set_result(call.result())

        self._node.call_soon(lambda: service.call_async(request).add_done_callback(deliver))
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), ANSWER_SECONDS)
        except asyncio.TimeoutError:
            raise BiddableError(f"{server} did not answer") from None
