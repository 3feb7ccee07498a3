"""A side door to a simulator, for tests and benchmarks: faults in, ground truth out.

Every simulator takes these changes, and may take more:
    battery, motor_temperature  percent, degrees Celsius
    posture       standing, sitting, lying or fallen, reached at once
    silent        true: no state is sent and no request is heard
    drop_replies  true: requests are carried out but not answered
    nan_state     true: odometry and attitude are not numbers
    remote        [x, y, yaw] while the robot's own remote drives it, else null
    jump          [x, y] added to odometry, without the body moving

Its truth has at least posture, x, y, yaw, moving, activity (the running trick, or "") and
held (modes that a client has switched on and not off).
"""

import json
import socket
import socketserver
import threading
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from biddable.errors import BiddableError

LOG_LENGTH = 50_000


class WireLog:
    """The requests that reached a simulator, stamped with this machine's monotonic clock."""

    def __init__(self) -> None:
        self._entries: deque[dict[str, Any]] = deque(maxlen=LOG_LENGTH)

    def record(self, name: str, kind: str, args: object = None) -> None:
        """`name` is the protocol's own. `kind` is motion, stop or other."""
        self._entries.append({"time": time.monotonic(), "name": name, "kind": kind, "args": args})

    def since(self, moment: float) -> list[dict[str, Any]]:
        return [entry for entry in self._entries.copy() if entry["time"] >= moment]


class Controllable(Protocol):
    wire: WireLog

    def apply(self, changes: Mapping[str, Any]) -> None:
        """Raises BiddableError for a change that it does not know."""

    def truth(self) -> dict[str, Any]: ...


def serve_control(path: str, simulator: Controllable) -> None:
    """Answer one JSON line with one JSON line, on a background thread."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            try:
                request = json.loads(self.rfile.readline())
                simulator.apply(request.get("set", {}))
                answer: dict[str, Any] = {"truth": simulator.truth()}
                if "since" in request:
                    answer["wire"] = simulator.wire.since(request["since"])
            except (BiddableError, ValueError) as error:
                answer = {"error": str(error)}
            self.wfile.write(json.dumps(answer).encode() + b"\n")

    Path(path).unlink(missing_ok=True)
    server = socketserver.UnixStreamServer(path, Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()


class SimulatorControl:
    def __init__(self, path: str | Path) -> None:
        self._path = str(path)

    def set(self, **changes: object) -> None:
        self._ask({"set": changes})

    def truth(self) -> dict[str, Any]:
        truth: dict[str, Any] = self._ask({})["truth"]
        return truth

    def wire(self, since: float = 0.0, kind: str | None = None) -> list[dict[str, Any]]:
        entries = self._ask({"since": since})["wire"]
        return [entry for entry in entries if kind in (None, entry["kind"])]

    def _ask(self, request: Mapping[str, object]) -> Any:
        with socket.socket(socket.AF_UNIX) as link:
            link.settimeout(10)
            link.connect(self._path)
            link.sendall(json.dumps(request).encode() + b"\n")
            answer = json.loads(link.makefile("rb").readline())
        if "error" in answer:
            raise BiddableError(answer["error"])
        return answer
