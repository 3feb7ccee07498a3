"""`biddable stop`: stops every graph that it finds."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from biddable.errors import BiddableError
from biddable.nodes import topics
from biddable.nodes.claims import Address, find_graphs
from biddable.nodes.client import CONNECT_SECONDS, Client

# Seconds to wait for the other, once the bridge or the compiler has been found.
STRAGGLER_SECONDS = 0.2
# Longer than the compiler gives a robot to come to rest.
RESULT_SECONDS = 4.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--emergency", action="store_true", help="latch, until `biddable reset`")
    parser.add_argument("--namespace", help="stop only this robot")


def run(args: argparse.Namespace) -> int:
    graphs = find_graphs(args.namespace)
    with ThreadPoolExecutor(len(graphs)) as pool:
        outcomes = list(pool.map(partial(_stop, emergency=args.emergency), graphs))
    for address, (outcome, reason) in zip(graphs, outcomes, strict=True):
        where = f" ({address})" if len(graphs) > 1 else ""
        print(f"{outcome}{where}: {reason}")
    return 0 if all(outcome == "stopped" for outcome, _ in outcomes) else 1


def reach_bridge(client: Client) -> None:
    """A stop needs only one of the bridge and the compiler, so it barely waits for the other."""

    def found() -> list[bool]:
        return [client.state is not None, not client.absent([topics.COMPILER_NODE])]

    if not client.wait(lambda: any(found()), CONNECT_SECONDS):
        raise BiddableError(f"neither a bridge nor a compiler answers in {client.address}")
    client.wait(lambda: all(found()), STRAGGLER_SECONDS)


def _stop(address: Address, *, emergency: bool) -> tuple[str, str]:
    with Client(address) as client:
        try:
            reach_bridge(client)
        except BiddableError as error:
            return "unknown", str(error)
        epoch = client.state and client.state.epoch
        exchange = client.stop(emergency=emergency)

        def bridge_took_it() -> bool:
            state = client.fresh_state()
            return bool(state and state.epoch != epoch and state.age < 1 and not state.moving)

        client.wait(lambda: exchange.result, RESULT_SECONDS)
        latch = "; latched until `biddable reset`" if emergency else ""
        if exchange.result:
            return exchange.result.outcome, exchange.result.reason + latch
        if bridge_took_it():
            return "stopped", f"the robot is at rest, but the compiler does not answer{latch}"
        return "unknown", "the stop was sent, but nothing showed that the robot is at rest"
