"""Serves JSON-RPC on a Unix socket the way that the duck's daemons do."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from biddable.errors import BiddableError
from biddable.robots.duck.framing import (
    INVALID_REQUEST,
    PARSE_ERROR,
    Lines,
    Message,
    decode,
    encode,
)

LONGEST_LINE = 64 * 1024


class RequestError(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message}


class Client:
    def __init__(self, link: socket.socket) -> None:
        self.link = link
        # Held while a request is served: a connection does one thing at a time.
        self.turn = threading.Lock()
        # Seconds between frames, or None until it subscribes.
        self.period: float | None = None
        self._pushed_at = 0.0

    def push(self, line: bytes) -> None:
        """A slow reader loses frames."""
        now = time.monotonic()
        due = self.period is not None and now - self._pushed_at >= self.period
        if due and self.turn.acquire(blocking=False):
            self._pushed_at = now
            with suppress(OSError):
                self.link.send(line, socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL)
            self.turn.release()


class RpcServer:
    def __init__(self, path: str, handle: Callable[[Client, Message], object]) -> None:
        # Faults: `silent` hears and says nothing, and `drop_replies` only acts.
        self.silent = self.drop_replies = False
        self._path = Path(path)
        self._handle = handle
        self._clients: set[Client] = set()
        self._listener = _listen(self._path)
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def watched(self) -> bool:
        return not self.silent and any(c.period is not None for c in self._clients.copy())

    def publish(self, line: bytes) -> None:
        for client in self._clients.copy():
            client.push(line)

    def close(self) -> None:
        self._path.unlink(missing_ok=True)
        for link in (self._listener, *(client.link for client in self._clients.copy())):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with self._listener, suppress(OSError):
            while True:
                client = Client(self._listener.accept()[0])
                self._clients.add(client)
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client: Client) -> None:
        lines = Lines(LONGEST_LINE)
        with client.link, suppress(OSError):
            while data := client.link.recv(65536):
                for line in [] if self.silent else lines.feed(data):
                    with client.turn:
                        reply = self._reply(client, line)
                        if reply and not self.drop_replies:
                            # A client that has gone may have left more lines to act on.
                            with suppress(OSError):
                                client.link.sendall(reply, socket.MSG_NOSIGNAL)
        self._clients.discard(client)

    def _reply(self, client: Client, line: bytes | None) -> bytes | None:
        if line is None:
            return encode(id=None, error=RequestError(INVALID_REQUEST, "request too large").error)
        message = decode(line)
        if message is None or not _is_call(message):
            return encode(id=None, error=RequestError(PARSE_ERROR, "not a JSON-RPC call").error)
        try:
            outcome = {"result": self._handle(client, message)}
        except RequestError as refusal:
            outcome = {"error": refusal.error}
        # A notification is never answered, even when it is wrong.
        return None if message.get("id") is None else encode(id=message["id"], **outcome)


def _is_call(message: Message) -> bool:
    number = message.get("id")
    has_usable_id = number is None or type(number) is str or (type(number) is int and number >= 0)
    return has_usable_id and isinstance(message.get("method"), str)


def _listen(path: Path) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    try:
        if path.is_socket():
            with socket.socket(socket.AF_UNIX) as probe:
                if probe.connect_ex(str(path)) == 0:
                    raise OSError("another program is serving it")
            path.unlink()
        listener.bind(str(path))
        path.chmod(0o660)
        listener.listen(32)
    except OSError as error:
        listener.close()
        raise BiddableError(f"cannot serve the socket {path}: {error}") from None
    return listener
