"""Reports on a stop only what the robot's state shows."""

from dataclasses import dataclass

from biddable.actions.plan import Origin, Result, Rule
from biddable.actions.state import RobotState

# Seconds that a robot has to come to rest.
REST_TIME = 3.0
# The first sample after a stop may have been measured before it.
SAMPLES_NEEDED = 2


def finishing_reason(action: str) -> str:
    return f"{action} cannot be interrupted, so the robot is finishing it; nothing follows it"


@dataclass
class PendingStop:
    origin: Origin
    rule: Rule
    at: float
    samples: int = 0

    def result(self, state: RobotState | None, finishing: str, now: float) -> Result | None:
        """`state` is None while unknown, and `finishing` names a trick that cannot be cut."""
        if state is None:
            reason = "the stop was sent, but there is no state to show that the robot is at rest"
            return Result("unknown", "state_unknown", reason)
        if self.samples < SAMPLES_NEEDED:
            return None
        if finishing and state.moving:
            return Result("stopped", "uninterruptible", finishing_reason(finishing), finishing)
        if not (finishing or state.moving):
            return Result("stopped", self.rule, "the robot is at rest")
        if now - self.at > REST_TIME:
            return Result("failed", "still_moving", "the stop was sent, but it is still moving")
        return None
