"""A pinhole camera's intrinsics."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Lens:
    """In pixels, as OpenCV counts them: (0, 0) is the centre of the top left pixel."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    # As in sensor_msgs/CameraInfo.
    distortion: tuple[float, ...] = (0.0,) * 5
    model: str = "plumb_bob"

    @classmethod
    def from_view(cls, width: int, height: int, degrees_wide: float) -> "Lens":
        focal = width / 2 / math.tan(math.radians(degrees_wide) / 2)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def resized(self, width: int, height: int) -> "Lens":
        across, down = width / self.width, height / self.height
        centre = (self.cx + 0.5) * across - 0.5, (self.cy + 0.5) * down - 0.5
        focal = self.fx * across, self.fy * down
        return Lens(width, height, *focal, *centre, self.distortion, self.model)


def lens_for(width: int, height: int, known: Sequence[Lens]) -> Lens | None:
    """The lens of this very size, or else the first of the same shape."""
    alike = [lens for lens in known if abs(lens.width * height - lens.height * width) < lens.width]
    alike.sort(key=lambda lens: lens.width != width)
    return alike[0].resized(width, height) if alike else None
