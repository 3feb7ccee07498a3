"""Waits until a graph can take commands, says so, and exits."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path

from biddable.nodes.claims import Address
from biddable.nodes.client import Client
from biddable.nodes.network import local_environment

# Seconds between reminders of what is still starting.
PATIENCE = 20.0


def main() -> None:
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    summary = json.loads(Path(sys.argv[1]).read_text())
    address = Address(*summary["address"])
    with Client(address, "startup") as client:

        def awaited() -> list[str]:
            known = [] if client.input.gate.state_known else ["the robot's state"]
            return client.absent(summary["nodes"]) + known

        while not client.wait(lambda: not awaited(), PATIENCE):
            print(f"waiting for {', '.join(awaited())}")
    exports = (f"{k}={shlex.quote(v)}" for k, v in local_environment(address.domain).items())
    print(f"For ros2 and rqt in another shell: export {' '.join(exports)}")
    print(f"ready: the {summary['title']}, in {address}")


if __name__ == "__main__":
    main()
