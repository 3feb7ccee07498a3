"""One page's WebSocket. Orders are read by one task and frames written by another."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from biddable.web.cockpit import Cockpit
from biddable.web.orders import ORDERS, Plain, Push
from biddable.web.page import Page

FRAME_PERIOD = 0.05
MAX_ORDER_BYTES = 32_768
# Seconds. The gate has long since ended a silent page's plans; this only frees its place.
SILENCE = 15.0
MOST_MESSAGES_A_SECOND = 300
MOST_COMMANDS_A_SECOND = 20


async def converse(
    request: web.Request, cockpit: Cockpit, view: Callable[[], Any]
) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        max_msg_size=MAX_ORDER_BYTES, receive_timeout=SILENCE, compress=False, timeout=1.0
    )
    page = cockpit.open()
    writer = None
    try:
        await socket.prepare(request)
        writer = asyncio.create_task(_write(socket, page, cockpit, view))
        with suppress(asyncio.TimeoutError):
            await _read(socket, page, cockpit)
    finally:
        cockpit.close(page)
        if writer:
            writer.cancel()
        # A polite close would wait on a client that is not reading.
        if request.transport:
            request.transport.abort()
    return socket


async def _read(socket: web.WebSocketResponse, page: Page, cockpit: Cockpit) -> None:
    second, messages, commands = 0, 0, 0
    async for message in socket:
        if (now := int(time.monotonic())) != second:
            second, messages, commands = now, 0, 0
        messages += 1
        if message.type != WSMsgType.TEXT or messages > MOST_MESSAGES_A_SECOND:
            return
        try:
            order = ORDERS.validate_json(message.data)
        except ValidationError as error:
            problem = error.errors()[0]
            page.tell(f"bad order: {'.'.join(map(str, problem['loc']))}: {problem['msg']}"[:200])
            continue
        # Nothing that halts the robot is ever refused for coming too often.
        limited = not isinstance(order, (Plain, Push)) or order.do in ("log", "listen", "reset")
        commands += limited
        if limited and commands > MOST_COMMANDS_A_SECOND:
            page.tell(f"at most {MOST_COMMANDS_A_SECOND} commands a second are taken")
        else:
            cockpit.take(page, order)


async def _write(
    socket: web.WebSocketResponse, page: Page, cockpit: Cockpit, view: Callable[[], Any]
) -> None:
    """The page answers each frame with a beat, which is both its presence and our flow control."""
    with suppress(ConnectionError):
        while True:
            page.hungry.clear()
            page.news.clear()
            turn = asyncio.get_running_loop().call_later(FRAME_PERIOD, page.news.set)
            await socket.send_str(json.dumps(page.frame(view(), cockpit.transcript)))
            await page.hungry.wait()
            await page.news.wait()
            turn.cancel()
