"""What the duck's head sees of the world: `tofd`'s frames and `mediad`'s snapshot route."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from biddable.errors import BiddableError
from biddable.robots.duck.camera import SIMULATED_LENS
from biddable.robots.duck.depth import BEAMS, NO_TARGET, REACH, SIDE
from biddable.sim.duck.body import EYE, Sensed
from biddable.sim.solids import Floats
from biddable.sim.world import World, rotation

DEPTH_HZ = 15
VALID = 5
MOST_CAPTURES = 4
_BEAMS = np.array([rotation(left, down)[:, 0] for left, down in BEAMS])


def _viewpoint(sensed: Sensed) -> tuple[Floats, Floats]:
    trunk = rotation(sensed.pose.yaw, sensed.pitch, sensed.roll)
    _, pitch, yaw, roll = sensed.head
    centre = np.array([sensed.pose.x, sensed.pose.y, sensed.height])
    return centre + trunk @ EYE, trunk @ rotation(yaw, pitch, roll)


def depth_frame(world: World, sensed: Sensed, number: int) -> dict[str, object]:
    eye, axes = _viewpoint(sensed)
    ranges = world.ranges(eye, _BEAMS @ axes.T)
    hit = ranges <= REACH
    now = time.monotonic_ns()
    return {
        "seq": number,
        "at_us": now // 1000,
        "t_ns": now,
        "rows": SIDE,
        "cols": SIDE,
        "distance_mm": (np.where(hit, ranges, 0) * 1000).astype(int).tolist(),
        "status": np.where(hit, VALID, NO_TARGET).tolist(),
    }


def snapshot(world: World, sensed: Sensed) -> bytes:
    return world.photo(*_viewpoint(sensed), SIMULATED_LENS, "PNG")


def serve_frames(port: int, capture: Callable[[], bytes | None]) -> ThreadingHTTPServer:
    """`capture` gives None while the camera is down."""
    captures = threading.Semaphore(MOST_CAPTURES)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with suppress(OSError):
                if self.path.partition("?")[0] != "/frame":
                    self.send_error(HTTPStatus.NOT_FOUND)
                elif not captures.acquire(blocking=False):
                    self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, "too many captures")
                else:
                    try:
                        self._send(capture())
                    finally:
                        captures.release()

        def _send(self, png: bytes | None) -> None:
            if png is None:
                self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, "capture is down")
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "image/png")
            self.send_header("Content-Length", str(len(png)))
            self.end_headers()
            self.wfile.write(png)

        def log_message(self, format: str, *args: object) -> None:
            """Every frame would be a line on the console."""

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise BiddableError(f"cannot serve /frame on port {port}: {error.strerror}") from None
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    return server
