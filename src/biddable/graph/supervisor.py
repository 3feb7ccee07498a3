"""Runs a graph's processes without launch_ros, and starts again any that die."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from biddable.errors import BiddableError
from biddable.graph.description import Graph, Process

RESPAWN_DELAY = 1.0
POLL_PERIOD = 0.1
# Seconds between asking a process to end and killing it.
GRACE = 5.0
Output = Callable[[str, str], None]


class _Child:
    def __init__(self, process: Process, environment: dict[str, str], output: Output) -> None:
        self.process = process
        self.last_line = ""
        self.ended_at: float | None = None
        # setpriv has the kernel end the child if the supervisor is killed outright.
        command = ["setpriv", "--pdeathsig", "TERM", sys.executable, "-m", process.module]
        self.popen = subprocess.Popen(
            [*command, *process.arguments],
            env={**os.environ, **environment, "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            # Out of the terminal's reach, so that Ctrl-C ends them in our order.
            start_new_session=True,
        )
        self.reader = threading.Thread(target=self._read, args=(output,), daemon=True)
        self.reader.start()

    def _read(self, output: Output) -> None:
        assert self.popen.stdout
        with self.popen.stdout as lines:
            for line in lines:
                self.last_line = line.rstrip()
                # A closed terminal must not block the child on a full pipe.
                with suppress(OSError):
                    output(self.process.name, self.last_line)

    def end(self) -> None:
        self.popen.terminate()
        self.popen.send_signal(signal.SIGCONT)

    def reap(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(max(0.0, deadline - time.monotonic()))
        # Its helpers, such as an SSH forward, go with it.
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()
        self.reader.join(1.0)


class Supervisor:
    """A context manager: the graph runs inside it."""

    def __init__(self, graph: Graph, output: Output) -> None:
        self.graph = graph
        self._output = output
        self._children: dict[str, _Child] = {}
        self._started = threading.Event()
        self._ending = threading.Event()
        self._failure = ""
        # A child's death signal is tied to the thread that started it.
        self._thread = threading.Thread(target=self._run, name="supervisor")

    def __enter__(self) -> "Supervisor":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self._thread.join()
        self.graph.close()

    def wait_until_started(self) -> None:
        while not self._started.wait(POLL_PERIOD):
            if not self._thread.is_alive():
                raise BiddableError(self._failure or "the graph ended while starting")

    def pid(self, name: str) -> int:
        return self._children[name].popen.pid

    def _run(self) -> None:
        try:
            for process in (*self.graph.processes, self.graph.announcer):
                self._spawn(process)
            while not self._failure and not self._ending.wait(POLL_PERIOD):
                for child in list(self._children.values()):
                    if child.popen.poll() is not None:
                        self._on_ended(child)
        finally:
            self._shut_down()

    def _spawn(self, process: Process) -> None:
        self._children[process.name] = _Child(process, self.graph.environment, self._output)

    def _on_ended(self, child: _Child) -> None:
        name, status, now = child.process.name, child.popen.returncode, time.monotonic()
        if child.ended_at is not None:
            if now - child.ended_at >= RESPAWN_DELAY:
                self._spawn(child.process)
            return
        child.ended_at = now
        child.reap(now)
        if child.process == self.graph.announcer and status == 0:
            del self._children[name]
            self._started.set()
        elif not self._started.is_set():
            cause = child.last_line.removeprefix("error: ") or f"exit status {status}"
            self._failure = f"{name} could not start: {cause}"
        else:
            with suppress(OSError):
                self._output(name, f"[WARN] ended with status {status}; starting it again")

    def _shut_down(self) -> None:
        children = [child for child in self._children.values() if child.ended_at is None]
        # The bridge goes first and alone, so that the robot has stopped before the rest go.
        for group in (children[:1], children[1:]):
            deadline = time.monotonic() + GRACE
            for child in group:
                child.end()
            for child in group:
                child.reap(deadline)
