"""A reply, as far as the voice needs it to decide when to speak."""

import time
from dataclasses import dataclass, field

from biddable.actions.plan import Origin


@dataclass(frozen=True, eq=False)
class Reply:
    """The fields are those of the message."""

    origin: Origin
    question: bool = False
    fixed: bool = False
    route: str = ""
    outcome: str = ""
    has_steps: bool = False
    arrived: float = field(default_factory=time.monotonic)
