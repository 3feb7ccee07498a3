"""Turns a request into a plan that fits the robot's state, or refuses it whole."""

from collections.abc import Sequence

from biddable.actions.catalogue import RISKS, Call, Catalogue, Risk
from biddable.actions.contract import Contract
from biddable.actions.plan import Request, Verdict
from biddable.actions.state import RobotState, Stance
from biddable.safety.contract import ContractRules
from biddable.safety.limits import Limits
from biddable.safety.postures import shortest_path
from biddable.safety.rules import RefusalError, Rules, Situation

# Driving by hand is held to the rules of a walk.
DRIVING = Call("walk")
# Metres that a walk may stray past the fence before it is halted.
FENCE_SLACK = 0.25


class Compiler:
    def __init__(self, catalogue: Catalogue, limits: Limits) -> None:
        self.catalogue = catalogue
        self.limits = limits
        self.rules = Rules(catalogue, limits)
        self.contracts = ContractRules(catalogue, limits, self.rules)
        self._prerequisites = [
            action
            for action in catalogue.motions
            if action.prerequisite and action.name not in limits.disabled_actions
        ]

    def judge(
        self,
        calls: Sequence[Call],
        situation: Situation,
        *,
        proposed: bool,
        contract: Contract | None = None,
    ) -> Verdict:
        if any(call.action == "stop" for call in calls):
            return Verdict("accepted", "stop", "stop is always allowed", steps=(Call("stop"),))
        try:
            if contract:
                return self.contracts.offer(contract, calls, situation)
            if situation.goal is None:
                return self._compile(calls, situation, proposed)
            self.contracts.check_asked(calls, situation.goal)
            verdict = self._compile(calls, situation, proposed)
            return self.contracts.narrow(verdict, situation.goal, situation.state.stance)
        except RefusalError as refusal:
            return Verdict("refused", refusal.rule, refusal.reason, refusal.action)

    def judge_request(self, request: Request, situation: Situation) -> Verdict:
        calls, contract = request.calls, request.contract
        return self.judge(calls, situation, proposed=request.proposed, contract=contract)

    def check_condition(self, steps: Sequence[Call], situation: Situation) -> None:
        """On a whole plan, and again on what is left of it just before each step is sent."""
        state = situation.state
        self.rules.available(state, steps)
        self.rules.tilt(state, steps)
        self.rules.temperature(state, steps)
        self.rules.battery(state, steps)
        self.rules.fence(situation, steps)
        self.contracts.check_way_ahead(steps[0], situation)

    def check_running(self, step: Call, situation: Situation, reach: float) -> None:
        """While `step` is under way, having begun `reach` metres from the fence's centre."""
        state = situation.state
        action = self.catalogue.actions[step.action]
        self.rules.in_our_hands(situation)
        self.rules.temperature(state, [step])
        self.rules.battery(state, [step])
        if not action.tumbles:
            self.rules.fallen(state, [step])
        if action.walks:
            if state.posture == "busy":
                raise RefusalError("posture", "the robot lost its stance while walking")
            self._check_footing(state)
            furthest = max(self.limits.fence_radius, reach) + FENCE_SLACK
            if situation.fence_centre.distance_to(state.pose) > furthest:
                raise RefusalError("fence", "it strayed past the fence")
            self.contracts.check_way_ahead(step, situation)

    def check_driving(self, situation: Situation) -> None:
        state = situation.state
        self.rules.in_our_hands(situation)
        self.rules.allow_list(DRIVING)
        self.rules.temperature(state, [DRIVING])
        self.rules.battery(state, [DRIVING])
        self.rules.fallen(state, [DRIVING])
        self._check_footing(state)

    def _compile(self, calls: Sequence[Call], situation: Situation, proposed: bool) -> Verdict:
        self.rules.length(calls)
        actions = [self.rules.allow_list(call) for call in calls]
        asked = [Call(a.name, a.complete(c.args)) for a, c in zip(actions, calls, strict=True)]
        if not all(action.stances for action in actions):
            if len(actions) > 1:
                raise RefusalError("plan_length", "a memory is written in a request of its own")
            return self._decide(tuple(asked), actions[0].risk, proposed)

        state = situation.state
        self.rules.in_our_hands(situation)
        stance = self.rules.stance(state)
        self.rules.fallen(state, asked)
        self.rules.idle(situation)
        offered = [self._substitute(call, state) for call in asked]
        steps, risk = self._with_prerequisites(offered, stance)
        self.rules.bounds(steps)
        self.check_condition(steps, situation)
        for call, offer in zip(asked, offered, strict=True):
            if offer is not call:
                cause = state.unavailable.get(call.action, "the battery is low")
                reason = f"{offer.action} is offered in place of {call.action}: {cause}"
                return Verdict("ask", "substitute", reason, call.action, steps, risk)
        return self._decide(steps, risk, proposed)

    def _substitute(self, call: Call, state: RobotState) -> Call:
        action = self.catalogue.actions[call.action]
        lacking = action.substitute and action.name in state.unavailable
        if not (lacking or self.rules.wants_substitute(state, action)):
            return call
        offer = Call(
            action.substitute, self.catalogue.actions[action.substitute].complete(call.args)
        )
        self.rules.allow_list(offer)
        return offer

    def _with_prerequisites(
        self, calls: Sequence[Call], start: Stance
    ) -> tuple[tuple[Call, ...], Risk]:
        steps: list[Call] = []
        risks: list[Risk] = []
        stance = start
        for call in calls:
            wanted = self.catalogue.actions[call.action].stances
            route = shortest_path(stance, wanted, self._prerequisites)
            if route is None:
                reason = f"{call.action} cannot be reached from {stance}"
                raise RefusalError("posture", reason, call.action)
            for step in (*route, call):
                action = self.catalogue.actions[step.action]
                steps.append(step)
                risks.append(action.risk_from.get(stance, action.risk))
                stance = action.stances[stance]
        return tuple(steps), max(risks, key=RISKS.index)

    def _check_footing(self, state: RobotState) -> None:
        stance = self.rules.stance(state)
        if stance != "standing":
            raise RefusalError("posture", f"the robot is {stance}, not standing ready to walk")
        self.rules.tilt(state, [DRIVING])

    def _decide(self, steps: tuple[Call, ...], risk: Risk, proposed: bool) -> Verdict:
        if risk == "high":
            return Verdict("ask", "high_risk", "it needs a typed or clicked yes", "", steps, risk)
        if risk == "consequential":
            return Verdict("ask", "consequential", "it needs a person's yes", "", steps, risk)
        if self.limits.confirm == "always":
            return Verdict("ask", "always_confirm", "confirm is set to always", "", steps, risk)
        if proposed and not self.limits.trust:
            return Verdict("ask", "proposed", "it is a guess at what was meant", "", steps, risk)
        return Verdict("accepted", "allowed", "no rule objects", "", steps, risk)
