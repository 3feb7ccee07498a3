"""One utterance, request or stop, as its sender sees it."""

import time
from dataclasses import dataclass, field

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.brain.words import answer_in, is_prohibition, is_stop
from biddable.nodes import convert


@dataclass
class Exchange:
    id: str
    # The question that was open when this was sent, which it may turn out to answer.
    answering: str = ""
    heard: str = ""
    route: str = ""
    # Empty until it has ended.
    outcome: str = ""
    reason: str = ""
    rule: str = ""
    steps: tuple[Call, ...] = ()
    replies: list[str] = field(default_factory=list)
    # The compiler's question about it, once asked.
    question: str = ""
    verdict: msg.Verdict | None = None
    result: msg.Result | None = None
    active_at: float = field(default_factory=time.monotonic)
    # Each node's boot id when it was sent: a restart loses what was in flight.
    boots: dict[str, str] = field(default_factory=dict)

    def take(self, message: msg.Utterance | msg.Verdict | msg.Result | msg.Reply) -> None:
        self.active_at = time.monotonic()
        if isinstance(message, msg.Utterance):
            self._take_utterance(message)
        elif isinstance(message, msg.Verdict):
            self.verdict, self.steps = message, convert.calls_from(message.steps)
        elif isinstance(message, msg.Result):
            self.result, self.rule = message, message.rule
        else:
            self._take_reply(message)

    def end(self, outcome: str, reason: str) -> None:
        if not self.outcome:
            self.reason, self.outcome = reason, outcome

    def as_json(self) -> dict[str, object]:
        return {
            "outcome": self.outcome,
            "reason": self.reason,
            "steps": [step.as_json() for step in self.steps],
            "reply": " ".join(self.replies),
            "question": self.question,
            "rule": self.rule,
            "route": self.route,
            "text": self.heard,
            "id": self.id,
        }

    def _take_utterance(self, utterance: msg.Utterance) -> None:
        self.heard = utterance.text
        if not utterance.handled:
            return
        text = utterance.text
        # "Don't" is a no to a question, and a stop otherwise.
        refuses = bool(self.answering) and answer_in(text) is not None
        if is_stop(text) or (is_prohibition(text) and not refuses):
            self.route = "stop"
        elif self.answering:
            # An answer ends as the request that it answers does.
            self.id = self.answering
        else:
            self.end("unconfirmed", "the answer began before the question")

    def _take_reply(self, reply: msg.Reply) -> None:
        self.route = reply.route or self.route
        if reply.question:
            self.question = reply.text
        elif reply.text:
            self.replies.append(reply.text)
        if reply.final:
            self.steps = convert.calls_from(reply.steps) or self.steps
            self.rule = reply.rule or self.rule
            self.end(reply.outcome, reply.reason)
