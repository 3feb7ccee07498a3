"""Chooses where to look from next: past an obstacle that hides some floor, or else far afield."""

import numpy as np

from biddable.brain.goals.floor_map import FloorMap, Places, heading_of, place_of, shows_open

# All in berths. A step this deep in the floor's outline is the edge of something that hides more.
EDGE_DEPTH = 1.0
# How far behind that edge the hidden floor is taken to be.
HIDDEN_DEPTH = 2.0
SPACING = 1.5
ROOM_NEEDED = 1.5
LEAST_NOVELTY = 3.0
LONGEST_HOP = 8.0
# A view of hidden floor is worth this much novelty.
HIDDEN_WORTH = 10.0


def next_viewpoint(
    floor: FloorMap, here: complex, visited: list[complex], berth: float
) -> complex | None:
    places = _open_places(floor, SPACING * berth)
    novelty = abs(places[:, np.newaxis] - np.array(visited)).min(axis=1) / berth
    usable = (novelty > LEAST_NOVELTY) & (floor.gaps(places) > ROOM_NEEDED * berth)
    places, novelty = places[usable], novelty[usable]
    if not len(places):
        return None
    hidden = _hidden_places(floor, berth)
    to_hidden = abs(places[:, np.newaxis] - hidden).min(axis=1, initial=np.inf) / berth
    hop = abs(places - here) / berth
    worth = np.minimum(novelty, LONGEST_HOP) + HIDDEN_WORTH / np.maximum(to_hidden / 2, 1) - hop / 4
    return complex(places[worth.argmax()])


def _open_places(floor: FloorMap, spacing: float) -> Places:
    places = [
        place_of(pose) + heading_of(pose) * (scan.foot + scan.headings[column] * reach)
        for scan, pose in floor.scans
        for column in range(0, len(scan.far), max(len(scan.far) // 8, 1))
        for reach in np.arange(scan.near[column], scan.far[column], spacing)
    ]
    cells: Places = np.unique(np.round(np.array(places, complex) / spacing * 2))
    return cells * (spacing / 2)


def _hidden_places(floor: FloorMap, berth: float) -> Places:
    """One just behind each edge, unless another picture showed the floor there."""
    found = []
    for scan, pose in floor.scans:
        steps = np.diff(scan.far)
        for edge in np.flatnonzero(abs(steps) > EDGE_DEPTH * berth).tolist():
            column, inward = (edge, 1j) if steps[edge] > 0 else (edge + 1, -1j)
            offset = scan.far[column] + berth * (HIDDEN_DEPTH + inward / 3)
            found.append(
                place_of(pose) + heading_of(pose) * (scan.foot + scan.headings[column] * offset)
            )
    hidden = np.array(found, complex)
    for scan, pose in floor.scans:
        hidden = hidden[~shows_open(scan, pose, hidden, 0)]
    return hidden
