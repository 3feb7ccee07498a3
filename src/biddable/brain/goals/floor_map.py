"""The obstacles seen during one goal, in the odometry frame, and routes between them.

Places are complex numbers, x + yj.
"""

import cmath
import heapq
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from biddable.actions.datasheet import Datasheet
from biddable.actions.state import Pose
from biddable.vision.floor import FloorScan
from biddable.vision.picture import Floats

Places = NDArray[np.complex128]

# In body radii: an obstacle is taken to reach this far back until the floor there has been seen.
DEPTHS = np.array([0, 0.5, 1, 1.5])
# A route is looked for on a grid of at most this many cells a side.
MOST_CELLS = 90
_NEIGHBOURS = [(i, j, math.hypot(i, j)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def place_of(pose: Pose) -> complex:
    return complex(pose.x, pose.y)


def heading_of(pose: Pose) -> complex:
    return cmath.rect(1, pose.yaw)


def shows_open(scan: FloorScan, pose: Pose, places: Places, margin: float) -> NDArray[np.bool_]:
    """Which of `places` the scan showed as open floor, with `margin` to spare beyond them."""
    offsets = (places - place_of(pose)) / heading_of(pose) - scan.foot
    order = np.argsort(np.angle(scan.headings))
    angles = np.angle(scan.headings)[order]
    near = np.interp(np.angle(offsets), angles, scan.near[order], np.inf, np.inf)
    far = np.interp(np.angle(offsets), angles, scan.far[order])
    shown: NDArray[np.bool_] = (near <= abs(offsets)) & (abs(offsets) <= far - margin)
    return shown


class FloorMap:
    def __init__(self, body: Datasheet) -> None:
        self._body = body
        self._obstacles: Places = np.zeros(0, complex)
        # Places that the range sensor or the compiler ruled out. No picture clears them.
        self._barred: Places = np.zeros(0, complex)
        self.scans: list[tuple[FloorScan, Pose]] = []

    def add(self, scan: FloorScan, pose: Pose) -> None:
        here, facing, radius = place_of(pose), heading_of(pose), self._body.radius
        # What the picture shows to be open floor replaces whatever was believed of it.
        kept = self._obstacles[~shows_open(scan, pose, self._obstacles, radius / 4)]
        # An obstacle whose base is below the picture could be anywhere nearer.
        based = scan.blocked & (scan.far > scan.near * 1.001)
        unplaced = scan.blocked & ~based & (self.gaps(np.array([here]))[0] > scan.near)
        edge = based | unplaced
        reaches = scan.far[edge] + radius * DEPTHS[:, np.newaxis]
        seen = here + facing * (scan.foot + scan.headings[edge] * reaches).ravel()
        every = np.concatenate([kept, seen])
        _, first = np.unique(np.round(every / (radius / 5)), return_index=True)
        self._obstacles = every[first]
        self.scans.append((scan, pose))

    def bar(self, place: complex) -> None:
        self._barred = np.append(self._barred, place)

    def gaps(self, places: Places, sparing: tuple[complex, float] = (0j, 0.0)) -> Floats:
        """From each place to the nearest obstacle outside the circle `sparing`."""
        nearest = np.full(len(places), np.inf)
        obstacles = self._outside(sparing)
        for start in range(0, len(obstacles), 128):
            apart = abs(places[:, np.newaxis] - obstacles[start : start + 128])
            nearest = np.minimum(nearest, apart.min(axis=1))
        return nearest

    def free_run(self, start: complex, heading: complex, sparing: tuple[complex, float]) -> float:
        """Metres that the body can go straight on. Beside an obstacle, it may still leave it."""
        ahead = (self._outside(sparing) - start) / heading
        body = self._body
        width = np.clip(abs(ahead) - body.radius / 10, body.radius * 1.1, body.berth)
        close = (ahead.real > 0) & (abs(ahead.imag) < width)
        runs = ahead.real[close] - np.sqrt(width[close] ** 2 - ahead.imag[close] ** 2)
        return max(float(runs.min(initial=np.inf)), 0.0)

    def waypoint(
        self, start: complex, goal: complex, within: float, sparing: tuple[complex, float]
    ) -> complex | None:
        """Where to head next, to get `within` that distance of `goal`. None: there is no way."""
        distance = abs(goal - start)
        if self.free_run(start, (goal - start) / distance, sparing) >= distance - within:
            return goal
        reachable = None
        for place in self._route(start, goal, within, sparing):
            apart = abs(place - start)
            if apart and self.free_run(start, (place - start) / apart, sparing) >= apart:
                reachable = place
        return reachable

    def _outside(self, circle: tuple[complex, float]) -> Places:
        centre, radius = circle
        outside = self._obstacles[abs(self._obstacles - centre) >= radius]
        return np.concatenate([outside, self._barred])

    def _route(
        self, start: complex, goal: complex, within: float, sparing: tuple[complex, float]
    ) -> Iterator[complex]:
        """The cheapest chain of cells, where a cell costs more the nearer it is to an obstacle."""
        body = self._body
        span = abs(goal - start) + 10 * body.berth
        cell = max(body.berth / 4, span / MOST_CELLS)
        along, aside = int(span / cell), int(12 * body.berth / cell) | 1
        first = (int(5 * body.berth / cell), aside // 2)
        offsets = np.arange(along)[:, np.newaxis] - first[0] + 1j * (np.arange(aside) - first[1])
        places = start + offsets * cell * (goal - start) / abs(goal - start)
        gaps = self.gaps(places.ravel(), sparing).reshape(places.shape)
        costs = 1 + 8 * np.maximum(1.6 - gaps / body.berth, 0)
        cost_of = np.where(gaps >= min(body.berth, gaps[first]), costs, np.inf).tolist()
        to_go = (np.maximum(abs(places - goal) - within, 0) / cell).tolist()
        came_from: dict[tuple[int, int], tuple[int, int]] = {}
        frontier = [(0.0, 0.0, first, first)]
        while frontier:
            _, spent, at, before = heapq.heappop(frontier)
            if at in came_from:
                continue
            came_from[at] = before
            if to_go[at[0]][at[1]] < 1:
                chain = [at]
                while chain[-1] != first:
                    chain.append(came_from[chain[-1]])
                yield from (complex(places[each]) for each in reversed(chain))
                return
            for di, dj, length in _NEIGHBOURS:
                i, j = at[0] + di, at[1] + dj
                if 0 <= i < along and 0 <= j < aside and (i, j) not in came_from:
                    total = spent + length * cost_of[i][j]
                    if total < math.inf:
                        heapq.heappush(frontier, (total + to_go[i][j], total, (i, j), at))
