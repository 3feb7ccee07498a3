"""What a body is built for. Goals are judged and steered by it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Datasheet:
    """In metres and kilograms. Its top speed is in the gait."""

    # Of base_link above the floor, when standing.
    height: float
    # Of a disc that holds the whole body.
    radius: float
    # How far a route keeps the body's centre from obstacles.
    berth: float
    payload: float
    step_height: float
    arms: bool = False
    # For each action that strikes a ball: where the ball should lie, ahead and to the left.
    strikes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
