"""`biddable chat`: a console that shows what was heard, the verdict and what the robot did."""

import argparse
import sys

from biddable.cli import display
from biddable.cli.connection import add_graph_option, open_client
from biddable.nodes.client import BRAIN, Client


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    with open_client(args) as client:
        return converse(client)


def converse(client: Client) -> int:
    client.connect(BRAIN)
    client.listeners.append(display.show)
    if sys.stdin.isatty():
        from biddable.cli.console import Console

        Console(client).run()
    else:
        from biddable.cli.piped import PipedLines

        PipedLines(client).run()
    return 0
