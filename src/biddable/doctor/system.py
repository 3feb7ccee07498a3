"""ROS, the data folder and the way to the graph's other machines."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from biddable import paths
from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.graph.hosts import peers_of
from biddable.nodes import claims, network
from biddable.settings import CommonSettings

# A full audit log, and room for the latch beside it.
LEAST_FREE_BYTES = 250_000_000


def check_ros() -> Iterator[Finding]:
    try:
        from biddable.nodes.client import Client
    except ImportError as error:
        fix = "source ROS 2 and your workspace's install/setup.bash, or use scripts/run"
        yield fail("ROS", f"it or Biddable's messages cannot be loaded: {error}", fix)
        return
    middleware = os.environ.get("RMW_IMPLEMENTATION") or "its default middleware"
    domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
    try:
        with holder, Client(claims.Address(domain, "/"), "doctor"):
            yield ok("ROS", f"{os.environ.get('ROS_DISTRO') or 'it'} starts, on {middleware}")
    except RuntimeError as error:
        fix = "install or unset RMW_IMPLEMENTATION's choice, and check that the interface lo is up"
        yield fail("ROS", f"no node can start on {middleware}: {error}", fix)


def check_storage(choices: Choices) -> Iterator[Finding]:
    folder = Path(
        choices.settings(CommonSettings).data_dir
        or paths.graph_data_dir(choices.mode, choices.name, choices.address.namespace)
    )
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
    try:
        with tempfile.NamedTemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        fix = "make room, correct its permissions, or set data_dir"
        yield fail("data folder", f"cannot write in {folder}: {error.strerror}", fix)
        return
    if (free := shutil.disk_usage(nearest).free) < LEAST_FREE_BYTES:
        yield warn("data folder", f"{folder} has only {free // 10**6} MB free", "make room")
    else:
        yield ok("data folder", str(folder))


def check_peers(choices: Choices) -> Iterator[Finding]:
    try:
        peers = peers_of(choices.mode, choices.switches)
    except BiddableError as error:
        yield fail("network", error, "connect this machine to their network, or correct peers")
        return
    routes = ", ".join(f"{peer.address} by way of {peer.through}" for peer in peers)
    yield ok("network", f"open to {routes}" if peers else "the graph stays on this machine")
