"""What a goal may do, and how much of it. See msg/Contract.msg."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# What a goal's pilot tells the compiler, besides its steps.
Notice = Literal["model_call", "achieved", "given_up"]


class Budget(NamedTuple):
    """An allowance, or what has been spent of one."""

    steps: int = 0
    seconds: float = 0.0
    metres: float = 0.0
    model_calls: int = 0


@dataclass(frozen=True)
class Contract:
    # Actions that run with no further question.
    allow: tuple[str, ...]
    # Actions that still ask, each time.
    ask: tuple[str, ...]
    budget: Budget


@dataclass(frozen=True)
class Progress:
    """A running goal, as the rules see it."""

    contract: Contract
    spent: Budget
