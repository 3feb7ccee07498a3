"""`biddable stop`: stops every graph that it finds."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from biddable.errors import BiddableError
from biddable.nodes import topics
from biddable.nodes.claims import Address, find_graphs
from biddable.nodes.client import CONNECT_SECONDS, Client
from biddable.nodes.exchange import Exchange

# Seconds to wait for the compiler, once the bridge has been told.
STRAGGLER_SECONDS = 3.0
# Longer than the compiler gives a robot to come to rest.
RESULT_SECONDS = 4.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--emergency", action="store_true", help="latch, until `biddable reset`")
    parser.add_argument("--namespace", help="stop only this robot")


def run(args: argparse.Namespace) -> int:
    graphs = find_graphs(args.namespace)
    stop = partial(_stop, emergency=args.emergency, everyone=args.namespace is None)
    if len(graphs) == 1:
        outcomes = [stop(graphs[0])]
    else:
        # A process has one DDS profile, and graphs may differ in which machines they reach.
        with ProcessPoolExecutor(len(graphs), get_context("fork")) as pool:
            outcomes = list(pool.map(stop, graphs))
    for address, (outcome, reason) in zip(graphs, outcomes, strict=True):
        where = f" ({address})" if len(graphs) > 1 else ""
        print(f"{outcome}{where}: {reason}")
    return 0 if all(outcome == "stopped" for outcome, _ in outcomes) else 1


def deliver(client: Client, send: Callable[[], Exchange]) -> Exchange:
    """Sends as soon as the bridge or the compiler is found, and again if that was early."""

    def compiler_found() -> bool:
        compiler = topics.COMPILER_NODE
        return not client.absent([compiler]) and client.reaches(compiler, topics.STOP_ALL)

    if not client.wait(lambda: client.state or compiler_found(), CONNECT_SECONDS):
        raise BiddableError(f"neither a bridge nor a compiler answers in {client.address}")
    in_time = compiler_found()
    exchange = send()
    if in_time:
        return exchange
    # Without a compiler it is sent again too, since the bridge may not have been listening yet.
    client.wait(compiler_found, STRAGGLER_SECONDS)
    return send()


def _stop(address: Address, *, emergency: bool, everyone: bool) -> tuple[str, str]:
    epochs = []

    def send() -> Exchange:
        epochs.append(client.state and client.state.epoch)
        return client.stop(emergency=emergency, everyone=everyone)

    def bridge_shows_rest() -> bool:
        state = client.fresh_state()
        return bool(state and state.epoch != epochs[0] and state.age < 1 and not state.moving)

    def settled() -> bool:
        alone = client.absent([topics.COMPILER_NODE]) and bridge_shows_rest()
        return bool(exchange.result or alone)

    with Client(address) as client:
        try:
            exchange = deliver(client, send)
        except BiddableError as error:
            return "unknown", str(error)
        client.wait(settled, RESULT_SECONDS)
        latch = "; latched until `biddable reset`" if emergency else ""
        if exchange.result:
            return exchange.result.outcome, exchange.result.reason + latch
        if bridge_shows_rest():
            return "stopped", f"the robot is at rest, but the compiler does not answer{latch}"
        return "unknown", "the stop was sent, but nothing showed that the robot is at rest"
