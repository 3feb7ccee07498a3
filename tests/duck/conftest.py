import json
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.actions.state import Velocity
from biddable.robots.driver import Permit
from biddable.robots.duck import session
from biddable.robots.duck.driver import DuckDriver
from biddable.robots.duck.settings import DuckLinkSettings, DuckSimulatorSettings
from biddable.sim.duck.simulator import DuckSimulator

SPEED = Velocity(0.3, 0.3, 1.0)


class RawClient:
    """Speaks the protocol with none of the driver's code."""

    def __init__(self, path):
        self.link = socket.socket(socket.AF_UNIX)
        self.link.settimeout(30)
        self.link.connect(path)
        self.lines = self.link.makefile("rb")

    def notify(self, method, **params):
        self.send({"method": method, "params": params})

    def send(self, message):
        self.link.sendall(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    def read(self):
        return json.loads(self.lines.readline())

    def ask(self, method, **params):
        self.send({"id": 1, "method": method, "params": params})
        while "id" not in (message := self.read()):
            pass
        return message.get("result", message.get("error"))

    def frame(self, wanted=lambda frame: True):
        """The first state made from now on that is `wanted`."""
        now = time.monotonic_ns()
        self.ask("robot.subscribe")
        while (frame := self.read()["params"])["t_ns"] < now or not wanted(frame):
            assert frame["t_ns"] - now < 30e9, f"the state stayed {frame}"
        return frame

    def close(self):
        self.lines.close()
        self.link.close()


class Bench:
    """A simulator, and a driver or raw clients joined to it."""

    def __init__(self, folder, cleanup):
        self.folder = folder
        self.socket = str(folder / "duck.sock")
        self._cleanup = cleanup

    def simulate(self, **settings):
        settings = {"duck_socket": self.socket, "sim_speed": 8, **settings}
        self.sim = DuckSimulator(DuckSimulatorSettings(**settings))
        self._cleanup.callback(self.sim.close)
        return self

    def connect(self, **settings):
        self.driver = DuckDriver(DuckLinkSettings(**{"duck_socket": self.socket, **settings}))
        self._cleanup.callback(self.driver.close)
        return self

    def raw(self, path=None):
        client = RawClient(path or self.socket)
        self._cleanup.callback(client.close)
        return client

    def serve(self, handle):
        """Another program on the duck's socket. `handle` takes each connection."""
        listener = self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(self.socket)
        listener.listen()
        self._cleanup.callback(listener.shutdown, socket.SHUT_RDWR)

        def quietly(work, *args):
            def run():
                try:
                    work(*args)
                except OSError:
                    return

            threading.Thread(target=run, daemon=True).start()

        def accept():
            while True:
                quietly(handle, self._cleanup.enter_context(listener.accept()[0]))

        quietly(accept)

    def set(self, **changes):
        self.sim.apply(changes)

    def truth(self, name):
        return self.sim.truth()[name]

    def sent(self, kind=None, name=None, since=0.0):
        entries = self.sim.wire.since(since)
        return [e for e in entries if kind in (None, e["kind"]) and name in (None, e["name"])]

    def until(self, **fields):
        def matching():
            state = self.driver.state()
            return all(getattr(state, name) == value for name, value in fields.items()) and state

        return wait_for(matching, f"the state to have {fields}")

    def do(self, action, speed=SPEED, **args):
        self.driver.perform(Call(action, args), speed, Permit())

    def begin(self, action, **args):
        """Returns the step's future, once it has moved the duck."""
        self.permit, began = Permit(), time.monotonic()
        pool = self._cleanup.enter_context(ThreadPoolExecutor(1))
        self._cleanup.callback(self.permit.revoke)
        step = pool.submit(self.driver.perform, Call(action, args), SPEED, self.permit)
        wait_for(lambda: self.sent("motion", since=began), f"{action} to start")
        return step

    def stop(self):
        """As the bridge does it."""
        self.permit.revoke()
        self.driver.halt()


@pytest.fixture
def bench(monkeypatch):
    # A stalled test machine must not read as a dead duck. Tests of these limits set their own.
    for limit in ("STALE_SECONDS", "SILENT_SECONDS", "REPLY_SECONDS", "HEALTH_LIFETIME"):
        monkeypatch.setattr(session, limit, 30.0)
    # pytest's own folders can be too long for a socket's path.
    with tempfile.TemporaryDirectory(prefix="duck") as folder, ExitStack() as cleanup:
        yield Bench(Path(folder), cleanup)


@pytest.fixture
def duck(bench):
    return bench.simulate().connect()
