"""The SDK's channels, on a DDS participant that is bound to one interface."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any
from xml.sax.saxutils import quoteattr

import psutil
from cyclonedds.core import DDSException
from cyclonedds.domain import Domain, DomainParticipant
from cyclonedds.idl._support import Buffer
from unitree_sdk2py.core.channel import Channel

from biddable.errors import BiddableError
from biddable.robots.go2.install import check_loaded_library
from biddable.robots.go2.settings import LOOPBACK

# The SDK's own configuration, without its trace to a /tmp file that all users share.
_CONFIG = """<CycloneDDS><Domain Id="any">
<General><Interfaces>
<NetworkInterface name={interface} priority="default" multicast="default"/>
</Interfaces></General>{discovery}
</Domain></CycloneDDS>"""
# What CycloneDDS falls back to on a plain loopback. Spelled out, it comes without a warning.
_UNICAST = """<General><AllowMulticast>false</AllowMulticast></General>
<Discovery><ParticipantIndex>auto</ParticipantIndex>
<Peers><Peer Address="127.0.0.1"/></Peers></Discovery>"""

_log = logging.getLogger(__name__)


class Network:
    """Get one from `join`: a process can create each domain only once."""

    def __init__(self, interface: str, domain: int) -> None:
        check_loaded_library()
        plain = interface == LOOPBACK and "multicast" not in psutil.net_if_stats()[interface].flags
        config = _CONFIG.format(interface=quoteattr(interface), discovery=_UNICAST if plain else "")
        try:
            self._domain = Domain(domain, config)
            self._participant = DomainParticipant(domain)
        except DDSException as error:
            raise BiddableError(
                f"cannot open DDS domain {domain} on {interface}: check that the cable is in and "
                f"that the interface is up, with an address in 192.168.123.0/24 ({error})"
            ) from None

    def writers(self, topics: Mapping[str, type]) -> dict[str, Any]:
        """A channel for each topic. Write only `encoded` samples to them."""
        channels = {name: Channel(self._participant, name, kind) for name, kind in topics.items()}
        # The SDK sleeps for 0.2 s after making each writer.
        with ThreadPoolExecutor(len(channels)) as pool:
            list(pool.map(Channel.SetWriter, channels.values()))
        return channels

    def reader(self, topic: str, message_type: type, handler: Callable[[Any], None]) -> Any:
        """`handler` runs on the thread that receives every topic, so it must not block."""

        def guarded(sample: Any) -> None:
            try:
                handler(sample)
            except Exception:
                _log.exception("dropped a sample of %s", topic)

        channel = Channel(self._participant, topic, message_type)
        channel.SetReader(handler=guarded)
        return channel


join = cache(Network)


def encoded(sample: Any) -> Any:
    """Serialise `sample` now, into a buffer of its own.

    CycloneDDS shares one buffer among all samples of a type, without a lock. Two threads could
    splice their requests, and id 1001 is a harmless query on one service and Damp on another.
    """
    data = type(sample).serialize(sample, buffer=Buffer())
    sample.serialize = lambda **_: data
    return sample
