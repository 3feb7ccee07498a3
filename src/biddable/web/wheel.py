"""Driving by hand. All pages share one velocity topic, so one hand has it at a time."""

from biddable.actions.plan import Token
from biddable.actions.state import Velocity
from biddable.web.graph import Outlet, Readings
from biddable.web.orders import Push
from biddable.web.page import Page

# Seconds. A push that was held up for longer says nothing about where the hand is now.
LATEST_PUSH = 0.5


class Wheel:
    """It repeats nothing: each velocity is a page's own heartbeat, so silence halts the robot."""

    def __init__(self, outlet: Outlet, readings: Readings, top: Velocity) -> None:
        self._out = outlet
        self._readings = readings
        self._top = top
        self._holder: Page | None = None
        self._pushed_at = 0.0

    @property
    def held(self) -> bool:
        return self._holder is not None

    def obstacle(self, push: Push) -> str:
        """The rule by which a new press would move nothing, and so must take nothing over."""
        gate, posture = self._readings.gate, self._readings.fresh_state().posture
        if gate.latched:
            return "latched"
        if not gate.follows(Token(*push.token)):
            return "superseded"
        if self._is_late(push):
            return "expired"
        return {"sitting": "posture", "lying": "posture", "fallen": "fallen"}.get(posture, "")

    def press(self, page: Page, push: Push) -> None:
        if self._holder and self._holder is not page:
            self._holder.disarm()
        self._holder, self._pushed_at = page, push.token[2]
        # The hand has just come from neutral, which the gate needs to see after a stop.
        self._out.drive(Velocity())
        self.hold(page, push)

    def hold(self, page: Page, push: Push) -> None:
        if self._holder is not page:
            return
        # After a gap the robot has halted, and must not set off again unasked.
        if self._is_late(push) or push.token[2] - self._pushed_at > LATEST_PUSH:
            page.tell("the connection stalled", "input_lost")
            self.take_away()
            return
        self._pushed_at = push.token[2]
        self._out.drive(Velocity(*(s * top for s, top in zip(push.shares, self._top, strict=True))))

    def release(self, page: Page) -> None:
        if self._holder is page:
            self._holder = None
            self._out.drive(Velocity())

    def take_away(self) -> None:
        if page := self._holder:
            page.disarm()
            self.release(page)

    def _is_late(self, push: Push) -> bool:
        now = self._readings.gate.token
        return push.token[0] != now.boot or now.time - push.token[2] > LATEST_PUSH
