"""Opens a graph to named machines, with DDS profiles made from the loopback ones."""

import hashlib
import ipaddress
import os
import socket
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from biddable import paths
from biddable.errors import BiddableError

# Announcements go to this many of a peer's participants. A later one announces itself instead.
ANNOUNCED_PARTICIPANTS = 12


class Peer(NamedTuple):
    address: str
    # This machine's own address on the way there.
    through: str


def find_peers(names: Iterable[str]) -> list[Peer]:
    """This machine may be among `names`, so that one file can serve every host."""
    found = {peer for peer in map(_route_to, names) if peer}
    if not found:
        raise BiddableError("peers names only this machine: add the other one")
    return sorted(found)


def _route_to(name: str) -> Peer | None:
    try:
        address = ipaddress.IPv4Address(socket.gethostbyname(name))
    except (OSError, ValueError):
        raise BiddableError(f"the peer {name!r} is no IPv4 address or known host name") from None
    if address.is_multicast or address.is_unspecified:
        raise BiddableError(f"the peer {name} is not one machine")
    if address.is_loopback:
        return None
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            # For UDP this only looks up the route, and sends nothing.
            probe.connect((str(address), 1))
            through = probe.getsockname()[0]
    except OSError as error:
        raise BiddableError(f"no route leads to the peer {name}: {error.strerror}") from None
    return None if through == str(address) else Peer(str(address), through)


def fastdds_profile(local: Path, domain: int, peers: Sequence[Peer]) -> Path:
    """Loopback stays, so that the nodes of one machine do not depend on the link."""
    root = _read(local)
    # Otherwise a dead link's full buffer would hold up the heartbeat to the bridge.
    _add(root, "transport_descriptor", "non_blocking_send").text = "true"
    # Left alone, it would offer data only on the outer address. Once Wi-Fi had lost that, a
    # command on this machine could hear the graph, but its stop would not arrive.
    _add(root, "rtps", "defaultUnicastLocatorList")
    SubElement(_locator(root, "defaultUnicastLocatorList"), "address").text = "127.0.0.1"
    for own in sorted({peer.through for peer in peers}):
        _add(root, "interfaceWhiteList", "address").text = own
        for locators in ("metatrafficUnicastLocatorList", "defaultUnicastLocatorList"):
            SubElement(_locator(root, locators), "address").text = own
    for peer in peers:
        for participant in range(ANNOUNCED_PARTICIPANTS):
            locator = _locator(root, "initialPeersList")
            SubElement(locator, "address").text = peer.address
            # RTPS's well-known port for discovery.
            SubElement(locator, "port").text = str(7410 + 250 * domain + 2 * participant)
    return _keep(root)


def cyclonedds_profile(local: Path, peers: Sequence[Peer]) -> Path:
    root = _read(local)
    for own in sorted({peer.through for peer in peers}):
        interface = _add(root, "Interfaces", "NetworkInterface")
        # Announcements all leave by the first interface, and loopback's priority is 2.
        interface.attrib = {"address": own, "priority": "3"}
        # `biddable stop` has to start even when Wi-Fi has lost its address.
        interface.set("presence_required", "false")
    for peer in peers:
        _add(root, "Peers", "Peer").set("Address", peer.address)
    # After a long outage, the hosts find each other again at the next announcement.
    _add(root, "Discovery", "SPDPInterval").text = "1 s"
    return _keep(root)


def _read(profile: Path) -> Element:
    """Without XML namespaces, which would be written back as prefixes that DDS cannot read."""
    root = ElementTree.parse(profile).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _add(root: Element, parent: str, tag: str) -> Element:
    return SubElement(next(root.iter(parent)), tag)


def _locator(root: Element, parent: str) -> Element:
    return SubElement(_add(root, parent, "locator"), "udpv4")


def _keep(root: Element) -> Path:
    """Named after its content, so that exported paths stay good through restarts."""
    content = ElementTree.tostring(root)
    file = paths.cache_dir() / "dds" / f"{hashlib.sha256(content).hexdigest()[:16]}.xml"
    try:
        if not file.is_file() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            partial = file.with_suffix(f".{os.getpid()}")
            partial.write_bytes(content)
            partial.replace(file)
    except OSError as error:
        raise BiddableError(f"cannot write the DDS profile {file}: {error.strerror}") from None
    return file
