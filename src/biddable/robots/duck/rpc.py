"""One connection to one of the duck's daemons. Writing to it never blocks."""

import itertools
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent import futures
from contextlib import suppress
from typing import Any

from biddable.errors import BiddableError
from biddable.robots.duck.framing import Lines, Message, decode, encode

# A state frame is a few kilobytes.
LONGEST_LINE = 1 << 20
# Requests are forgotten, oldest first, when this many have gone unanswered.
MOST_PENDING = 64

Reply = futures.Future[Message]


class RpcError(BiddableError):
    """The daemon answered with an error."""

    def __init__(self, method: str, error: object) -> None:
        fields = error if isinstance(error, dict) else {}
        self.code = fields.get("code")
        super().__init__(f"{method} failed: {fields.get('message', error)!s:.200}")


def result_of(method: str, reply: Message) -> dict[str, Any]:
    result = reply.get("result")
    if not isinstance(result, dict):
        raise RpcError(method, reply.get("error", "its reply has no result"))
    return result


class Connection:
    def __init__(self, path: str, on_notice: Callable[[Message], None] | None = None) -> None:
        # Why it is closed. Empty while it is open.
        self.closed = ""
        # What was wrong with the last line. Empty once a good one has followed.
        self.garbled = ""
        self._on_notice = on_notice
        self._ids = itertools.count(1)
        self._pending: dict[int, Reply] = {}
        self._socket = _connect(path)
        threading.Thread(target=self._read, name="duck-reader", daemon=True).start()

    def notify(self, method: str, params: Mapping[str, object]) -> None:
        self._write(encode(method=method, params=params))

    def request(self, method: str, params: Mapping[str, object] | None = None) -> Reply:
        """The reply may never come."""
        number = next(self._ids)
        reply = self._pending[number] = Reply()
        self._write(encode(id=number, method=method, params=params or {}))
        self._pending.pop(number - MOST_PENDING, None)
        if self.closed:
            self._abandon()
        return reply

    def call(
        self, method: str, params: Mapping[str, object] | None = None, *, timeout: float
    ) -> dict[str, Any]:
        try:
            return result_of(method, self.request(method, params).result(timeout))
        except futures.TimeoutError:
            cause = f" ({self.garbled})" if self.garbled else ""
            raise BiddableError(f"no answer to {method} in {timeout:g} s{cause}") from None

    def close(self, why: str) -> None:
        self.closed = self.closed or why
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._abandon()

    def _abandon(self) -> None:
        with suppress(KeyError):
            while True:
                self._pending.popitem()[1].set_exception(BiddableError(self.closed))

    def _write(self, line: bytes) -> None:
        # The kernel queues a short write whole, so threads need no lock here. A full buffer ends
        # the connection, because whatever waited behind it would move the duck late.
        try:
            if self._socket.send(line, socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL) < len(line):
                raise BlockingIOError
        except BlockingIOError:
            self.close("the duck stopped reading")
        except OSError:
            self.close("the duck closed the connection")

    def _read(self) -> None:
        lines = Lines(LONGEST_LINE)
        with self._socket:
            try:
                with suppress(OSError):
                    while data := self._socket.recv(65536):
                        for line in lines.feed(data):
                            self._take(line)
            finally:
                self.close("the duck closed the connection")

    def _take(self, line: bytes | None) -> None:
        if line is None:
            self.garbled = f"it sent a line of over {LONGEST_LINE >> 20} MiB"
        elif (message := decode(line)) is None:
            self.garbled = "it sent a line that is not JSON-RPC"
        else:
            self.garbled = ""
            number = message.get("id")
            if "method" in message:
                if self._on_notice:
                    self._on_notice(message)
            elif type(number) is int and (reply := self._pending.pop(number, None)):
                reply.set_result(message)


def _connect(path: str) -> socket.socket:
    link = socket.socket(socket.AF_UNIX)
    try:
        link.settimeout(1.0)
        link.connect(path)
    except OSError as error:
        link.close()
        causes: dict[type, str] = {
            FileNotFoundError: "there is no such socket",
            ConnectionRefusedError: "nothing is listening on it",
            PermissionError: "permission denied (on a duck, join the group 'robot')",
        }
        raise BiddableError(causes.get(type(error), str(error))) from None
    link.settimeout(None)
    return link
