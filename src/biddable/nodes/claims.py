"""Names that only one process on this machine may hold, and the graphs that they reveal.

A claim is an abstract Unix socket: the kernel frees it when its holder dies, however it dies.
"""

import hashlib
import re
import socket
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from biddable.errors import BiddableError
from biddable.nodes.network import users_domain
from biddable.nodes.peers import Peer


class Address(NamedTuple):
    """Where one robot's graph is."""

    domain: int
    namespace: str

    def __str__(self) -> str:
        return f"domain {self.domain}, namespace {self.namespace}"


def try_claim(name: str) -> socket.socket | None:
    """The claim lasts for as long as the socket is kept."""
    holder = socket.socket(socket.AF_UNIX)
    try:
        holder.bind(f"\0biddable:{name}")
    except OSError:
        holder.close()
        return None
    return holder


def claim_role(role: str, address: Address) -> socket.socket:
    if holder := try_claim(f"{role}:{address.domain}:{address.namespace}"):
        return holder
    raise BiddableError(f"another {role} is running in {address}: a robot may have only one")


def claim_link(endpoint: str) -> socket.socket:
    if holder := try_claim(f"link:{hashlib.sha256(endpoint.encode()).hexdigest()}"):
        return holder
    raise BiddableError(f"another bridge is running on {endpoint}: a robot may have only one")


def claim_domain(domains: Iterable[int]) -> tuple[int, socket.socket]:
    in_use = {address.domain for _, address in roles()}
    for domain in domains:
        if domain not in in_use and (holder := try_claim(f"domain:{domain}")):
            return domain, holder
    raise BiddableError("too many simulated graphs are running on this machine")


def post_peer(address: Address, peer: Peer) -> socket.socket:
    """Tells this machine's commands that the graph at `address` is open to `peer`."""
    if holder := try_claim(f"{_peer_prefix(address)}:{peer.address}:{peer.through}"):
        return holder
    raise BiddableError(f"another graph is running in {address}")


def peers_of(address: Address) -> list[Peer]:
    return sorted(Peer(*each) for each in _claimed(rf"{_peer_prefix(address)}:([\d.]+):([\d.]+)"))


def _peer_prefix(address: Address) -> str:
    # A socket's name has no room for the longest namespace and two addresses.
    return f"peer-{hashlib.sha256(str(address).encode()).hexdigest()[:16]}"


def _claimed(pattern: str) -> list[Any]:
    sockets = Path("/proc/net/unix").read_text(errors="replace")
    return re.findall(f"@biddable:{pattern}$", sockets, re.MULTILINE)


def roles() -> set[tuple[str, Address]]:
    found = _claimed(r"([a-z ]+):(\d+):(/[\w/]*)")
    return {(role, Address(int(domain), namespace)) for role, domain, namespace in found}


def find_graphs(namespace: str | None = None) -> list[Address]:
    """The graphs that a command may mean, given ROS_DOMAIN_ID and perhaps a namespace."""
    domain = users_domain()
    wanted = None if namespace is None else "/" + namespace.strip("/")
    running = {address for _, address in roles()}
    private = {int(each) for each in _claimed(r"domain:(\d+)")}
    found = [
        address
        for address in sorted(running)
        if (address.domain == domain if domain else address.domain not in private)
        and wanted in (None, address.namespace)
    ]
    if found:
        return found
    if domain:
        # Its compiler may be on another machine.
        return [Address(domain, wanted or "/")]
    where = f" in namespace {wanted}" if wanted else ""
    raise BiddableError(f"no graph is running{where}: start one with `biddable up`")


def find_graph(namespace: str | None = None) -> Address:
    first, *others = find_graphs(namespace)
    if others:
        listed = "; ".join(map(str, [first, *others]))
        raise BiddableError(
            f"several graphs are running ({listed}): choose with ROS_DOMAIN_ID or --namespace"
        )
    return first
