"""A question to a person about one compiled plan."""

from dataclasses import dataclass

from biddable.actions.plan import Request, Token, Verdict
from biddable.actions.state import RobotState, wrap_angle
from biddable.safety.compiler import Compiler
from biddable.safety.rules import RefusalError, Situation

# Moved further than this, in metres or radians, the same plan would end somewhere else.
DRIFT = 0.2
# A goal's limits take most of the usual time just to say aloud.
GOAL_PATIENCE = 2


@dataclass(frozen=True)
class Question:
    request: Request
    verdict: Verdict
    state: RobotState
    asked_at: float

    def check_stands(self, compiler: Compiler, situation: Situation, now: float) -> None:
        contract = self.request.contract
        patience = compiler.limits.confirm_timeout * (GOAL_PATIENCE if contract else 1)
        if now - self.asked_at > patience:
            raise RefusalError("no_answer", "nobody answered in time")
        again = compiler.judge_request(self.request, situation)
        uses_body = contract or compiler.catalogue.actions[self.verdict.steps[0].action].stances
        if again != self.verdict or (uses_body and self._moved(situation.state)):
            raise RefusalError("state_changed", "the robot's state changed before the answer")

    def objection_to_yes(self, token: Token, *, spoken: bool) -> str:
        if not token.time >= self.asked_at:
            return "the answer began before the question"
        if spoken and self.verdict.risk == "high":
            return "a high-risk action needs a typed or clicked yes"
        return ""

    def _moved(self, state: RobotState) -> bool:
        before = self.state
        turned = abs(wrap_angle(state.pose.yaw - before.pose.yaw))
        shifted = before.pose.distance_to(state.pose)
        return state.stance != before.stance or max(turned, shifted) > DRIFT
