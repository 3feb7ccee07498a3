"""The rules of a goal's contract. They come on top of all the others, and replace none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.contract import Budget, Contract, Progress
from biddable.actions.plan import Verdict
from biddable.actions.state import Pose, Stance
from biddable.safety.limits import Limits
from biddable.safety.rules import RefusalError, Rules, Situation

# Stands for the goal in its own verdict and result.
GOAL = (Call("goal"),)
BLIND = "there is no live range data, and allow_blind is off"


class ContractRules:
    def __init__(self, catalogue: Catalogue, limits: Limits, rules: Rules) -> None:
        self._actions = catalogue.actions
        self._limits = limits
        self._rules = rules

    def offer(self, wanted: Contract, calls: Sequence[Call], situation: Situation) -> Verdict:
        """The question that opens a goal. No setting skips it."""
        if calls or situation.goal:
            raise RefusalError("contract", "a goal is opened by a request of its own")
        if not all(amount >= 0 for amount in wanted.budget):
            raise RefusalError("contract", "each budget is a number from 0 up")
        names = dict.fromkeys((*wanted.allow, *wanted.ask))
        for name in names:
            if not self._rules.allow_list(Call(name)).stances:
                raise RefusalError("contract", f"{name} cannot be a step of a goal", name)
        ask = [name for name in names if name in wanted.ask or self._actions[name].risk == "high"]
        allow = [name for name in names if name not in ask]
        self._check_can_begin([Call(name) for name in allow], situation)
        budget = Budget._make(map(min, wanted.budget, self._limits.goal_budget))
        contract = Contract(tuple(allow), tuple(ask), budget)
        return Verdict("ask", "goal", _describe(contract), "", GOAL, "consequential", contract)

    def check_asked(self, calls: Sequence[Call], goal: Progress) -> None:
        contract = goal.contract
        if goal.spent.steps + max(len(calls), 1) > contract.budget.steps:
            raise RefusalError("step_budget", f"the goal may take {contract.budget.steps} steps")
        for call in calls:
            if call.action not in (*contract.allow, *contract.ask):
                reason = f"the goal's contract leaves out {call.action[:40]!r}"
                raise RefusalError("contract", reason, call.action)

    def narrow(self, verdict: Verdict, goal: Progress, stance: Stance | None) -> Verdict:
        """Takes a verdict that every other rule has passed."""
        most = goal.contract.budget.metres
        if goal.spent.metres + self._rules.metres(verdict.steps) > most:
            raise RefusalError("distance_budget", f"the goal may cover {most:g} m")
        if verdict.rule == "substitute" or verdict.risk == "high":
            return verdict
        if self._limits.confirm == "always":
            reason = "confirm is set to always"
            return replace(verdict, decision="ask", rule="always_confirm", reason=reason)
        # Such as powering up, which is more than the person agreed to by the action's name.
        riskier = stance in self._actions[verdict.steps[0].action].risk_from
        if not riskier and all(self._is_covered(step, goal.contract) for step in verdict.steps):
            reason = "the goal's contract allows it"
            return replace(verdict, decision="accepted", rule="contract", reason=reason)
        return replace(verdict, decision="ask", rule="goal", reason="the goal still asks for it")

    def check_way_ahead(self, step: Call, situation: Situation) -> None:
        """Just before a goal's step, and all through its walks."""
        if situation.goal is None or not _goes_ahead(self._travel(step)):
            return
        clearance = situation.state.clearance
        if math.isnan(clearance) and not self._limits.allow_blind:
            raise RefusalError("blind", BLIND, step.action)
        if clearance <= self._limits.min_clearance:
            raise RefusalError("obstacle", f"something is {clearance:.2f} m ahead", step.action)

    def _check_can_begin(self, allowed: Sequence[Call], situation: Situation) -> None:
        state = situation.state
        self._rules.in_our_hands(situation)
        self._rules.stance(state)
        self._rules.fallen(state, [])
        self._rules.idle(situation)
        self._rules.temperature(state, allowed)
        self._rules.battery(state, allowed)
        ranges = state.looks_aside or not math.isnan(state.clearance)
        if Call("walk") in allowed and not (ranges or self._limits.allow_blind):
            raise RefusalError("blind", BLIND, "walk")

    def _is_covered(self, step: Call, contract: Contract) -> bool:
        if step.action in contract.ask:
            return False
        # No range sensor watches the sides or the back.
        travel = self._travel(step)
        unwatched = (travel.x or travel.y) and not _goes_ahead(travel)
        return self._limits.allow_blind or not unwatched

    def _travel(self, step: Call) -> Pose:
        return self._actions[step.action].displacement(step.args)


def _goes_ahead(travel: Pose) -> bool:
    """A curve is walked forwards, wherever it ends."""
    return travel.x > 0 or bool(travel.yaw and (travel.x or travel.y))


def _describe(contract: Contract) -> str:
    steps, seconds, metres, model_calls = contract.budget
    asks = f", and asks before {', '.join(contract.ask)}" if contract.ask else ""
    return (
        f"the goal may use {', '.join(contract.allow) or 'no action'}{asks}, for at most "
        f"{steps} steps, {seconds:g} s, {metres:g} m and {model_calls} model calls"
    )
