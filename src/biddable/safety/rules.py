"""The rules. Each raises RefusalError, naming itself, when it is broken."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from biddable.actions.catalogue import Action, Call, Catalogue
from biddable.actions.contract import Progress
from biddable.actions.plan import Rule
from biddable.actions.state import Pose, RobotState, Stance
from biddable.safety import fence
from biddable.safety.limits import Limits

# Readings outside these ranges come from a broken sensor or link.
PLAUSIBLE = {
    "battery": (0.0, 100.0),
    "motor_temperature": (-40.0, 150.0),
    "roll": (-math.tau, math.tau),
    "pitch": (-math.tau, math.tau),
}


class RefusalError(Exception):
    def __init__(self, rule: Rule, reason: str, action: str = "") -> None:
        super().__init__(reason)
        self.rule = rule
        self.reason = reason
        self.action = action


@dataclass(frozen=True)
class Situation:
    """Everything besides the request and the settings that a verdict rests on."""

    state: RobotState
    fence_centre: Pose
    latched: bool = False
    # A plan is running, or a person is driving through cmd_vel.
    occupied: bool = False
    # The goal that the request is a step of.
    goal: Progress | None = None


class Rules:
    def __init__(self, catalogue: Catalogue, limits: Limits) -> None:
        self._catalogue = catalogue
        self._limits = limits

    # What may be asked for.

    def length(self, calls: Sequence[Call]) -> None:
        most = self._limits.max_steps
        if not 1 <= len(calls) <= most:
            raise RefusalError("plan_length", f"a plan has 1 to {most} actions, not {len(calls)}")

    def allow_list(self, call: Call) -> Action:
        name = call.action
        if problem := self._catalogue.allow_list_problem(name):
            raise RefusalError("allow_list", problem, name)
        if name in self._limits.disabled_actions:
            raise RefusalError("allow_list", f"{name} is in disabled_actions", name)
        action = self._catalogue.actions[name]
        if problem := action.argument_problem(call.args):
            raise RefusalError("arguments", problem, name)
        if action.risk == "high" and not self._limits.allow_high_risk:
            reason = f"{name} is high-risk, and allow_high_risk is off"
            raise RefusalError("high_risk", reason, name)
        return action

    def bounds(self, steps: Sequence[Call]) -> None:
        limits = self._limits
        metres = self.metres(steps)
        if metres > limits.max_distance:
            reason = f"it covers {metres:.3g} m, and the limit is {limits.max_distance:g} m"
            raise RefusalError("distance", reason)
        radians = sum(abs(leg.yaw) for leg in self._legs(steps))
        if radians > limits.max_angle:
            reason = f"it turns {radians:.3g} rad, and the limit is {limits.max_angle:g} rad"
            raise RefusalError("distance", reason)
        seconds = sum(self._catalogue.seconds_for(step, limits.speed) for step in steps)
        if seconds > limits.max_duration:
            reason = f"it could take {seconds:.0f} s, and the limit is {limits.max_duration:g} s"
            raise RefusalError("duration", reason)

    # Whether the robot may move at all.

    def measured(self, state: RobotState) -> None:
        cause = f": {state.detail}" if state.detail else ""
        if not 0 <= state.age <= self._limits.state_timeout:
            raise RefusalError("state_unknown", f"there is no fresh state from the robot{cause}")
        for name, (low, high) in PLAUSIBLE.items():
            value = getattr(state, name)
            if not low <= value <= high:
                raise RefusalError("state_unknown", f"the robot's {name} reads {value:g}{cause}")
        if not all(map(math.isfinite, state.pose)):
            raise RefusalError("state_unknown", f"the robot's odometry is not a number{cause}")

    def state_problem(self, state: RobotState) -> str:
        """Why the state counts as unknown, or an empty string."""
        try:
            self.measured(state)
        except RefusalError as refusal:
            return refusal.reason
        return ""

    def in_our_hands(self, situation: Situation) -> None:
        if situation.latched:
            raise RefusalError("latched", "the emergency stop holds until a person resets it")
        self.measured(situation.state)
        if situation.state.manual:
            raise RefusalError("manual", "the robot's remote or another program is driving it")
        if situation.state.readiness == "lifted":
            raise RefusalError("lifted", "the robot has been picked up")

    def stance(self, state: RobotState) -> Stance:
        if state.posture == "busy":
            raise RefusalError("busy", "the robot is in the middle of a motion")
        if state.stance is None:
            cause = f": {state.detail}" if state.detail else ""
            raise RefusalError("state_unknown", f"the robot's posture is unknown{cause}")
        return state.stance

    def idle(self, situation: Situation) -> None:
        if situation.occupied or situation.state.moving:
            raise RefusalError("busy", "the robot is still moving: wait, or say stop")

    # Whether its condition allows these steps.

    def fallen(self, state: RobotState, steps: Sequence[Call]) -> None:
        recovers = len(steps) == 1 and "fallen" in self._action(steps[0]).stances
        if state.posture == "fallen" and not recovers:
            raise RefusalError("fallen", "the robot has fallen")

    def tilt(self, state: RobotState, steps: Sequence[Call]) -> None:
        tilt = max(abs(state.roll), abs(state.pitch))
        # A sitting or fallen body is tilted by nature.
        level = tilt <= self._limits.max_tilt or state.posture in ("sitting", "fallen")
        if not level and not self._goes_to_rest(steps):
            raise RefusalError("tilt", f"the robot is tilted by {math.degrees(tilt):.0f} degrees")

    def temperature(self, state: RobotState, steps: Sequence[Call]) -> None:
        hottest = state.motor_temperature
        if hottest >= self._limits.max_motor_temperature and not self._goes_to_rest(steps):
            raise RefusalError("temperature", f"a motor is at {hottest:.0f} C: it may only rest")

    def battery(self, state: RobotState, steps: Sequence[Call]) -> None:
        limits = self._limits
        charge = f"the battery is at {state.battery:.0f}%"
        for action in map(self._action, steps):
            if action.energy != "posture" and state.battery <= limits.battery_critical:
                reason = f"{charge}: only changes of posture are allowed"
                raise RefusalError("battery_critical", reason, action.name)
            too_low = state.battery <= limits.battery_low or self.wants_substitute(state, action)
            if action.energy == "high" and too_low:
                reason = f"{charge}, too low for {action.name}"
                raise RefusalError("battery_low", reason, action.name)

    def wants_substitute(self, state: RobotState, action: Action) -> bool:
        limits = self._limits
        tiring = limits.battery_low < state.battery <= limits.battery_substitute
        return tiring and action.energy == "high" and bool(action.substitute)

    def available(self, state: RobotState, steps: Sequence[Call]) -> None:
        for step in steps:
            if step.action in state.unavailable:
                reason = f"{step.action} is unavailable: {state.unavailable[step.action]}"
                raise RefusalError("unavailable", reason, step.action)

    def fence(self, situation: Situation, steps: Sequence[Call]) -> None:
        radius = self._limits.fence_radius
        if fence.crosses(situation.fence_centre, radius, situation.state.pose, self._legs(steps)):
            raise RefusalError("fence", f"it would leave the {radius:g} m fence")

    def metres(self, steps: Sequence[Call]) -> float:
        return sum(math.hypot(leg.x, leg.y) for leg in self._legs(steps))

    def _goes_to_rest(self, steps: Sequence[Call]) -> bool:
        """Everything asked for ends with the load off the motors, by changes of posture alone."""
        resting = {self._catalogue.rest, "limp"}
        return all(
            action.energy == "posture" and (step.inserted or {*action.stances.values()} <= resting)
            for step, action in zip(steps, map(self._action, steps), strict=True)
        )

    def _action(self, call: Call) -> Action:
        return self._catalogue.actions[call.action]

    def _legs(self, steps: Sequence[Call]) -> list[Pose]:
        return [self._action(step).displacement(step.args) for step in steps]
