"""Follows one accepted plan, a step at a time, against the measured state."""

from biddable.actions.catalogue import Action, Call
from biddable.actions.plan import Origin, Outcome, Result, Rule, Verdict
from biddable.actions.state import Stance
from biddable.safety.compiler import Compiler
from biddable.safety.rules import RefusalError, Situation

# Seconds for the state to agree with a bridge that has reported a step done.
SETTLE_TIME = 2.0
# The bridge has its own, tighter time limits. This one catches a bridge that never reports.
OVERRUN_FACTOR = 2.0
OVERRUN_TIME = 10.0
# How a plan or a goal counts when a rule ends it midway. Any other rule leaves it stopped.
BROKEN_OFF: dict[Rule, Outcome] = {
    "state_unknown": "unknown",
    "step_timeout": "unknown",
    "fallen": "failed",
    "posture": "failed",
}


def outcome_of(refusal: RefusalError) -> Outcome:
    return BROKEN_OFF.get(refusal.rule, "stopped")


class Execution:
    def __init__(self, compiler: Compiler, origin: Origin, verdict: Verdict) -> None:
        self.origin = origin
        self.completed = 0
        self.under_way = False
        self._compiler = compiler
        self._verdict = verdict
        self._reported = False

    @property
    def finished(self) -> bool:
        return self.completed == len(self._verdict.steps)

    @property
    def step(self) -> Call:
        return self._verdict.steps[self.completed]

    @property
    def action(self) -> Action:
        return self._compiler.catalogue.actions[self.step.action]

    def begin_step(self, situation: Situation, now: float) -> Call:
        """Takes the situation that was just judged, or that `follow` has just accepted."""
        compiler = self._compiler
        compiler.check_condition(self._verdict.steps[self.completed :], situation)
        expected = compiler.catalogue.seconds_for(self.step, compiler.limits.speed)
        self._deadline = now + OVERRUN_FACTOR * expected + OVERRUN_TIME
        self._reach = situation.fence_centre.distance_to(situation.state.pose)
        self._leaves: Stance = self.action.stances[compiler.rules.stance(situation.state)]
        self.under_way = True
        return self.step

    def reported_done(self, now: float) -> None:
        self._reported = True
        self._deadline = now + SETTLE_TIME

    def follow(self, situation: Situation, now: float) -> None:
        """Counts the step as done once the bridge has said so and the state agrees."""
        state = situation.state
        self._compiler.check_running(self.step, situation, self._reach)
        if self._reported and state.stance == self._leaves and not state.moving:
            self.completed += 1
            self.under_way = self._reported = False
        elif now > self._deadline:
            name = self.step.action
            raise RefusalError("step_timeout", f"the robot never showed the end of {name}", name)

    def result(self, outcome: Outcome, rule: Rule, reason: str = "", action: str = "") -> Result:
        return Result(outcome, rule, reason, action, self._verdict.steps, self.completed)
