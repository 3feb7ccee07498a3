"""JSON-RPC 2.0 as the duck's daemons frame it: one object on each line."""

import json
from typing import Any

Message = dict[str, Any]

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602


class Lines:
    """Cuts a byte stream into lines, and never holds more than `limit` bytes of one."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._partial: bytes | None = b""

    def feed(self, data: bytes) -> list[bytes | None]:
        """The lines that `data` completes, without the blank ones. None is an oversized line."""
        *ends, rest = data.split(b"\n")
        lines = []
        for end in ends:
            line = self._extended(end)
            self._partial = b""
            if line is None or line.strip():
                lines.append(line)
        self._partial = self._extended(rest)
        return lines

    def _extended(self, data: bytes) -> bytes | None:
        if self._partial is None or len(self._partial) + len(data) > self._limit:
            return None
        return self._partial + data


def encode(**members: object) -> bytes:
    message = {"jsonrpc": "2.0", **members}
    return json.dumps(message, allow_nan=False, separators=(",", ":")).encode() + b"\n"


def _not_json(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def decode(line: bytes) -> Message | None:
    """None for anything but one JSON-RPC object."""
    try:
        message = json.loads(line.decode(), parse_constant=_not_json)
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) and "jsonrpc" in message else None
