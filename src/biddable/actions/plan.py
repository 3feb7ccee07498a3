"""A request on its way through the gate. The messages of the same names describe each field."""

import time
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from biddable.actions.catalogue import Call, Risk
from biddable.actions.contract import Contract

Language = Literal["en", "ja", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "ja", "zh")
Decision = Literal["accepted", "ask", "refused"]
Outcome = Literal["done", "refused", "unconfirmed", "stopped", "failed", "unknown"]

# Every rule or event that can decide a verdict or end a request.
Rule = Literal[
    # Accepted or done.
    "allowed",
    "confirmed",
    "contract",  # Also refuses what a goal's contract leaves out.
    # Asks first.
    "consequential",
    "high_risk",  # Also refuses, while high-risk actions are switched off.
    "proposed",
    "always_confirm",
    "substitute",
    "goal",
    # Refused.
    "allow_list",
    "arguments",
    "unavailable",
    "plan_length",
    "distance",
    "duration",
    "latched",
    "state_unknown",
    "busy",
    "manual",
    "lifted",
    "fallen",
    "tilt",
    "temperature",
    "battery_critical",
    "battery_low",
    "posture",
    "fence",
    "superseded",
    "expired",
    "no_goal",
    "blind",
    "obstacle",
    # A question ended.
    "declined",
    "no_answer",
    "new_command",
    "state_changed",
    # A plan or a stop ended.
    "stop",
    "emergency_stop",
    "uninterruptible",
    "still_moving",
    "takeover",
    "input_lost",
    "odometry_jump",
    "step_failed",
    "step_timeout",
    "shutdown",
    # A goal ended.
    "step_budget",
    "time_budget",
    "distance_budget",
    "model_budget",
    "given_up",
]


class Token(NamedTuple):
    boot: str = ""
    stops: int = 0
    time: float = 0.0


@dataclass(frozen=True)
class Origin:
    id: str = ""
    input: str = ""
    language: str = ""
    token: Token = Token()  # noqa: RUF009 - a tuple is immutable
    sent: float = 0.0
    # Each stage's name and wall-clock time in nanoseconds.
    stages: tuple[tuple[str, int], ...] = ()
    goal: str = ""

    def passed(self, stage: str) -> "Origin":
        return replace(self, stages=(*self.stages, (stage, time.time_ns())))


@dataclass(frozen=True)
class Request:
    origin: Origin
    calls: tuple[Call, ...]
    # Chosen by a model or another guess, rather than by a person's own words.
    proposed: bool = False
    contract: Contract | None = None


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    rule: Rule
    reason: str
    action: str = ""
    steps: tuple[Call, ...] = ()
    risk: Risk = "read_only"
    contract: Contract | None = None


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    rule: Rule
    reason: str = ""
    action: str = ""
    steps: tuple[Call, ...] = ()
    completed: int = 0


# Seconds that a message may spend between two nodes. Later, it was queued behind a dead link.
MAX_TRANSIT = 2.0
