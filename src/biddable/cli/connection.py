"""How a command finds the running graph."""

import argparse

from biddable.nodes.claims import find_graph
from biddable.nodes.client import Client


def add_graph_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--namespace", help="which robot, when several are running")


def open_client(args: argparse.Namespace) -> Client:
    return Client(find_graph(args.namespace))
