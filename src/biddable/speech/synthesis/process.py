"""Runs an engine in a process of its own.

There it can have a low priority, cannot hold up or crash its caller, and gives back all its memory.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import open_engine
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.voice import Voice

RENDER_SECONDS = 50.0
_NICENESS = 10


class EngineProcess:
    def __init__(self, voice: Voice, speed: float) -> None:
        self.voice = voice
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                # Open JTalk prints the words that it does not know, which may be private.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._connection.send((voice, speed))
        self._busy = False

    def render(self, text: str, dropped: threading.Event) -> Sound | None:
        """None once `dropped` is set. After an error, close this and start another."""
        deadline = time.monotonic() + RENDER_SECONDS
        try:
            # The answer about a dropped sentence comes first.
            if self._busy and self._answer(deadline, dropped) is None:
                return None
            self._connection.send(text)
            self._busy = True
            answer = self._answer(deadline, dropped)
        except (EOFError, OSError):
            raise BiddableError("its engine crashed") from None
        if isinstance(answer, str):
            raise BiddableError(answer)
        return answer

    def close(self) -> None:
        self._connection.close()
        self._process.terminate()
        try:
            # It clears up after itself, unless it is deep in a model.
            self._process.wait(0.5)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _answer(self, deadline: float, dropped: threading.Event) -> Sound | str | None:
        while not dropped.is_set():
            if self._connection.poll(0.02):
                self._busy = False
                answer: Sound | str = self._connection.recv()
                return answer
            if time.monotonic() > deadline:
                raise BiddableError(f"its engine took over {RENDER_SECONDS:.0f} s")
        return None


def _serve(connection: "Connection[object, Any]") -> None:
    """Ends when the connection closes, and so with the caller's process."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.nice(_NICENESS)
    with suppress(OSError):
        # Where the kernel shares the processor by session, only the session's niceness counts.
        Path("/proc/self/autogroup").write_text(str(_NICENESS))
    voice, speed = connection.recv()
    text = connection.recv()
    try:
        with closing(open_engine(voice, speed)) as engine:
            while True:
                connection.send(engine.render(text))
                text = connection.recv()
    except Exception as error:  # Each engine has errors of its own.
        connection.send(str(error) if isinstance(error, BiddableError) else repr(error))


if __name__ == "__main__":
    with suppress(EOFError, OSError):
        _serve(Connection(int(sys.argv[1])))
