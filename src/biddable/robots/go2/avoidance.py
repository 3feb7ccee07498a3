"""Walking through the Go2's own obstacle avoidance, which must first be given control."""

import math
import time

from biddable.actions.state import Velocity
from biddable.robots.go2 import api, codes
from biddable.robots.go2.brake import Brake
from biddable.robots.go2.rpc import Reply

_HANDSHAKE = (
    (api.AVOID_SWITCH, {"enable": True}),
    (api.AVOID_CONTROL, {"is_remote_commands_from_api": True}),
)
_RESEND_SECONDS = 0.3


class Avoidance:
    def __init__(self, brake: Brake) -> None:
        self._brake = brake
        self._stage = 0
        self._reply = Reply()
        self._refusal: int | None = None
        self._sent_at = -math.inf

    @property
    def problem(self) -> str:
        code = self._reply.code or self._refusal or codes.NO_REPLY
        return f"the Go2's obstacle avoidance did not take control: {codes.describe(code)}"

    def take_control(self) -> bool:
        """Carry the handshake forward without waiting, and say whether it is complete."""
        if not self._brake.holds("avoidance"):
            self._brake.hold("avoidance")
            self._refusal = None
            self._enter(0)
        if self._reply.code == 0:
            self._enter(self._stage + 1)
        if self._stage == len(_HANDSHAKE):
            return True
        if time.monotonic() - self._sent_at > _RESEND_SECONDS:
            self._refusal = self._reply.code
            self._reply = self._brake.move(*_HANDSHAKE[self._stage])
            self._sent_at = time.monotonic()
        return False

    def drive(self, velocity: Velocity) -> None:
        """Until it has control the robot stays put. It never falls back to a blind walk."""
        if self.take_control():
            self._brake.move(api.AVOID_MOVE, {**velocity._asdict(), "mode": 0})

    def _enter(self, stage: int) -> None:
        self._stage, self._reply, self._sent_at = stage, Reply(), -math.inf
