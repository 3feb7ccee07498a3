"""`biddable goal`: one goal, from words or a file, through the running graph."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from biddable import msg
from biddable.brain.goals.files import parse_goal, read_source
from biddable.brain.words import is_stop
from biddable.cli import display, stop
from biddable.cli.connection import add_graph_option, open_client
from biddable.cli.do import agrees, see_through
from biddable.errors import BiddableError
from biddable.nodes import convert
from biddable.nodes.client import BRAIN, Client
from biddable.nodes.exchange import Exchange


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", nargs="+", metavar="TEXT|FILE", help="a goal, or its YAML file")
    parser.add_argument("--yes", action="store_true", help="confirm the goal's limits")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    text = " ".join(args.goal).encode(errors="replace").decode().strip()
    if not text:
        raise BiddableError("give the goal as TEXT or FILE")
    source = _source_of(text)
    with open_client(args) as client:
        if not source and is_stop(text):
            exchange = stop.deliver(client, lambda: client.say(text))
            client.finish(exchange)
        else:
            client.connect(BRAIN)
            exchange = _pursue(client, text, source, args)
    if args.json:
        print(json.dumps(exchange.as_json(), ensure_ascii=False))
    else:
        print(display.plain(f"{exchange.outcome}: {exchange.reason}".rstrip(": ")))
    return 0 if exchange.outcome in ("done", "answered") else 1


def _source_of(text: str) -> str:
    """The contents of the file that `text` names. Empty if it is a goal in words."""
    named = text.lower().endswith((".yaml", ".yml"))
    if not named and not ("/" in text and " " not in text and text.isascii()):
        return ""
    source = read_source(Path(text).expanduser())
    parse_goal(source, text)
    return source


def _pursue(client: Client, text: str, source: str, args: argparse.Namespace) -> Exchange:
    ask = sys.stdin.isatty() and not args.json
    origin = client.input.begin()
    # The question of each step that still asks, by the step's id.
    questions: dict[str, str] = {}

    def follow(event: Any) -> None:
        if isinstance(event, msg.Verdict) and event.origin.goal == origin.id:
            if event.decision == "ask":
                questions[event.origin.id] = display.plan(convert.calls_from(event.steps))
        elif isinstance(event, msg.Reply) and event.origin.id == origin.id:
            prompted = event.question and ask and not args.yes
            if event.text and not (args.json or prompted):
                print(display.plain(event.text), flush=True)

    client.listeners.append(follow)
    exchange = client.goal(text, source, origin)
    try:
        see_through(client, exchange, yes=args.yes, ask=ask, unless=lambda: bool(questions))
        while not exchange.outcome:
            step, plan = questions.popitem()
            client.answer(step, yes=ask and agrees(f"{plan}?"))
            client.finish(exchange, unless=lambda: bool(questions))
            if not ask and exchange.rule == "declined":
                exchange.reason = f"{plan} needs a yes of its own: run the goal in a terminal"
    except KeyboardInterrupt:
        client.finish(client.stop())
        client.finish(exchange)
    return exchange
