"""Words each verdict and result, and sees that every request ends in one final reply."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from typing import Any, Literal

from biddable.actions.catalogue import Call
from biddable.actions.plan import Language, Origin, Result, Token, Verdict
from biddable.brain import memory_orders
from biddable.brain.history import Exchange
from biddable.brain.interpreter import Interpreter, known_language
from biddable.brain.meaning import Route
from biddable.brain.memory import MemoryChange
from biddable.brain.responses import Answer, Ending, Plan
from biddable.brain.wording import Wording, ends_a_stop
from biddable.errors import BiddableError

# Ticks, a second apart, without a word from the compiler. Ticks are counted rather than time,
# so that a pause of this process is not taken for the compiler's silence.
SILENT_TICKS = 5
UNJUDGED_TICKS = 10
IDS_KEPT = 256


@dataclass(frozen=True)
class Reply:
    """See msg/Reply.msg."""

    origin: Origin
    text: str
    route: Route
    question: bool = False
    final: bool = False
    fixed: bool = True
    outcome: Ending | Literal[""] = ""
    reason: str = ""
    rule: str = ""
    steps: tuple[Call, ...] = ()


@dataclass
class _Pending:
    origin: Origin
    plan: Plan
    judged: bool = False
    ticks: int = 0


# Runs a job on the worker, and hands what it returns to a callback on the calling thread.
InBackground = Callable[[Coroutine[Any, Any, Answer], Callable[[Answer], None]], object]


class Reporter:
    def __init__(
        self, interpreter: Interpreter, send: Callable[[Reply], None], background: InBackground
    ) -> None:
        # Of the last utterance. It serves for requests and stops that name none.
        self.language: Language = "en"
        self._interpreter = interpreter
        self._send = send
        self._background = background
        self._pending: dict[str, _Pending] = {}
        self._ended: deque[str] = deque(maxlen=IDS_KEPT)
        self._given_up: deque[str] = deque(maxlen=IDS_KEPT)
        self._boot = ""
        self._silent_ticks = 0

    @property
    def gate_is_live(self) -> bool:
        return self._silent_ticks <= 1

    def expect(self, origin: Origin, plan: Plan) -> None:
        self._pending[origin.id] = _Pending(origin, plan)

    def answer(self, origin: Origin, answer: Answer, result: Result | None = None) -> None:
        self._send(
            Reply(
                origin,
                answer.text,
                answer.route,
                final=True,
                fixed=answer.fixed,
                outcome=answer.outcome,
                reason=answer.reason,
                rule=result.rule if result else "",
                steps=result.steps if result else (),
            )
        )

    def verdict(self, origin: Origin, verdict: Verdict) -> None:
        pending = self._pending.get(origin.id)
        if pending:
            pending.judged = True
        # Topics have no order among themselves, so the result may have come first.
        # A refusal is worded with its result.
        if origin.id in self._ended or verdict.decision == "refused":
            return
        origin, words = self._in_language(origin)
        asks = verdict.decision == "ask"
        change = pending.plan.change if pending else None
        if asks:
            text = memory_orders.question(change, words) if change else words.question(verdict)
        elif self._moves(verdict.steps):
            text = words.line("accepted", plan=words.plan(verdict.steps))
        else:
            return
        route = pending.plan.route if pending else "none"
        self._send(Reply(origin, text, route, asks, fixed=not change, steps=verdict.steps))

    def result(self, origin: Origin, result: Result) -> None:
        if origin.id in self._given_up:
            return
        if origin.id:
            self._ended.append(origin.id)
        pending = self._pending.pop(origin.id, None)
        origin, words = self._in_language(origin)
        route = pending.plan.route if pending else "stop" if ends_a_stop(result) else "none"
        answer = Answer(route, words.result(result), result.outcome, result.reason)
        if pending and pending.plan.change and result.outcome == "done":
            job = self._write(pending.plan.change, answer, words)
            self._background(job, lambda written: self.answer(origin, written, result))
            return
        self.answer(origin, answer, result)
        history = self._interpreter.history
        if pending:
            history.conclude(origin.id, answer.text)
        elif self._moves(result.steps):
            # Who chose it is not known here, so repeating it is a guess.
            asked = tuple(step for step in result.steps if not step.inserted)
            history.add(Exchange(origin.id, "", asked, proposed=True, reply=answer.text))

    def token(self, token: Token) -> None:
        self._silent_ticks = 0
        restarted = self._boot not in ("", token.boot)
        self._boot = token.boot
        if restarted:
            for pending in list(self._pending.values()):
                if pending.origin.token.boot != token.boot:
                    self._give_up(pending, "the safety compiler restarted")

    def tick(self) -> None:
        self._silent_ticks += 1
        for pending in list(self._pending.values()):
            pending.ticks += 1
            if min(self._silent_ticks, pending.ticks) > SILENT_TICKS:
                self._give_up(pending, "the safety compiler is silent")
            elif not pending.judged and pending.ticks > UNJUDGED_TICKS:
                self._give_up(pending, "the safety compiler did not answer")

    def _give_up(self, pending: _Pending, reason: str) -> None:
        origin, words = self._in_language(pending.origin)
        del self._pending[origin.id]
        self._ended.append(origin.id)
        self._given_up.append(origin.id)
        self.answer(origin, Answer(pending.plan.route, words.line("gate_lost"), "unknown", reason))

    async def _write(self, change: MemoryChange, done: Answer, words: Wording) -> Answer:
        try:
            await asyncio.to_thread(self._interpreter.memory.apply, change)
        except BiddableError as error:
            return Answer(done.route, words.line("memory_failed"), "failed", str(error))
        text = memory_orders.confirmation(change, words)
        return replace(done, text=text, fixed=not change.erase)

    def _moves(self, steps: tuple[Call, ...]) -> bool:
        actions = self._interpreter.catalogue.actions
        return any(step.action in actions and actions[step.action].stances for step in steps)

    def _in_language(self, origin: Origin) -> tuple[Origin, Wording]:
        language = known_language(origin.language) or self.language
        return replace(origin, language=language), self._interpreter.words[language]
