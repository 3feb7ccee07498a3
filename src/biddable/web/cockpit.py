"""Carries out the pages' orders, and follows the graph's news. It lives on the server's thread."""

import uuid
from collections.abc import Sequence
from dataclasses import replace

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import MAX_TRANSIT, Origin
from biddable.actions.state import RobotState
from biddable.brain.words import is_stop
from biddable.errors import BiddableError
from biddable.web import keys
from biddable.web.graph import Gate, Outlet, Readings
from biddable.web.key_press import KeyPress
from biddable.web.orders import Answer, AnyOrder, Button, Key, Order, Plain, Push, Say, Speech
from biddable.web.page import Page
from biddable.web.transcript import Transcript
from biddable.web.wheel import Wheel

MOST_PAGES = 16


class Cockpit:
    def __init__(self, catalogue: Catalogue, outlet: Outlet, readings: Readings) -> None:
        self.pages: dict[str, Page] = {}
        self.transcript = Transcript()
        self.readings = readings
        self._catalogue = catalogue
        self._out = outlet
        self._wheel = Wheel(outlet, readings, catalogue.gait.top)
        self._key: KeyPress | None = None
        self._gate = Gate()

    def open(self) -> Page:
        if len(self.pages) >= MOST_PAGES:
            raise BiddableError(f"at most {MOST_PAGES} pages can be open at once")
        page = Page()
        self.pages[page.name] = page
        self._out.watch_robot(True)
        return page

    def close(self, page: Page) -> None:
        self._halt_for(page)
        del self.pages[page.name]
        self._out.watch_robot(bool(self.pages))

    def halt(self) -> None:
        for page in self.pages.values():
            self._halt_for(page)

    def take(self, page: Page, order: AnyOrder) -> None:
        if isinstance(order, Plain):
            self._take_plain(page, order)
        elif isinstance(order, Push):
            self._push(page, order)
        elif isinstance(order, Say) and is_stop(order.text):
            self._out.say(replace(page.origin(order), language=""), order.text)
        elif self._came_late(order):
            page.tell("it was held up on its way from the page", "expired")
        elif isinstance(order, Say):
            # Its words show its language, whichever the page is in.
            self._out.say(replace(page.origin(order, order.begun), language=""), order.text)
        elif isinstance(order, Button):
            origin = page.origin(order)
            self._out.request(origin, call := Call(order.action, order.args))
            self.transcript.note(origin, kind="button", text=str(call))
        elif isinstance(order, Answer):
            self._out.answer(order.question, page.origin(order), order.yes, page.tell)
        else:
            self._press_key(page, order)
        self.review()

    def hear(self, speech: Speech, pcm: Sequence[int]) -> None:
        if (page := self.pages.get(speech.page)) is None:
            raise BiddableError("the page that recorded this is no longer connected")
        # However late it is, it may be a stop. The gate drops it if it is anything else.
        self._out.hear(replace(page.origin(speech, speech.begun), language=""), pcm, speech.rate)

    def stop(self, origin: Origin, *, emergency: bool = False, everyone: bool = True) -> None:
        self._out.stop(origin, emergency=emergency, everyone=everyone)
        self.stopped(origin, emergency)

    def stopped(self, origin: Origin, emergency: bool) -> None:
        """Anyone's stop, including our own once more as it comes back on the topic."""
        if self._key and origin.id and origin.id == self._key.clearing:
            return
        self.transcript.stop(replace(origin, id=origin.id or uuid.uuid4().hex[:16]), emergency)
        self._wheel.take_away()
        self._drop_key()
        for page in self.pages.values():
            page.disarm()

    def review(self) -> None:
        """Call after any news."""
        before, self._gate = self._gate, self.readings.gate
        gate = self._gate
        self.transcript.pinned = (gate.question, gate.running, gate.goal)
        if self._key and not self._key.advance(gate, self.transcript, self._out):
            self._key = None
        if gate.question != before.question or not gate.follows(before.token):
            for page in self.pages.values():
                page.news.set()

    def _take_plain(self, page: Page, order: Plain) -> None:
        if order.do == "beat":
            page.hungry.set()
            if not self._came_late(order) and page.presence_is_due():
                self._out.announce(page.name)
        elif order.do in ("stop", "emergency"):
            self.stop(page.origin(order), emergency=order.do == "emergency")
        elif order.do == "release":
            self._wheel.release(page)
        elif order.do == "blur":
            self._halt_for(page)
        elif order.do == "listen":
            self._out.hush()
        elif order.do == "log":
            line = _described(self.readings.fresh_state(), self.readings.gate)
            self.transcript.note(page.origin(order), kind="state", text=line)
            self._out.note(line)
        elif self._came_late(order) or not self.readings.gate.follows(page.origin(order).token):
            # A reset that was clicked before someone's emergency stop must not undo it.
            page.tell("the reset was asked for before the latest stop", "superseded")
        else:
            self._out.reset(page.tell)

    def _push(self, page: Page, push: Push) -> None:
        if push.do == "hold":
            self._wheel.hold(page, push)
        elif rule := self._wheel.obstacle(push):
            page.tell("that would not move the robot", rule)
            page.disarm()
        elif any(push.shares):
            takes_over = self._under_way()
            self._drop_key()
            self._wheel.press(page, push)
            if takes_over:
                self.transcript.note(page.origin(push), kind="key", text=push.hand, took_over=True)

    def _press_key(self, page: Page, order: Key) -> None:
        readings, origin = self.readings, page.origin(order)
        state, running = readings.fresh_state(), self.transcript.entries.get(readings.gate.running)
        steps = running.steps if running else ()
        call = keys.motion_for(self._catalogue, order.key, state, readings.eye, steps)
        if call is None:
            return
        takes_over = bool(self._under_way())
        occupied = takes_over or self._wheel.held or (state.moving and not state.manual)
        # One that the gate is sure to refuse goes straight there, and ends nothing.
        refused = state.posture == "fallen" or not readings.gate.follows(origin.token)
        self._drop_key()
        if occupied and not refused:
            self.stop(clearing := page.origin(order), everyone=False)
            self.transcript.note(clearing, kind="key", text=order.key, took_over=takes_over)
            self._key = KeyPress(page, origin, call, clearing.id)
        else:
            self._out.request(origin, call)
            self._key = KeyPress(page, origin, call)
        self.transcript.note(origin, kind="key", text=order.key, steps=(call,))

    def _drop_key(self) -> None:
        if self._key:
            self._key.abandon(self.transcript)
        self._key = None

    def _halt_for(self, page: Page) -> None:
        """Nobody is at this page's controls. What other inputs started is theirs to watch."""
        self._wheel.release(page)
        if self._key and self._key.page is page:
            self._drop_key()
        entry = self.transcript.entries.get(self._under_way())
        if entry and entry.input == page.name:
            origin = page.origin(Order())
            self.stop(origin, everyone=False)
            self.transcript.note(origin, kind="unattended")

    def _under_way(self) -> str:
        return self.readings.gate.goal or self.readings.gate.running

    def _came_late(self, order: Order) -> bool:
        return self.readings.gate.token.time - order.token[2] > MAX_TRANSIT


def _described(state: RobotState, gate: Gate) -> str:
    x, y, yaw = state.pose
    return (
        f"posture={state.posture} readiness={state.readiness} battery={state.battery:.0f} "
        f"motor_temperature={state.motor_temperature:.0f} x={x:.2f} y={y:.2f} yaw={yaw:.2f} "
        f"roll={state.roll:.2f} pitch={state.pitch:.2f} latched={gate.latched}"
    )
