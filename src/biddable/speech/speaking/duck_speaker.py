"""A Microduck's own speaker, through `aplay` over SSH."""

import select
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from biddable.errors import BiddableError
from biddable.speech.speaking.speaker import BLOCK_SECONDS
from biddable.speech.synthesis.sound import Sound

# Its codec plays other rates off pitch.
RATE = 48_000
# Sound is sent only this far ahead of its time, since what has been sent cannot be taken back.
_LEAD_SECONDS = 0.25
_WAIT_SECONDS = 10.0
# The device takes one client at a time, and the duck's chirps are another.
_BUSY_TRIES, _BUSY_PAUSE = 6, 0.4
_OPTIONS = ("BatchMode=yes", "ConnectTimeout=5", "ServerAliveInterval=2", "ServerAliveCountMax=2")
# It says that it is connected, then leaves the device free until a line arrives.
_GREETING = b"biddable-speaker\n"
_SCRIPT = (
    "device=default; grep -qs aic3104 /proc/asound/cards && device=plughw:aic3104; "
    f"echo {_GREETING.decode().strip()}; read -r _ && "
    f"exec aplay -q -D $device -t raw -f S16_LE -c 1 -r {RATE} --buffer-time=200000"
)


class DuckSpeaker:
    """Each sentence has its own connection, whose end shows that the sound has ended."""

    def __init__(self, host: str) -> None:
        self._host = host
        # Opened ahead, so that no sentence waits for a handshake.
        self._next: _Link | None = None

    def connect(self) -> str:
        self.close()
        self._next = _Link(self._host)
        self._next.wait_until_open()
        return f"the duck at {self._host}"

    def play(self, sound: Sound, begin: Callable[[], None], dropped: threading.Event) -> None:
        data = sound.at(RATE).pcm.astype("<i2").tobytes()
        for tries_left in reversed(range(_BUSY_TRIES)):
            if not self._next or self._next.ended():
                self.connect()
            link, self._next = self._next, _Link(self._host)
            assert link
            try:
                link.wait_until_open()
                begin()
                link.play(data, dropped)
                return
            except BiddableError as error:
                if "busy" not in str(error) or not tries_left:
                    raise
            finally:
                link.close()
            if dropped.wait(_BUSY_PAUSE):
                return

    def close(self) -> None:
        if self._next:
            self._next.close()
            self._next = None


class _Link:
    """One ssh. It ends when its input closes, so a killed node leaves none behind."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._open = False
        try:
            self._ssh = subprocess.Popen(
                ["ssh", "-T", *(f"-o{option}" for option in _OPTIONS), "--", host, _SCRIPT],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except FileNotFoundError:
            raise BiddableError("the duck's speaker needs ssh: install openssh-client") from None

    def ended(self) -> bool:
        return self._ssh.poll() is not None

    def wait_until_open(self) -> None:
        assert self._ssh.stdout
        # A login script may print lines of its own first.
        while not self._open:
            answered = select.select([self._ssh.stdout], [], [], _WAIT_SECONDS)[0]
            if not answered or not (line := self._ssh.stdout.readline()):
                raise self._fault()
            self._open = line.endswith(_GREETING)

    def play(self, data: bytes, dropped: threading.Event) -> None:
        assert self._ssh.stdin
        block, started = 2 * int(BLOCK_SECONDS * RATE), time.monotonic()
        with suppress(BrokenPipeError), self._ssh.stdin as pipe:
            pipe.write(b"\n")
            for start in range(0, len(data), block):
                due = started + start / (2 * RATE) - _LEAD_SECONDS
                if dropped.wait(max(due - time.monotonic(), 0)):
                    break
                pipe.write(data[start : start + block])
        with suppress(subprocess.TimeoutExpired):
            self._ssh.wait(_WAIT_SECONDS)
        if self._ssh.returncode != 0:
            raise self._fault()

    def close(self) -> None:
        with self._ssh:
            self._ssh.kill()

    def _fault(self) -> BiddableError:
        assert self._ssh.stderr
        with suppress(subprocess.TimeoutExpired):
            self._ssh.wait(0.5)
        self._ssh.kill()
        spoke = select.select([self._ssh.stderr], [], [], 0)[0]
        said = self._ssh.stderr.read(2000).decode(errors="replace") if spoke else ""
        cause = " ".join(said.split())[-200:] or "no answer"
        return BiddableError(f"cannot play on {self._host}: {cause}")
