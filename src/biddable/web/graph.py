"""The graph as the cockpit sees it: what it last reported, and what can be sent into it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin, Token
from biddable.actions.state import RobotState, Velocity

# Seconds of silence after which a heartbeat's source, or a node, counts as gone.
HEARTBEAT_SILENCE = 1.0
NODE_SILENCE = 5.0
# Position, then orientation as x, y, z, w.
Placement = tuple[float, ...]


@dataclass(frozen=True)
class Gate:
    """See msg/GateState.msg."""

    token: Token = Token()  # noqa: RUF009 - a tuple is immutable
    latched: bool = False
    question: str = ""
    question_risk: str = ""
    running: str = ""
    goal: str = ""
    driving: bool = False
    heard_at: float = 0.0

    @property
    def live(self) -> bool:
        return time.monotonic() - self.heard_at < HEARTBEAT_SILENCE

    def follows(self, token: Token) -> bool:
        """No stop, takeover or restart has come since `token`."""
        return (token.boot, token.stops) == (self.token.boot, self.token.stops)


class NodeHealth(NamedTuple):
    level: int
    message: str
    heard_at: float

    def part(self, name: str) -> str:
        parts = (part.partition(": ") for part in self.message.split("; "))
        return next((text for part, _, text in parts if part == name), "")


@dataclass
class Readings:
    """Only the newest of each, so nothing can pile up. Each field is replaced whole."""

    gate: Gate = field(default_factory=Gate)
    state: RobotState = field(default_factory=RobotState)
    state_at: float = 0.0
    health: dict[str, NodeHealth] = field(default_factory=dict)
    body: Placement | None = None
    joints: dict[str, float] = field(default_factory=dict)
    # A movable camera's optical frame, on the body.
    eye: Placement | None = None

    def fresh_state(self) -> RobotState:
        age = time.monotonic() - self.state_at + self.state.age
        return self.state if age < HEARTBEAT_SILENCE else RobotState(detail=self.state.detail)


class Outlet(Protocol):
    """Called on the server's thread. Nothing here blocks."""

    def stop(self, origin: Origin, *, emergency: bool, everyone: bool) -> None: ...
    def say(self, origin: Origin, text: str) -> None: ...
    def hear(self, origin: Origin, pcm: Sequence[int], rate: int) -> None: ...
    def request(self, origin: Origin, call: Call) -> None: ...
    def drive(self, velocity: Velocity) -> None: ...
    def announce(self, input_name: str) -> None: ...
    def hush(self) -> None: ...
    def note(self, line: str) -> None: ...
    def watch_robot(self, watched: bool) -> None: ...
    def watch_camera(self, watched: bool) -> None: ...

    def answer(self, question: str, origin: Origin, yes: bool, fail: Callable[[str], None]) -> None:
        """`fail` is told why, if the answer did not count."""

    def reset(self, fail: Callable[[str], None]) -> None: ...
