"""An open connection to a Go2. By itself it only listens and asks, and never moves the robot."""

import math
import time

from biddable.errors import BiddableError
from biddable.robots.go2 import api
from biddable.robots.go2.dds import join
from biddable.robots.go2.monitor import Monitor
from biddable.robots.go2.rpc import Reply, Rpc
from biddable.robots.go2.settings import Go2Link

OPEN_SECONDS = 10.0
# A robot in the middle of a trick answers nothing, and is no less there for that.
_ANSWER_SECONDS = 2.0
_POLL_PERIOD = 0.05


class Link:
    def __init__(self, settings: Go2Link, *more_services: str) -> None:
        self._settings = settings
        network = join(settings.network_interface, settings.robot_domain)
        self.rpc = Rpc(network, (api.SPORT, api.SWITCHER, *more_services))
        self.monitor = Monitor(network, self.rpc)

    def wait_for_robot(self, seconds: float | None = None) -> None:
        """Returns once state arrives, or raises an error that names the likely cause."""
        deadline = time.monotonic() + (seconds or OPEN_SECONDS)
        while self.monitor.silence:
            if time.monotonic() > deadline:
                raise BiddableError(self._absence())
            time.sleep(_POLL_PERIOD)
        # Requests are lost until discovery has finished both ways, which an answer proves.
        deadline = time.monotonic() + _ANSWER_SECONDS
        asked: list[Reply] = []
        while time.monotonic() < deadline:
            if all(reply.code is None for reply in asked):
                asked.append(self.rpc.send(api.SPORT_VERSION))
            elif self.monitor.controller is not None:
                return
            time.sleep(_POLL_PERIOD)

    def close(self) -> None:
        self.monitor.close()
        self.rpc.close()

    def _absence(self) -> str:
        state = self.monitor.state()
        if math.isfinite(state.battery):
            return state.detail
        return (
            f"no Go2 answers on {self._settings.network_interface} "
            f"(DDS domain {self._settings.robot_domain}). Check that the robot is on, that "
            "network_interface names the wired one, and that this has an address in "
            "192.168.123.0/24. Only the EDU model speaks DDS: a stock Air or Pro does not"
        )
