"""Unitree's request protocol, with the write apart from the wait for its reply.

The SDK's own clients do both in one call, and first wait for a matched reader. A stop can wait
for neither, and a trick must give up its permit while its reply is outstanding.
"""

import itertools
import json
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from unitree_sdk2py.core.channel_name import ChannelType, GetClientChannelName
from unitree_sdk2py.idl.unitree_api.msg import dds_ as idl

from biddable.robots.go2.api import Api
from biddable.robots.go2.dds import Network, encoded


class Reply:
    """`code` is None until the robot answers, which it may never do."""

    def __init__(self) -> None:
        self.code: int | None = None
        self.data = ""
        self.binary = b""
        self.arrived = threading.Event()


class Rpc:
    def __init__(self, network: Network, services: Sequence[str]) -> None:
        # Every client hears every reply, so ids start from the clock, as the SDK's do.
        self._ids = itertools.count(time.monotonic_ns())
        # A reply that nobody holds any longer is forgotten.
        self._awaited: WeakValueDictionary[tuple[int, int], Reply] = WeakValueDictionary()
        self._readers = [
            network.reader(GetClientChannelName(name, ChannelType.RECV), idl.Response_, self._hear)
            for name in services
        ]
        topics = {name: GetClientChannelName(name, ChannelType.SEND) for name in services}
        writers = network.writers(dict.fromkeys(topics.values(), idl.Request_))
        self._writers = {name: writers[topic] for name, topic in topics.items()}

    def send(self, api: Api, parameter: Mapping[str, object] | None = None) -> Reply:
        """Write one request from this thread, without a lock or a wait."""
        reply = Reply()
        identity = idl.RequestIdentity_(next(self._ids), api.id)
        self._awaited[identity.id, api.id] = reply
        policy = idl.RequestPolicy_(0, not api.answered)
        header = idl.RequestHeader_(identity, idl.RequestLease_(0), policy)
        request = idl.Request_(header, json.dumps(parameter or {}, allow_nan=False), [])
        if writer := self._writers.get(api.service):
            writer.Write(encoded(request))
        return reply

    def close(self) -> None:
        writers, self._writers = self._writers, {}
        for writer in writers.values():
            writer.CloseWriter()
        while self._readers:
            self._readers.pop().CloseReader()

    def _hear(self, response: Any) -> None:
        identity = response.header.identity
        if reply := self._awaited.get((identity.id, identity.api_id)):
            reply.data, reply.binary = response.data, bytes(response.binary)
            reply.code = response.header.status.code
            reply.arrived.set()
