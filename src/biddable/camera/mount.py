"""Where a camera sits on the body."""

import math
from typing import NamedTuple


class Mount(NamedTuple):
    """The optical frame (x right, y down, z forward) in base_link."""

    position: tuple[float, float, float]
    # In the order x, y, z, w.
    orientation: tuple[float, float, float, float]


def mounted(
    x: float, y: float, z: float, roll: float = 0.0, pitch: float = 0.0, yaw: float = 0.0
) -> Mount:
    """With no angles, upright and looking straight ahead. Positive pitch looks down."""
    cr, cp, cy = (math.cos(angle / 2) for angle in (roll, pitch, yaw))
    sr, sp, sy = (math.sin(angle / 2) for angle in (roll, pitch, yaw))
    i, j = sr * cp * cy - cr * sp * sy, cr * sp * cy + sr * cp * sy
    k, w = cr * cp * sy - sr * sp * cy, cr * cp * cy + sr * sp * sy
    # Times (-1, 1, -1, 1) / 2, which turns forward, left and up into the optical axes.
    turned = (i - j - k - w) / 2, (i + j - k + w) / 2, (i + j + k - w) / 2, (i - j + k + w) / 2
    return Mount((x, y, z), turned)
