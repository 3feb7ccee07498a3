"""The Go2's driver, on Unitree's SDK."""

import logging
import math
import time

from biddable.actions.catalogue import Call
from biddable.actions.state import Pose, RobotState, Velocity
from biddable.robots.driver import POLL_PERIOD, Cue, Permit, StepError, Telemetry, UnseenError
from biddable.robots.go2 import api
from biddable.robots.go2.avoidance import Avoidance
from biddable.robots.go2.brake import Brake
from biddable.robots.go2.catalogue import CATALOGUE
from biddable.robots.go2.light import Light
from biddable.robots.go2.link import Link
from biddable.robots.go2.settings import Go2Settings
from biddable.robots.go2.steps import START_SECONDS, Step
from biddable.robots.walking import walk

_SETTLE_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Go2Driver:
    def __init__(self, settings: Go2Settings) -> None:
        self._link = Link(settings, api.AVOID, api.VUI)
        self._monitor = self._link.monitor
        self._brake = Brake(self._link.rpc, self._monitor)
        self._avoidance = Avoidance(self._brake) if settings.obstacle_avoidance else None
        self._light = Light(self._link.rpc)
        try:
            self._take_over()
        except BaseException:
            self.close()
            raise

    def state(self) -> RobotState:
        return self._monitor.state()

    def telemetry(self) -> Telemetry:
        return self._monitor.telemetry()

    def halt(self) -> None:
        try:
            self._brake.stop()
        except Exception:
            _log.exception("could not write a stop to the Go2")

    def drive(self, velocity: Velocity) -> None:
        if not all(map(math.isfinite, velocity)):
            self.halt()
            return
        velocity = velocity.clamped(CATALOGUE.gait.top)
        if self._avoidance:
            self._avoidance.drive(velocity)
        else:
            self._brake.move(api.MOVE, dict(zip("xyz", velocity, strict=True)))

    def perform(self, call: Call, speed: Velocity, permit: Permit) -> None:
        action = CATALOGUE.actions.get(call.action)
        if action is None or action not in CATALOGUE.motions:
            raise StepError(f"the Go2 cannot be asked to {call.action}")
        if problem := action.argument_problem(call.args):
            raise StepError(problem)
        args = action.complete(call.args)
        # A release that is still on its way would land in the middle of this step.
        permit.wait_until(lambda: not self._brake.releasing("pose"), START_SECONDS)
        state = self.state()
        if action.name in state.unavailable:
            raise StepError(state.unavailable[action.name])
        if state.stance is None or state.stance not in action.stances:
            found = state.stance or state.posture
            raise StepError(state.detail or f"it cannot {action.name} while it is {found}")

        step = Step(action, self._monitor, self._brake, permit)
        if action.walks:
            self._walk(action.displacement(args), speed, permit)
        elif action.energy == "posture":
            step.change_posture(state.stance)
        elif action.name in ("pose", "euler"):
            step.pose(args)
        elif action.name == "speed_level":
            step.set_speed_level(args["level"])
        else:
            step.trick()

    def show(self, cue: Cue) -> None:
        self._light.show(cue)

    def talk(self, talking: bool) -> None:
        """A Go2 has no mouth."""

    def close(self) -> None:
        self.halt()
        self._brake.close()
        self._link.close()

    def _take_over(self) -> None:
        """An earlier bridge may have died in mid-walk, or while it held a mode."""
        self.halt()
        self._link.wait_for_robot()
        self._brake.hold("avoidance")
        # Only when it is on: what this call does to a robot in another posture is not known.
        if self._monitor.activity == "pose":
            self._brake.hold("pose")
        self.halt()
        deadline = time.monotonic() + _SETTLE_SECONDS
        while time.monotonic() < deadline and not self._at_rest():
            time.sleep(POLL_PERIOD)

    def _at_rest(self) -> bool:
        return not (self._brake.releasing("avoidance") or self.state().moving)

    def _walk(self, target: Pose, speed: Velocity, permit: Permit) -> None:
        try:
            if self._avoidance:
                self._take_avoidance(self._avoidance, permit)
            walk(self, CATALOGUE.gait, target, speed, permit)
        except StepError:
            if not self._monitor.silence:
                raise
        if silence := self._monitor.silence:
            raise UnseenError(silence)

    def _take_avoidance(self, avoidance: Avoidance, permit: Permit) -> None:
        def in_control() -> bool:
            with permit.sending():
                return avoidance.take_control()

        taken = False
        try:
            taken = permit.wait_until(in_control, START_SECONDS)
        finally:
            if not taken:
                self.halt()
        if not taken:
            raise StepError(avoidance.problem)
