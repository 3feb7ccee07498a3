"""A goal that a person has said yes to, and what it has spent."""

from biddable.actions.contract import Budget, Contract, Notice, Progress
from biddable.actions.plan import Origin, Outcome, Request, Result, Rule
from biddable.safety.contract import GOAL
from biddable.safety.rules import RefusalError, Rules, Situation


class Goal:
    def __init__(self, origin: Origin, contract: Contract, now: float) -> None:
        self.origin = origin
        # The input that started it and, after its first step, its pilot. It needs both alive.
        self.inputs = [origin.input]
        self._contract = contract
        self._began = now
        self._steps = self._model_calls = 0
        self._metres = 0.0

    def is_named(self, goal_id: str) -> bool:
        return bool(goal_id) and goal_id == self.origin.id

    def progress(self, now: float) -> Progress:
        spent = Budget(self._steps, now - self._began, self._metres, self._model_calls)
        return Progress(self._contract, spent)

    def charge(self, request: Request, metres: float) -> None:
        """Refused steps count too, so that a pilot cannot go on asking for ever."""
        self.inputs = [self.origin.input, request.origin.input]
        self._steps += max(len(request.calls), 1)
        self._metres += metres

    def take(self, notice: Notice, *, idle: bool) -> tuple[Outcome, Rule, str] | None:
        """How the goal ends, if this ends it."""
        if notice == "model_call":
            self._model_calls += 1
            most = self._contract.budget.model_calls
            reason = f"the goal may call a model {most} times"
            return ("stopped", "model_budget", reason) if self._model_calls > most else None
        if notice == "achieved" and idle:
            return "done", "allowed", ""
        return "failed", "given_up", "its pilot gave it up"

    def check_stands(self, rules: Rules, situation: Situation, now: float) -> None:
        most = self._contract.budget.seconds
        if now - self._began > most:
            raise RefusalError("time_budget", f"the goal may take {most:g} s")
        rules.in_our_hands(situation)
        # A step under way has its own check, which knows about tricks that tumble.
        if not situation.occupied:
            rules.fallen(situation.state, [])

    def result(self, outcome: Outcome, rule: Rule, reason: str) -> Result:
        return Result(outcome, rule, reason, steps=GOAL, completed=int(outcome == "done"))
