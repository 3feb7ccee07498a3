"""Waits until a graph can take commands, says so, and exits."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path

from biddable.errors import EXIT_CANNOT_START
from biddable.nodes.claims import Address, peers_of
from biddable.nodes.client import Client
from biddable.nodes.network import local_environment

# Seconds between reminders of what is still starting.
PATIENCE = 20.0


def main() -> None:
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    summary = json.loads(Path(sys.argv[1]).read_text())
    address = Address(*summary["address"])
    peers = peers_of(address)
    if peers:
        interfaces = ", ".join(sorted({peer.through for peer in peers}))
        print(f"[WARN] open to the network: any machine that reaches {interfaces} can join")
    with Client(address, "startup") as client:

        def awaited() -> list[str]:
            # On a server, this is also the wait for the robot's half.
            known = [] if client.state and client.input.gate.state_known else ["the robot's state"]
            return client.absent(summary["nodes"]) + known

        while not client.wait(lambda: not awaited(), PATIENCE):
            print(f"waiting for {', '.join(awaited())}")
        if client.state and (found := client.state.robot) != summary["robot"]:
            print(f"error: the robot in {address} is a {found}: set robot:={found}")
            sys.exit(EXIT_CANNOT_START)
    environment = local_environment(address.domain, peers)
    exports = (f"{name}={shlex.quote(value)}" for name, value in environment.items())
    print(f"For ros2 and rqt in another shell: export {' '.join(exports)}")
    if web := client.health.get("web_node"):
        print(f"The cockpit's {web.message}")
    print(f"ready: the {summary['title']}, in {address}")


if __name__ == "__main__":
    main()
