"""The keys that ask for an action: what each means on a robot, and whether it would move it."""

from collections.abc import Sequence

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.state import RobotState
from biddable.web.graph import Placement
from biddable.web.orders import ActionKey

# The first that the robot has. One without a neck looks by twisting its body.
CHOICES: dict[ActionKey, tuple[Call, ...]] = {
    "Q": (Call("look_left"), Call("euler", {"yaw": 0.5})),
    "E": (Call("look_right"), Call("euler", {"yaw": -0.5})),
    "G": (Call("recenter"), Call("balance_stand")),
    "K": (Call("kick_right"), Call("kick_left")),
    "R": (Call("rise_sit"), Call("stand_up")),
}
# The cosine of the angle within which a head counts as facing ahead.
AHEAD = 0.99


def choices(catalogue: Catalogue, key: ActionKey) -> list[Call]:
    return [call for call in CHOICES[key] if not catalogue.allow_list_problem(call.action)]


def motion_for(
    catalogue: Catalogue,
    key: ActionKey,
    state: RobotState,
    eye: Placement | None,
    running: Sequence[Call],
) -> Call | None:
    """None when the key has nothing to do, such as R on a robot that is standing."""
    calls = [call for call in choices(catalogue, key) if call.action not in state.unavailable]
    if key == "R":
        if state.stance in ("standing", None):
            return None
        direct = [call for call in calls if state.stance in catalogue.actions[call.action].stances]
        calls = direct or calls
    elif key == "G":
        twisted = any(step.action == "euler" for step in running)
        if not twisted and (eye is None or _faces_ahead(eye)):
            return None
    return calls[0] if calls else None


def _faces_ahead(eye: Placement) -> bool:
    """Whether the optical axis, z, lies along the body's x."""
    x, y, z, w = eye[3:]
    return 2 * (x * z + y * w) > AHEAD
