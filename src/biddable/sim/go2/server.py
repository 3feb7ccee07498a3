"""Serves a simulated Go2's services and state topics, always on loopback."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from unitree_sdk2py.core.channel_name import ChannelType, GetServerChannelName
from unitree_sdk2py.idl.unitree_api.msg import dds_ as idl
from unitree_sdk2py.idl.unitree_go.msg.dds_ import LowState_, SportModeState_, WirelessController_

from biddable.robots.go2 import api, codes
from biddable.robots.go2.dds import encoded, join
from biddable.robots.go2.settings import LOOPBACK
from biddable.sim.go2.controller import Motion
from biddable.sim.go2.reports import Reports
from biddable.sim.go2.robot import SimulatedGo2
from biddable.sim.go2.services import SERVICES, Call, Services, read_call

STATE_PERIOD = 0.05
# On a stalled machine the simulated clock slows, so that no motion goes unreported.
_LONGEST_ADVANCE = 0.1
# As deep as the queue of the SDK's own server.
_BACKLOG = 10
# A real robot sends the second of each pair at 300 or 500 Hz. Here both go at 20 Hz.
_SPORT_TOPICS = (api.SPORT_STATE, "rt/sportmodestate")
_LOW_TOPICS = (api.LOW_STATE, "rt/lowstate")


class _Request(NamedTuple):
    call: Call
    header: Any


class Server:
    def __init__(self, robot: SimulatedGo2, domain: int) -> None:
        self._robot = robot
        self._services = Services(robot)
        self._reports = Reports(robot)
        self._inbox: queue.SimpleQueue[_Request] = queue.SimpleQueue()
        self._backlog: deque[_Request] = deque(maxlen=_BACKLOG)
        self._unanswered: tuple[_Request, Motion] | None = None
        self._camera = ThreadPoolExecutor(1)
        self._camera_slots = threading.Semaphore(_BACKLOG)
        network = join(LOOPBACK, domain)
        self._writers = network.writers(
            {
                **{_reply_topic(service): idl.Response_ for service in SERVICES},
                **dict.fromkeys(_SPORT_TOPICS, SportModeState_),
                **dict.fromkeys(_LOW_TOPICS, LowState_),
                api.REMOTE: WirelessController_,
            }
        )
        self._readers = [
            network.reader(
                GetServerChannelName(service, ChannelType.RECV),
                idl.Request_,
                partial(self._hear, service),
            )
            for service in SERVICES
        ]

    def serve(self, finished: Callable[[], bool]) -> None:
        advanced_at = report_at = time.monotonic()
        while not finished():
            request = None
            with suppress(queue.Empty):
                request = self._inbox.get(timeout=max(report_at - time.monotonic(), 0))
            now = time.monotonic()
            with self._robot.lock:
                self._robot.advance(min(now - advanced_at, _LONGEST_ADVANCE))
                advanced_at = now
                self._finish_motion()
                if request:
                    self._take(request)
                if now >= report_at:
                    report_at = max(report_at + STATE_PERIOD, now + STATE_PERIOD / 2)
                    self._report()

    def close(self) -> None:
        for reader in self._readers:
            reader.CloseReader()
        self._camera.shutdown(cancel_futures=True)
        for writer in self._writers.values():
            writer.CloseWriter()

    def _hear(self, service: str, message: Any) -> None:
        conditions = self._robot.conditions
        if conditions.silent or (service == api.SPORT and not conditions.sport_service):
            return
        if service == api.SPORT and conditions.lose_requests:
            conditions.lose_requests -= 1
            return
        call = read_call(service, message.header.identity.api_id, message.parameter)
        self._robot.wire.record(call.name, call.kind, call.args)
        self._inbox.put(_Request(call, message.header))

    def _take(self, request: _Request) -> None:
        call, conditions = request.call, self._robot.conditions
        running = self._robot.controller.motion
        if call.name == "GetImageSample":
            if conditions.camera and self._camera_slots.acquire(blocking=False):
                self._camera.submit(self._send_photo, request)
        elif running and call.service == api.SPORT and call.name != "Damp":
            if conditions.busy_requests == "queued":
                self._backlog.append(request)
            elif call.name != "StopMove":
                self._answer(request, codes.IGNORED)
        else:
            code, data = self._services.handle(call)
            begun = self._robot.controller.motion
            if begun and begun is not running and conditions.replies == "late":
                self._unanswered = request, begun
            else:
                self._answer(request, code, data)

    def _finish_motion(self) -> None:
        controller = self._robot.controller
        if self._unanswered and self._unanswered[1] is not controller.motion:
            (request, motion), self._unanswered = self._unanswered, None
            self._answer(request, 0 if motion.elapsed >= motion.seconds else codes.OVERTIME)
        while self._backlog and not controller.motion:
            self._take(self._backlog.popleft())

    def _send_photo(self, request: _Request) -> None:
        try:
            self._answer(request, 0, binary=self._robot.photo())
        finally:
            self._camera_slots.release()

    def _answer(self, request: _Request, code: int, data: str = "", binary: bytes = b"") -> None:
        conditions = self._robot.conditions
        if request.header.policy.noreply or conditions.drop_replies or conditions.silent:
            return
        header = idl.ResponseHeader_(request.header.identity, idl.ResponseStatus_(code))
        self._publish(idl.Response_(header, data, binary), _reply_topic(request.call.service))

    def _report(self) -> None:
        conditions, reports = self._robot.conditions, self._reports
        if conditions.silent:
            return
        reports.refresh()
        if conditions.sport_service:
            self._publish(reports.sport, *_SPORT_TOPICS)
        self._publish(reports.low, *_LOW_TOPICS)
        if reports.remote:
            self._publish(reports.remote, api.REMOTE)

    def _publish(self, message: Any, *topics: str) -> None:
        sample = encoded(message)
        for topic in topics:
            self._writers[topic].Write(sample)


def _reply_topic(service: str) -> str:
    return str(GetServerChannelName(service, ChannelType.SEND))
