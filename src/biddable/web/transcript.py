"""What became of each recent utterance, button and key, gathered from the graph's topics."""

import time
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin, Result, Verdict

ENTRIES_KEPT = 100
REPLIES_KEPT = 40
LONGEST_TEXT = 2000
# The stages in order, each with the name of the stretch that it ends.
STRETCHES = {
    "begun": "",
    "ended": "speaking",
    "heard": "hearing",
    "understood": "understanding",
    "rested": "waiting",
    "judged": "judging",
    "confirmed": "waiting",
    "finished": "acting",
}


@dataclass
class Entry:
    id: str
    # Milliseconds since the epoch.
    at: int
    input: str = ""
    goal: str = ""
    # typed, spoken, button, key, stop, emergency or state. Empty for another program's request.
    kind: str = ""
    text: str = ""
    route: str = ""
    verdict: Verdict | None = None
    steps: tuple[Call, ...] = ()
    question: str = ""
    replies: list[str] = field(default_factory=list)
    outcome: str = ""
    rule: str = ""
    reason: str = ""
    took_over: bool = False
    stages: dict[str, int] = field(default_factory=dict)
    revision: int = 0

    def as_json(self) -> dict[str, Any]:
        shown = ("id", "at", "goal", "kind", "text", "route", "question", "replies", "took_over")
        verdict = self.verdict
        return {
            **{name: getattr(self, name) for name in shown},
            "source": self.input.partition("-")[0],
            "verdict": verdict and [verdict.decision, verdict.rule, verdict.reason],
            "result": [self.outcome, self.rule, self.reason] if self.outcome else None,
            "steps": [[str(step), step.inserted] for step in self.steps],
            "times": self._times(),
        }

    def _times(self) -> list[tuple[str, float]]:
        passed = [(name, self.stages[name]) for name in STRETCHES if name in self.stages]
        # Stages are stamped by different hosts' clocks, so a stretch can come out negative.
        return [
            (STRETCHES[name], round(max(end - start, 0) / 1e6, 1))
            for (_, start), (name, end) in pairwise(passed)
            if name != "heard" or self.kind == "spoken"
        ]


class Transcript:
    """Topics have no order among themselves, so any message may be the first about its id."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.revision = 0
        # Ids that must outlive any number of newer entries, such as a running goal's.
        self.pinned: tuple[str, ...] = ()

    def since(self, revision: int) -> list[dict[str, Any]]:
        if revision == self.revision:
            return []
        return [entry.as_json() for entry in self.entries.values() if entry.revision > revision]

    def note(self, origin: Origin, **fields: Any) -> Entry:
        if origin.id not in self.entries:
            self.entries[origin.id] = Entry(origin.id, round(time.time() * 1000))
            if len(self.entries) > ENTRIES_KEPT:
                del self.entries[next(id for id in self.entries if id not in self.pinned)]
        entry = self.entries[origin.id]
        entry.input, entry.goal = origin.input or entry.input, origin.goal or entry.goal
        entry.stages = {n: at for n, at in origin.stages if n in STRETCHES} | entry.stages
        for name, value in fields.items():
            setattr(entry, name, value[:LONGEST_TEXT] if isinstance(value, str) else value)
        self.revision += 1
        entry.revision = self.revision
        return entry

    def utterance(self, origin: Origin, text: str, spoken: bool) -> None:
        self.note(origin, text=text, kind="spoken" if spoken else "typed")

    def stop(self, origin: Origin, emergency: bool) -> None:
        entry = self.note(origin, route="stop")
        entry.kind = entry.kind or ("emergency" if emergency else "stop")

    def verdict(self, origin: Origin, verdict: Verdict) -> None:
        entry = self.note(origin, verdict=verdict, steps=verdict.steps)
        # A plan that was asked about is judged twice, and its other messages carry either time.
        if judged := dict(origin.stages).get("judged"):
            entry.stages["confirmed" if verdict.rule == "confirmed" else "judged"] = judged

    def result(self, origin: Origin, result: Result) -> None:
        entry = self.note(origin, outcome=result.outcome, rule=result.rule, reason=result.reason)
        entry.steps = entry.steps or result.steps

    def reply(
        self, origin: Origin, text: str, route: str, question: bool, outcome: str, reason: str
    ) -> None:
        """`outcome` is empty until the final reply."""
        entry = self.note(origin)
        # What no person said or typed went through no tier, which the brain calls none.
        if route != "none" or (not entry.route and entry.kind in ("typed", "spoken")):
            entry.route = route
        if question:
            entry.question = text[:LONGEST_TEXT]
        elif text:
            entry.replies = [*entry.replies, text[:LONGEST_TEXT]][-REPLIES_KEPT:]
        if outcome and not entry.outcome:
            entry.outcome, entry.reason = outcome, reason[:LONGEST_TEXT]
