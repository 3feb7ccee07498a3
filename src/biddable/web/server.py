"""The HTTP side of the cockpit, on a thread of its own."""

import asyncio
import importlib.util
import socket
import ssl
import threading
from array import array
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from biddable.actions.plan import Origin
from biddable.errors import BiddableError
from biddable.robots.robot import Robot
from biddable.web.access import Access
from biddable.web.cockpit import Cockpit
from biddable.web.connection import converse
from biddable.web.feeds import Pictures, World
from biddable.web.graph import Outlet, Readings
from biddable.web.orders import Speech
from biddable.web.setup import setup_for
from biddable.web.view import view_of

STATIC = Path(__file__).parent / "static"
# 30 s at 16 kHz.
MAX_BODY_BYTES = 1_000_000
TICKET_SECONDS = 30 * 24 * 3600
# What needs no token: the page itself, which then asks for one.
PUBLIC = ("file", "library", "setup", "login")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def three_js() -> Path:
    """NiceGUI ships three.js as one module. Importing NiceGUI itself would take seconds."""
    package = importlib.util.find_spec("nicegui")
    folder = Path(package.origin).parent if package and package.origin else STATIC
    return folder / "elements" / "scene" / "dist" / "index.js"


class Server:
    def __init__(
        self, robot: Robot, namespace: str, world: str, access: Access, outlet: Outlet
    ) -> None:
        self.readings = Readings()
        self.cockpit = Cockpit(robot.catalogue, outlet, self.readings)
        self.pictures = Pictures(outlet.watch_camera)
        self._robot, self._namespace, self._access = robot, namespace, access
        self._world, self._simulated = World(world), bool(world)
        self._files = {path.name: path for path in STATIC.iterdir() if path.suffix in TYPES}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="server", daemon=True)
        self._thread.start()

    def serve(self, listener: socket.socket, encryption: ssl.SSLContext | None) -> None:
        asyncio.run_coroutine_threadsafe(self._start(listener, encryption), self._loop).result()

    def close(self) -> None:
        """Halts whatever the pages started. Nothing more is sent once this returns."""
        self.tell(self.cockpit.halt)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def tell(self, function: Callable[..., object], *arguments: object) -> None:
        """Hand the cockpit some news from another thread."""

        def deliver() -> None:
            function(*arguments)
            self.cockpit.review()

        self._loop.call_soon_threadsafe(deliver)

    async def _start(self, listener: socket.socket, encryption: ssl.SSLContext | None) -> None:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._guard(request, handler)

        async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(HEADERS)

        app = web.Application(middlewares=[guard], client_max_size=MAX_BODY_BYTES)
        app.on_response_prepare.append(add_headers)
        # Browsers share cookies among a host's ports, and each graph may have its own token.
        self._cookie = f"biddable-{listener.getsockname()[1]}"
        app.add_routes(
            [
                web.get("/socket", self._socket, name="socket"),
                web.get("/setup", self._setup, name="setup"),
                web.get("/picture", self._picture),
                web.get("/three.js", self._library, name="library"),
                web.post("/login", self._login, name="login"),
                web.post("/speech", self._speech),
                web.post("/{kind:stop|emergency}", self._stop),
                web.get("/{name:[^/]*}", self._file, name="file"),
            ]
        )
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listener, ssl_context=encryption).start()

    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        route, headers = request.match_info.route.name, request.headers
        acts = request.method not in ("GET", "HEAD") or route == "socket"
        objection = self._access.objection(
            headers.get("Host", ""), headers.get("Origin"), acts=acts
        )
        if objection:
            raise web.HTTPForbidden(text=objection)
        if route not in PUBLIC and not self._admitted(request):
            raise web.HTTPUnauthorized(text="the token is needed")
        try:
            return await handler(request)
        except BiddableError as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None

    def _admitted(self, request: web.Request) -> bool:
        return self._access.admits(request.cookies.get(self._cookie, ""))

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if path := self._files.get(request.match_info["name"] or "index.html"):
            return web.FileResponse(path, headers={"Content-Type": TYPES[path.suffix]})
        raise web.HTTPNotFound

    async def _library(self, _request: web.Request) -> web.StreamResponse:
        return web.FileResponse(three_js(), headers={"Content-Type": TYPES[".js"]})

    @cached_property
    def _described(self) -> dict[str, Any]:
        return setup_for(self._robot, self._namespace, simulated=self._simulated)

    async def _setup(self, request: web.Request) -> web.StreamResponse:
        # Reading the words takes long enough to hold up another page's stop.
        described = await asyncio.to_thread(lambda: self._described)
        if self._admitted(request):
            return web.json_response(described)
        return web.json_response({"locked": True, "words": described["words"]})

    async def _login(self, request: web.Request) -> web.StreamResponse:
        if not self._access.is_token((await request.read()).decode(errors="replace")):
            raise web.HTTPUnauthorized(text="that is not the token")
        response = web.Response()
        response.set_cookie(
            self._cookie,
            self._access.ticket,
            max_age=TICKET_SECONDS,
            httponly=True,
            samesite="Strict",
            secure=request.secure,
        )
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        return await converse(request, self.cockpit, self._view)

    def _view(self) -> dict[str, Any]:
        self._world.refresh()
        return view_of(self.readings, self._robot.bridge_node) | self._world.view

    async def _stop(self, request: web.Request) -> web.StreamResponse:
        """For a page whose WebSocket is down."""
        self.cockpit.stop(Origin(input="page"), emergency=request.match_info["kind"] != "stop")
        return web.Response()

    async def _picture(self, request: web.Request) -> web.StreamResponse:
        after = request.query.get("after", "")
        number, jpeg = await self.pictures.after(int(after[:20]) if after.isdecimal() else 0)
        if not jpeg:
            return web.Response(status=204)
        return web.Response(body=jpeg, content_type="image/jpeg", headers={"Number": str(number)})

    async def _speech(self, request: web.Request) -> web.StreamResponse:
        try:
            speech = Speech.model_validate_json(request.query.get("about", ""))
            pcm = array("h", await request.read())
        except (ValidationError, ValueError):
            raise web.HTTPBadRequest(text="expected 16-bit PCM, and an `about` for it") from None
        self.cockpit.hear(speech, pcm)
        return web.Response()
