"""`biddable chat` with lines from a pipe or file: each waits its turn, but a stop does not."""

import io
import queue
import select
import sys
import threading
from dataclasses import dataclass

from biddable.actions.plan import Token
from biddable.brain.words import is_stop
from biddable.cli.display import plain
from biddable.errors import BiddableError
from biddable.nodes import convert
from biddable.nodes.client import Client
from biddable.nodes.exchange import Exchange

# Seconds within which lines that were written before we started have all been read.
SCRIPT_SECONDS = 0.1
# The longest that a trick outlasts a stop.
TRICK_SECONDS = 30.0


@dataclass(frozen=True)
class _Line:
    text: str
    # The gate as it stood when the line arrived.
    token: Token
    question: str


class PipedLines:
    """Lines that were there from the start are a script: a stop in it cuts the line before it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._lines: queue.Queue[_Line | None] = queue.Queue()
        self._live = threading.Event()
        # The gate's stop count after the script's own last stop.
        self._script_stops = 0

    def run(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()
        if select.select([sys.stdin], [], [], 0)[0]:
            self._live.wait(SCRIPT_SECONDS)
        self._live.set()
        try:
            while line := self._lines.get():
                self._send(line)
        except KeyboardInterrupt:
            self._client.finish(self._client.stop())

    def _read(self) -> None:
        raw = io.FileIO(sys.stdin.fileno(), closefd=False)
        for text in map(str.strip, io.TextIOWrapper(raw, "utf-8-sig", errors="replace")):
            gate = self._client.input.gate
            if self._live.is_set() and is_stop(text):
                self._client.finish(self._client.say(text))
            elif text:
                self._lines.put(_Line(text, convert.token_from(gate.token), gate.question))
        self._lines.put(None)
        self._live.set()

    def _send(self, line: _Line) -> None:
        client, gate = self._client, self._client.input.gate
        stops = max(line.token.stops, self._script_stops)
        if gate.token.stops > stops and not is_stop(line.text):
            print(f"{'dropped':>8}  {plain(line.text)}: it was written before a stop", flush=True)
            return
        try:
            exchange = client.say(line.text, scripted=line.question != gate.question)
        except BiddableError as error:
            print(error, file=sys.stderr)
            return
        self._await(exchange)
        if exchange.route == "stop":
            client.wait(lambda: client.state and not client.state.moving, TRICK_SECONDS)
            self._script_stops = client.input.gate.token.stops

    def _await(self, exchange: Exchange) -> None:
        def cut_short() -> bool:
            following = next(iter(self._lines.queue), None)
            begun = exchange.id in (self._client.input.gate.running, self._client.input.gate.goal)
            return bool(begun and following and is_stop(following.text))

        self._client.finish(exchange, or_ask=True, unless=cut_short)
