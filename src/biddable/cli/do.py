"""`biddable do`: one utterance through the running graph."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from biddable.brain.words import answer_in, is_stop
from biddable.cli import display, stop
from biddable.cli.connection import add_graph_option, open_client
from biddable.errors import BiddableError
from biddable.nodes.client import ASR, BRAIN, Client
from biddable.nodes.exchange import Exchange


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="what to say")
    parser.add_argument("--audio", type=Path, metavar="FILE", help="a recording, in place of TEXT")
    parser.add_argument("--yes", action="store_true", help="confirm, unless it is high-risk")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    text = " ".join(args.text).encode(errors="replace").decode().strip()
    if bool(text) == bool(args.audio):
        raise BiddableError("give either TEXT or --audio FILE")
    with open_client(args) as client:
        if args.audio:
            exchange = send_recording(client, args.audio)
        elif is_stop(text):
            exchange = stop.deliver(client, lambda: client.say(text))
        else:
            client.connect(BRAIN)
            exchange = client.say(text)
        try:
            see_through(client, exchange, yes=args.yes, ask=sys.stdin.isatty() and not args.json)
        except KeyboardInterrupt:
            client.finish(client.stop())
            client.finish(exchange)
    if args.json:
        print(json.dumps(exchange.as_json(), ensure_ascii=False))
    else:
        _print(exchange, spoken=bool(args.audio))
    succeeded = exchange.outcome in ("done", "answered")
    return 0 if succeeded or (exchange.route, exchange.outcome) == ("stop", "stopped") else 1


def send_recording(client: Client, file: Path) -> Exchange:
    from biddable.speech.audio import RATE, read_audio, to_pcm

    pcm = to_pcm(read_audio(file)).tolist()
    client.connect(ASR, BRAIN)
    return client.hear(pcm, RATE)


def see_through(
    client: Client, exchange: Exchange, *, yes: bool, ask: bool, unless: Callable[[], bool] = bool
) -> None:
    """Answers the exchange's own question, if one comes, and waits for its end."""
    client.finish(exchange, or_ask=True)
    if not exchange.outcome and exchange.verdict:
        if yes and exchange.verdict.risk != "high":
            client.answer(exchange.id, yes=True, scripted=True)
        elif ask:
            _ask(client, exchange)
        else:
            client.answer(exchange.id, yes=False)
            client.finish(exchange)
            how = "type it in `biddable chat`" if exchange.verdict.risk == "high" else "add --yes"
            exchange.reason = f"{exchange.verdict.reason}: {how}"
    client.finish(exchange, unless=unless)


def _ask(client: Client, exchange: Exchange) -> None:
    question = exchange.question or f"{display.plan(exchange.steps)}?"
    client.answer(exchange.id, yes=agrees(question))


def agrees(question: str) -> bool:
    try:
        answer = input(f"{display.plain(question)} [y/N] ").strip()
    except EOFError:
        answer = ""
    return answer.lower() == "y" or answer_in(answer) is True


def _print(exchange: Exchange, *, spoken: bool) -> None:
    lines = [f"heard: {exchange.heard}"] if spoken else []
    lines += exchange.replies
    detail = display.plan(exchange.steps) if exchange.outcome == "done" else exchange.reason
    lines.append(f"{exchange.outcome}: {detail}" if detail else exchange.outcome)
    print("\n".join(map(display.plain, lines)))
