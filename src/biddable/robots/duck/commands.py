"""Everything that we can write to move a duck. The calls that collapse it or power it off are
not here, and no caller chooses a method's name."""

import math
import time
from concurrent import futures
from contextlib import suppress

from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.robots.driver import HaltedError, Permit
from biddable.robots.duck.catalogue import GAIT
from biddable.robots.duck.gestures import Head, Keyframe, Sound
from biddable.robots.duck.rpc import Connection, Reply, result_of
from biddable.robots.duck.writers import Writers

# The duck starts glancing around by itself once nobody has steered its head for a while.
GAZE_RESEND_SECONDS = 1.0


class Commands:
    def __init__(self, motion: Connection, queries: Connection, writers: Writers) -> None:
        self._motion = motion
        self._queries = queries
        self._writers = writers
        self._gaze: tuple[Head, Permit] | None = None
        self._gaze_due = 0.0

    def move(self, velocity: Velocity) -> None:
        finite = velocity if all(map(math.isfinite, velocity)) else Velocity()
        # Short decimals come back in the state exactly as they were sent.
        twist = Velocity(*(round(value, 3) for value in finite.clamped(GAIT.top)))
        self._writers.sending(twist)
        self._motion.notify("robot.move", {"vx": twist.x, "vy": twist.y, "vyaw": twist.yaw})

    def stop(self) -> Reply:
        self._writers.sending(Velocity())
        # As a notification, it would be ignored.
        return self._motion.request("robot.stop")

    def halt(self) -> Reply:
        reply = self.stop()
        self.release()
        return reply

    def halt_and_wait(self, timeout: float) -> None:
        try:
            result_of("robot.stop", self.halt().result(timeout))
        except futures.TimeoutError:
            raise BiddableError(f"no answer to robot.stop in {timeout:g} s") from None

    def release(self) -> None:
        """A pose, the head and the beak never expire, and a stop ends none of them."""
        self.end_gaze()
        self.strike(Keyframe(seconds=1.0))

    def strike(self, frame: Keyframe) -> None:
        pose = {"z": frame.rise, "roll": frame.lean, "pitch": frame.stoop, "active": frame.poses}
        self._motion.notify("robot.pose", pose if frame.poses else {"active": False})
        self._motion.notify("robot.head", frame.head._asdict())
        self.beak(frame.beak)

    def beak(self, opening: float) -> None:
        self._motion.notify("robot.mouth", {"open": opening})

    def sound(self, tag: Sound) -> Reply:
        return self._queries.request("robot.sound", {"tag": tag})

    def skill(self, name: str) -> Reply:
        return self._motion.request("robot.do", {"skill": name})

    def enable(self) -> Reply:
        return self._motion.request("robot.enable", {"on": True})

    def start_gaze(self, head: Head) -> None:
        self._gaze = (head, Permit())

    def keep_gaze(self) -> None:
        if (gaze := self._gaze) and time.monotonic() >= self._gaze_due:
            self._gaze_due = time.monotonic() + GAZE_RESEND_SECONDS
            with suppress(HaltedError), gaze[1].sending():
                self._motion.notify("robot.head", gaze[0]._asdict())

    def end_gaze(self) -> bool:
        """Whether one was held."""
        gaze, self._gaze = self._gaze, None
        if gaze:
            gaze[1].revoke()
        return gaze is not None
