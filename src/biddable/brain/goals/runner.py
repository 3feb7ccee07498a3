"""Puts each goal to the compiler, flies it once a person has said yes, and reports its end."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from biddable.actions.catalogue import Call
from biddable.actions.contract import Contract, Notice
from biddable.actions.plan import Origin, Request, Result, Token, Verdict
from biddable.actions.state import RobotState
from biddable.brain.goals.errands import Brief, Errands
from biddable.brain.goals.link import GoalOverError
from biddable.brain.goals.report import Report
from biddable.brain.interpreter import known_language
from biddable.brain.providers.base import ProviderError
from biddable.brain.reporter import IDS_KEPT, SILENT_TICKS, UNJUDGED_TICKS, Reply
from biddable.brain.worker import Worker
from biddable.errors import BiddableError

if TYPE_CHECKING:
    from biddable.vision.picture import Picture


class Port(Protocol):
    """The graph, from the worker's thread."""

    # This process, as it is named on `presence`.
    pilot: str

    def token(self) -> Token: ...
    def request(self, request: Request) -> None: ...
    def reply(self, reply: Reply) -> None: ...
    async def notice(self, goal: str, notice: Notice) -> bool: ...


class Runner:
    """Call it from the node's thread."""

    def __init__(self, errands: Errands, port: Port, worker: Worker) -> None:
        self._errands = errands
        self._port = port
        self._worker = worker
        self._runs: dict[str, _Run] = {}
        self._ours: deque[str] = deque(maxlen=IDS_KEPT)
        self._asked_steps: deque[str] = deque(maxlen=IDS_KEPT)

    def start(self, origin: Origin, brief: Brief) -> None:
        self._ours.append(origin.id)
        self._runs = {key: run for key, run in self._runs.items() if not run.over}
        self._runs[origin.id] = run = _Run(origin, brief, self._errands, self._port)
        self._worker.submit(run.serve())

    def take(self, origin: Origin, event: Verdict | Result) -> bool:
        """Whether it needs no other words. Of a goal's steps, only one that asks does."""
        if run := self._runs.get(origin.goal or origin.id):
            self._worker.call(partial(run.take, origin, event))
        asks = isinstance(event, Verdict) and event.decision == "ask"
        if origin.goal:
            self._asked_steps.extend([origin.id] if asks else [])
            return origin.id not in self._asked_steps
        if isinstance(event, Verdict) and event.contract and origin.id not in self._ours:
            # Another program's goal. Its limits are stated all the same.
            words = self._errands.words[known_language(origin.language) or "en"]
            text = words.question(event.contract) if asks else words.line("started")
            self._port.reply(Reply(origin, text, "none", question=asks))
            return True
        return origin.id in self._ours


class _Run:
    """Lives on the worker's loop, and serves its own pilot as a Link."""

    def __init__(self, origin: Origin, brief: Brief, errands: Errands, port: Port) -> None:
        self.over = False
        self._language = known_language(origin.language) or "en"
        self._origin = origin
        self._brief = brief
        self._errands = errands
        self._words = errands.words[self._language]
        self._port = port
        self._events: asyncio.Queue[Verdict | Result] = asyncio.Queue()
        self._steps: dict[str, asyncio.Future[Result]] = {}
        self._done: list[Call] = []
        self._pilot: asyncio.Task[None] | None = None
        # What the pilot made of it, for when the compiler ends it on the pilot's word.
        self._conclusion: tuple[str, Result] | None = None

    def take(self, origin: Origin, event: Verdict | Result) -> None:
        if not origin.goal:
            self._events.put_nowait(event)
        elif isinstance(event, Result) and (step := self._steps.get(origin.id)):
            self._done += event.steps[: event.completed]
            if not step.done():
                step.set_result(event)

    async def serve(self) -> None:
        contract = self._brief.goal.contract(self._errands.catalogue)
        self._port.request(Request(self._origin, (), True, contract))
        try:
            text, result = await self._follow()
        finally:
            self.over = True
            if self._pilot:
                self._pilot.cancel()
        ending = Reply(self._origin, text, self._brief.route, final=True, fixed=False)
        outcome, rule, reason = result.outcome, result.rule, result.reason
        steps = tuple(self._done)
        self._port.reply(replace(ending, outcome=outcome, rule=rule, reason=reason, steps=steps))

    async def step(self, call: Call) -> Result:
        goal, token = self._origin, self._port.token()
        step_id = f"{goal.id}.{len(self._steps) + 1}"
        origin = Origin(step_id, self._port.pilot, goal.language, token, token.time, goal=goal.id)
        self._steps[step_id] = asyncio.get_running_loop().create_future()
        self._port.request(Request(origin, (call,), proposed=True))
        return await self._steps[step_id]

    async def model_call(self) -> None:
        if not await self._port.notice(self._origin.id, "model_call"):
            raise GoalOverError(Result("stopped", "no_goal", "its goal is over"))

    async def picture(self) -> "Picture":
        return await self._errands.picture()

    def state(self) -> RobotState:
        return self._errands.state()

    async def _follow(self) -> tuple[str, Result]:
        """Until the compiler ends the goal, or is lost."""
        general, judged, idle, silent = self._words.general, False, 0, 0
        while silent <= SILENT_TICKS and (judged or idle <= UNJUDGED_TICKS):
            before = self._port.token()
            try:
                event = await asyncio.wait_for(self._events.get(), 1.0)
            except asyncio.TimeoutError:
                token = self._port.token()
                if judged and token.boot != self._origin.token.boot:
                    break
                idle, silent = idle + 1, silent + 1 if token == before else 0
                continue
            judged = True
            if isinstance(event, Verdict):
                self._take_verdict(event)
            elif self._conclusion and event.rule in ("allowed", "given_up"):
                return self._conclusion
            else:
                return self._worded(event), event
        return general.line("gate_lost"), Result("unknown", "no_goal", "the compiler was lost")

    def _take_verdict(self, verdict: Verdict) -> None:
        words, brief = self._words, self._brief
        if verdict.contract and verdict.decision == "ask":
            parts = words.title(brief.goal), brief.doubt, words.question(verdict.contract)
            text = words.general.sentences(*parts)
            self._port.reply(Reply(self._origin, text, brief.route, True, fixed=brief.goal.shipped))
        elif verdict.contract and self._pilot is None:
            self._port.reply(Reply(self._origin, words.line("started"), brief.route))
            self._pilot = asyncio.create_task(self._fly(verdict.contract))

    async def _fly(self, contract: Contract) -> None:
        from biddable.brain.goals.flight import fly

        words, general = self._words, self._words.general
        failed = partial(Result, "failed", "given_up")
        try:
            goal = self._brief.goal
            report = await fly(goal, contract, self, self._errands, self._language, self._progress)
            finding = f"{report.finding.replace('_', ' ')}: {report.target}".strip(": ")
            result = Result("done", "allowed", finding) if report.succeeded else failed(finding)
            self._conclusion = words.report(report), result
        except GoalOverError as error:
            result = error.result
            moved = result.outcome == "refused" and self._done
            result = replace(result, outcome="stopped") if moved else result
            self._conclusion = self._worded(result), result
        except ProviderError as error:
            self._conclusion = general.line("model_failed"), failed(str(error))
        except BiddableError as error:
            self._conclusion = words.line("no_camera"), failed(str(error))
        except Exception as error:  # A plug-in may raise anything, and the goal must still end.
            self._conclusion = general.outcome("failed"), failed(f"internal error: {error!r}")
        achieved = self._conclusion[1].outcome == "done"
        with suppress(BiddableError):  # A compiler that has gone is noticed by `_follow`.
            await self._port.notice(self._origin.id, "achieved" if achieved else "given_up")

    def _progress(self, report: Report) -> None:
        text = self._words.report(report)
        self._port.reply(Reply(self._origin, text, self._brief.route, fixed=False))

    def _worded(self, result: Result) -> str:
        general = self._words.general
        return general.sentences(general.outcome(result.outcome), general.rule(result.rule))
