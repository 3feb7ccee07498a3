"""A pinhole camera's intrinsics."""

import math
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

    @classmethod
    def from_view(cls, width: int, height: int, degrees_wide: float) -> "Lens":
        focal = width / 2 / math.tan(math.radians(degrees_wide) / 2)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def resized(self, width: int, height: int) -> "Lens":
        across, down = width / self.width, height / self.height
        centre = (self.cx + 0.5) * across - 0.5, (self.cy + 0.5) * down - 0.5
        return Lens(width, height, self.fx * across, self.fy * down, *centre)
