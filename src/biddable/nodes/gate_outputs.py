"""Sends what the gate decides to the graph and to the audit log."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin, Request, Result, Token, Verdict
from biddable.actions.state import Velocity
from biddable.audit.log import AuditLog
from biddable.audit.records import ResultRecord, VerdictRecord
from biddable.nodes import convert, topics
from biddable.safety.rules import Situation


class GateOutputs:
    """Orders to the bridge leave at once. Announcements wait for `flush`."""

    def __init__(
        self, node: Any, audit: AuditLog, speed: Velocity, token: Callable[[float], Token]
    ) -> None:
        # The bridge's, as last heard.
        self.epoch = ""
        self._audit = audit
        self._speed = convert.twist_message(speed)
        self._token = token
        self._steps = topics.publisher(node, topics.STEP)
        self._verdicts = topics.publisher(node, topics.VERDICT)
        self._results = topics.publisher(node, topics.RESULT)
        self._announcements: list[Callable[[], None]] = []

    def perform(self, origin: Origin, number: int, step: Call) -> None:
        call = convert.call_message(step)
        self._order(msg.Step.PERFORM, origin, number=number, call=call, twist=self._speed)

    def drive(self, velocity: Velocity) -> None:
        self._order(msg.Step.DRIVE, Origin(), twist=convert.twist_message(velocity))

    def halt(self) -> None:
        self._order(msg.Step.HALT, Origin())

    def verdict(self, request: Request, situation: Situation, verdict: Verdict) -> None:
        origin = request.origin.passed("judged")
        record = partial(
            VerdictRecord,
            id=origin.id,
            input=origin.input,
            calls=request.calls,
            proposed=request.proposed,
            situation=situation,
            verdict=verdict,
            contract=request.contract,
            goal=origin.goal,
        )

        def announce() -> None:
            self._verdicts.publish(convert.verdict_message(origin, verdict))
            self._audit.add(record)

        self._announcements.append(announce)

    def result(self, origin: Origin, result: Result) -> None:
        def announce() -> None:
            self._results.publish(convert.result_message(origin.passed("finished"), result))
            self._audit.add(partial(ResultRecord, id=origin.id, result=result))

        self._announcements.append(announce)

    def flush(self) -> None:
        announcements, self._announcements = self._announcements, []
        for announce in announcements:
            announce()

    def _order(self, kind: str, origin: Origin, **fields: object) -> None:
        stamped = convert.origin_message(replace(origin, token=self._token(time.monotonic())))
        self._steps.publish(msg.Step(kind=kind, origin=stamped, epoch=self.epoch, **fields))
