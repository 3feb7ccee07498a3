"""The last check before the wire, the same for every robot."""

import logging
import math
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import Outcome, Token
from biddable.actions.state import Velocity
from biddable.robots.driver import Driver, HaltedError, Permit, StepError, UnseenError
from biddable.robots.latch import Latch

# Seconds without the compiler's heartbeat, or without a new velocity, before motion is halted.
SILENCE = 0.5
# The Go2 drops velocity commands that come much faster than this.
DRIVE_SPACING = 0.02
Report = Callable[[Outcome, str], None]


class Bridge:
    """`stop` may be called from any thread, and the rest from one other."""

    def __init__(self, catalogue: Catalogue, driver: Driver, latch: Latch) -> None:
        self.epoch = uuid.uuid4().hex
        self._catalogue = catalogue
        self._driver = driver
        self._latch = latch
        self._token: Token | None = None
        self._heard_at = 0.0
        self._permit = Permit()
        self._permit.revoke()
        self._velocity: Velocity | None = None
        self._velocity_at = self._driven_at = 0.0
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="step")
        self._worker.submit(lambda: None)

    def stop(self) -> None:
        """A stop that did not come through the compiler. The new epoch tells it so."""
        # The epoch changes first, and `_admit` reads it last: one always sees the other.
        self.epoch = ""
        self.halt()
        self.epoch = uuid.uuid4().hex

    def halt(self) -> None:
        self._permit.revoke()
        self._driver.halt()

    def heartbeat(self, token: Token) -> None:
        self._check_compiler()
        if self._token and self._token.boot != token.boot:
            self._token = None
            self.stop()
        self._follow(token)
        self._heard_at = time.monotonic()

    def perform(self, call: Call, speed: Velocity, token: Token, epoch: str, done: Report) -> None:
        if problem := self._out_of_bounds(call, speed):
            done("failed", f"the bridge refused it: {problem}")
        elif not self._permit.revoked:
            done("failed", "the bridge is busy with another step")
        elif problem := self._admit(token, epoch):
            done("stopped", problem)
        else:
            complete = Call(call.action, self._catalogue.actions[call.action].complete(call.args))
            limit = speed.clamped(self._catalogue.gait.top)
            self._worker.submit(self._perform, complete, limit, self._permit, done)

    def drive(self, velocity: Velocity, token: Token, epoch: str) -> None:
        if not all(map(math.isfinite, velocity)) or self._admit(token, epoch):
            self._halt_if_active()
            return
        self._velocity = velocity.clamped(self._catalogue.gait.top)
        self._velocity_at = time.monotonic()
        self._send_velocity()

    def tick(self) -> None:
        """Call at 20 Hz."""
        self._check_compiler()
        state = self._driver.state()
        expired = self._velocity and time.monotonic() - self._velocity_at > SILENCE
        if expired or state.manual:
            self._halt_if_active()
        self._send_velocity()

    def close(self) -> None:
        self.stop()
        self._worker.shutdown()
        self._driver.close()

    def _admit(self, token: Token, epoch: str) -> str:
        """Issues a new permit, or says why not."""
        self._check_compiler()
        newest = self._token
        if newest is None or newest.boot != token.boot:
            return "the bridge has no heartbeat from the compiler that sent it"
        if token.stops < newest.stops or not newest.time - token.time <= SILENCE:
            return "it was sent before a stop, or too long ago"
        if self._latch.is_set():
            return "the emergency stop holds"
        self._follow(token)
        self._permit.revoke()
        self._permit, self._velocity = Permit(self._compiler_is_silent), None
        if not epoch or epoch != self.epoch:
            self._permit.revoke()
            return "it was sent before a stop"
        return ""

    def _follow(self, token: Token) -> None:
        if self._token and token.stops > self._token.stops:
            self._halt_if_active()
        self._token = max(token, self._token or token)

    def _compiler_is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > SILENCE

    def _check_compiler(self) -> None:
        if self._token and self._compiler_is_silent():
            self._token = None
            self.stop()

    def _halt_if_active(self) -> None:
        if not self._permit.revoked:
            self.halt()

    def _out_of_bounds(self, call: Call, speed: Velocity) -> str:
        if problem := self._catalogue.allow_list_problem(call.action):
            return problem
        action = self._catalogue.actions[call.action]
        if not action.stances or not all(0 < limit < math.inf for limit in speed):
            return f"{call.action} is not a motion with speed limits"
        return action.argument_problem(call.args)

    def _send_velocity(self) -> None:
        now = time.monotonic()
        if self._velocity is None or now - self._driven_at < DRIVE_SPACING:
            return
        try:
            with self._permit.sending():
                self._driver.drive(self._velocity)
            self._driven_at = now
        except HaltedError:
            self._velocity = None

    def _perform(self, call: Call, speed: Velocity, permit: Permit, done: Report) -> None:
        outcome: Outcome
        try:
            self._driver.perform(call, speed, permit)
            outcome, reason = "done", ""
        except HaltedError:
            outcome, reason = "stopped", "told to stop"
        except StepError as error:
            # A driver may yield to the remote before the compiler has seen it.
            outcome, reason = "stopped" if self._driver.state().manual else "failed", str(error)
        except UnseenError as error:
            outcome, reason = "unknown", str(error)
        except Exception as error:
            logging.exception("the driver failed during %s", call)
            self._driver.halt()
            outcome, reason = "unknown", f"the driver failed: {error}"
        permit.revoke()
        done(outcome, reason)
