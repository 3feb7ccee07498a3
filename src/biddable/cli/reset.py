"""`biddable reset`: clears an emergency stop. It moves nothing."""

import argparse

from biddable.cli.connection import add_graph_option, open_client


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    with open_client(args) as client:
        client.connect()
        print(client.reset())
    return 0
