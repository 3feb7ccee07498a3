"""Forwards a duck's sockets over SSH, for as long as one session lasts."""

import subprocess
import tempfile
import threading
import time
from collections import deque
from pathlib import Path

from biddable.errors import BiddableError

OPEN_SECONDS = 10.0
_OPTIONS = (
    "BatchMode=yes",
    "ConnectTimeout=5",
    "ExitOnForwardFailure=yes",
    # A shared master would keep the forwards, and what is queued in them, after we let go.
    "ControlPath=none",
    "ServerAliveInterval=2",
    "ServerAliveCountMax=2",
)


class Tunnel:
    def __init__(self, host: str, control: str, depth: str) -> None:
        for path in (control, depth):
            if ":" in path or path[:1] not in ("", "/"):
                raise BiddableError(f"a socket on duck_host needs an absolute path, not {path!r}")
        # Private to this user: whoever can connect to robotd can do anything with the duck.
        self._folder = tempfile.TemporaryDirectory(prefix="duck-")
        self.control = f"{self._folder.name}/robotd.sock"
        self.depth = f"{self._folder.name}/tof.sock" if depth else ""
        self._said: deque[str] = deque(maxlen=3)
        forwards = {self.control: control, self.depth: depth}
        command = [
            "ssh",
            "-T",
            *(f"-o{option}" for option in _OPTIONS),
            *(f"-L{local}:{remote}" for local, remote in forwards.items() if remote),
            "--",
            host,
            # It ends when our end of the pipe closes, so a killed bridge leaves no ssh behind.
            "cat",
        ]
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
                # Ctrl-C must not reach it before our last stop has gone through.
                start_new_session=True,
            )
        except FileNotFoundError:
            self._folder.cleanup()
            raise BiddableError("duck_host needs ssh: install openssh-client") from None
        self._listener = threading.Thread(target=self._listen, name="duck-ssh", daemon=True)
        self._listener.start()

    def wait_until_open(self, cancelled: threading.Event) -> None:
        deadline = time.monotonic() + OPEN_SECONDS
        while not Path(self.depth or self.control).exists():
            ended = self._process.poll() is not None
            if ended or time.monotonic() > deadline or cancelled.wait(0.02):
                raise BiddableError("SSH did not connect, and it needs a key with no prompt")

    def close(self) -> str:
        """Returns the last things that ssh said."""
        self._process.kill()
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()
        self._listener.join(1.0)
        self._folder.cleanup()
        return " ".join(dict.fromkeys(self._said.copy()))

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                self._said.append(line.strip()[:200])
