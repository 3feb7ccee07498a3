"""A sim graph cut down to camera_node and what it is asked to keep, which starts quickly."""

import sys
from contextlib import contextmanager

from support.graph import LiveGraph
from support.waiting import wait_for

from biddable.graph.description import describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes.client import Client


@contextmanager
def camera_graph(*others, **settings):
    # A simulation takes no camera address.
    graph = describe("hardware" if "camera_url" in settings else "sim", settings, private=True)
    graph.processes = [p for p in graph.processes if p.name in ("camera_node", *others)]
    nodes = [process.name for process in graph.processes if process.is_node]
    with (
        Supervisor(graph, lambda name, line: print(f"[{name}] {line}", file=sys.stderr)) as running,
        Client(graph.address, "test") as client,
    ):
        wait_for(lambda: not client.absent(nodes), f"{nodes} to start", timeout=90)
        yield LiveGraph(running, client, [])
