"""What every source of frames offers, and what a robot says about its own camera."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from biddable.camera.lens import Lens
from biddable.camera.mount import Mount

# The duck itself waits up to 3 s for a capture.
CAPTURE_SECONDS = 4.0


@dataclass(frozen=True)
class Frame:
    jpeg: bytes
    width: int
    height: int
    # Nanoseconds since the epoch: the source's own stamp, or else when the frame was asked for.
    taken: int
    lens: Lens | None = None
    mount: Mount | None = None


class Source(Protocol):
    """Making one opens nothing and cannot fail. One thread makes all the calls."""

    name: str

    def capture(self) -> Frame:
        """A frame taken after this call began, or BiddableError within CAPTURE_SECONDS."""

    def rest(self) -> None:
        """Let go of whatever costs something to hold. The next capture takes it up again."""


@dataclass(frozen=True)
class BuiltInCamera:
    # Takes an instance of the robot's link settings.
    source: Callable[[Any], Source]
    # A frame's size picks one: see `lens_for`.
    lenses: tuple[Lens, ...]
    # None for a camera that moves, whose pose the driver reports in its telemetry.
    mount: Mount | None
    # Frames a second that the robot can spare.
    rate: float
    # Whether camera_url is another way to this same camera.
    has_url: bool = False
