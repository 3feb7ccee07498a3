"""The shortest changes of posture that a sequence of actions needs."""

from collections import deque
from collections.abc import Collection, Sequence

from biddable.actions.catalogue import Action, Call
from biddable.actions.state import Stance


def shortest_path(
    start: Stance, goals: Collection[Stance], moves: Sequence[Action]
) -> tuple[Call, ...] | None:
    """The fewest `moves` from `start` to any of `goals`, or None if there is no way."""
    paths: dict[Stance, tuple[Call, ...]] = {start: ()}
    frontier = deque([start])
    while frontier:
        stance = frontier.popleft()
        if stance in goals:
            return paths[stance]
        for move in moves:
            reached = move.stances.get(stance, stance)
            if reached not in paths:
                paths[reached] = (*paths[stance], Call(move.name, inserted=True))
                frontier.append(reached)
    return None
