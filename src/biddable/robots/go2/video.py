"""Single pictures from the Go2's front camera."""

import time

from biddable.errors import BiddableError
from biddable.robots.go2 import api, codes
from biddable.robots.go2.dds import join
from biddable.robots.go2.rpc import Reply, Rpc
from biddable.robots.go2.settings import Go2Link

# A picture is many datagrams on a best-effort topic, and losing one loses it.
_RESEND_SECONDS = 0.5
_POLL_PERIOD = 0.01


class Go2Video:
    """It joins only the video service, so it cannot move the robot."""

    def __init__(self, link: Go2Link) -> None:
        self._rpc = Rpc(join(link.network_interface, link.robot_domain), [api.VIDEO])

    def jpeg(self, timeout: float = 2.0) -> bytes:
        """A picture that was asked for during this call, or BiddableError."""
        reply = self._ask(timeout)
        if reply.code != 0:
            code = reply.code or codes.NO_REPLY
            cause = "it did not answer in time" if code == codes.NO_REPLY else codes.describe(code)
            raise BiddableError(f"the Go2's video service gave no picture: {cause}")
        if not reply.binary.startswith(b"\xff\xd8"):
            raise BiddableError("the Go2's video service sent something that is not a JPEG")
        return reply.binary

    def close(self) -> None:
        self._rpc.close()

    def _ask(self, timeout: float) -> Reply:
        asked: list[Reply] = []
        start = time.monotonic()
        while (waited := time.monotonic() - start) < timeout:
            if waited >= len(asked) * _RESEND_SECONDS:
                asked.append(self._rpc.send(api.GET_IMAGE))
            asked[-1].arrived.wait(_POLL_PERIOD)
            for reply in asked:
                if reply.code is not None:
                    return reply
        return Reply()
