"""Picks the subcommand, and imports only that one, so that `biddable stop` starts quickly."""

import argparse
import signal
import sys
from importlib import import_module

from biddable.errors import BiddableError

COMMANDS = {
    "up": "start a graph",
    "chat": "talk to the robot from the keyboard",
    "do": "send one utterance, typed or recorded",
    "goal": "pursue a goal, given in words or as a file",
    "stop": "stop every robot now",
    "reset": "clear an emergency stop",
    "status": "show the robot's measured state",
    "demo": "watch spoken commands move a simulated robot",
    "understand": "show what an utterance would ask for, with no graph",
    "models": "list language models, and pull one",
    "mcp": "serve the robot to an MCP client, on standard input",
    "setup": "ask about your robot, and write its parameter file",
    "doctor": "check everything that a graph needs, without moving the robot",
    "replay": "run an audit log through today's rules",
}
EXIT_ERROR = 2
EXIT_INTERRUPTED = 130


def main() -> int:
    parser = argparse.ArgumentParser(prog="biddable", description="Talk to a legged robot.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=summary, description=summary)
        for name, summary in COMMANDS.items()
    }
    name = next(iter(sys.argv[1:]), "")
    if name not in COMMANDS:
        parser.parse_args()
    # These end a command as Ctrl-C does, so that it stops what it started.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    try:
        command = import_module(f"biddable.cli.{name}")
        command.add_arguments(parsers[name])
        return int(command.run(parsers[name].parse_intermixed_args(sys.argv[2:])))
    except BiddableError as error:
        print(f"biddable {name}: {error}", file=sys.stderr)
        return EXIT_ERROR
    except (KeyboardInterrupt, BrokenPipeError):
        return EXIT_INTERRUPTED


def _interrupt(_number: int, _frame: object) -> None:
    raise KeyboardInterrupt
