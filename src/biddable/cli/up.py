"""`biddable up`: the same graph as the launch files start, without launch_ros."""

import argparse
import signal
from contextlib import suppress

from biddable.graph.description import describe
from biddable.graph.parts import MODES, Mode
from biddable.graph.supervisor import Supervisor
from biddable.settings import parse_assignments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="[sim|hardware] name:=value", help="sim unless told otherwise"
    )
    parser.add_argument("--chat", action="store_true", help="open a console on the graph")


def mode_and_settings(words: list[str]) -> tuple[Mode, dict[str, str]]:
    for mode in MODES:
        if words[:1] == [mode]:
            return mode, parse_assignments(words[1:])
    return "sim", parse_assignments(words)


def run(args: argparse.Namespace) -> int:
    if args.chat:
        return _run_with_console(args.words)
    with (
        Supervisor(describe(*mode_and_settings(args.words)), _show) as supervisor,
        suppress(KeyboardInterrupt),
    ):
        supervisor.wait_until_started()
        signal.pause()
    return 0


def _run_with_console(words: list[str]) -> int:
    from biddable.cli.chat import converse
    from biddable.cli.display import show_problems
    from biddable.nodes.client import Client

    graph = describe(*mode_and_settings(words))
    print(f"Starting the {graph.mode} graph of a {graph.robot}...", flush=True)

    def show(process: str, line: str) -> None:
        (_show if process == graph.announcer.name else show_problems)(process, line)

    with Supervisor(graph, show) as supervisor:
        supervisor.wait_until_started()
        with Client(graph.address) as client:
            return converse(client)


def _show(process: str, line: str) -> None:
    print(f"[{process}] {line}", flush=True)
