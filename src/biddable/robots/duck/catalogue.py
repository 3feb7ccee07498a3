"""What a Microduck can be asked to do."""

import math
from collections.abc import Mapping
from dataclasses import replace

from biddable.actions.catalogue import (
    STANDING,
    Action,
    Args,
    Argument,
    Catalogue,
    Gait,
    walking_actions,
)
from biddable.actions.datasheet import Datasheet
from biddable.actions.state import Pose, Stance, Velocity
from biddable.robots.duck.gestures import GESTURES, HEAD_RANGE

# Community measurements in simulation. Nobody has published them for the hardware.
GAIT = Gait(
    top=Velocity(0.4, 0.3, 1.0),
    floor=Velocity(0.25, 0.25, 1.0),
    ramp=Velocity(1.0, 1.0, 4.0),
    efficiency=0.35,
)
ARC_RADIUS = 0.2
# For an idle glance to fade first, and for the head to come back to neutral.
GESTURE_MARGIN = 3.0

# The daemon's name for each action that is one of its skills.
SKILLS = {
    "kick_left": "kick_left",
    "kick_right": "kick_right",
    "roulade": "roulade",
    "grab": "ground_pick",
}


def _along_arc(args: Args) -> Pose:
    angle = args["angle"]
    aside = math.copysign(ARC_RADIUS * (1 - math.cos(angle)), angle)
    return Pose(ARC_RADIUS * math.sin(abs(angle)), aside, angle)


def _kick(side: str) -> Action:
    summary = f"Kick with the {side} foot, whether or not a ball is there."
    return Action(f"kick_{side}", summary, STANDING, risk="consequential", seconds=3.0)


def _withheld(name: str, summary: str, reason: str) -> Action:
    return Action(name, summary, withheld=reason)


# The head is live in both.
_UPRIGHT: Mapping[Stance, Stance] = {"standing": "standing", "sitting": "sitting"}
_WALK, _STRAFE, _TURN = walking_actions(reach=2.0, usual=0.3)

_ACTIONS = (
    Action(
        "stand_up",
        "Stand up, switching the motors on if they are off.",
        {"standing": "standing", "sitting": "standing", "locked": "standing", "limp": "standing"},
        energy="posture",
        seconds=10.0,
        risk_from={"limp": "consequential", "locked": "consequential"},
        prerequisite=True,
    ),
    Action(
        "sit",
        "Sit down.",
        {"standing": "sitting", "sitting": "sitting"},
        energy="posture",
        seconds=5.0,
    ),
    *(
        Action(
            name,
            gesture.summary,
            STANDING if gesture.poses else _UPRIGHT,
            seconds=gesture.seconds + GESTURE_MARGIN,
            interruptible=True,
        )
        for name, gesture in GESTURES.items()
    ),
    Action(
        "gaze",
        "Point the head, and the camera in it, and keep it there.",
        _UPRIGHT,
        seconds=1.0 + GESTURE_MARGIN,
        interruptible=True,
        arguments=(
            Argument(
                "yaw", "left is positive", "rad", -HEAD_RANGE.head_yaw, HEAD_RANGE.head_yaw, 0
            ),
            Argument(
                "pitch", "down is positive", "rad", -HEAD_RANGE.head_pitch, HEAD_RANGE.head_pitch, 0
            ),
        ),
    ),
    Action(
        "quack",
        "Quack.",
        {**_UPRIGHT, "locked": "locked", "limp": "limp"},
        seconds=2.0,
        interruptible=True,
    ),
    Action("grab", "Dip the beak to the floor to pick up what is there.", STANDING, seconds=5.5),
    _kick("left"),
    _kick("right"),
    Action(
        "roulade",
        "Do a forward roll.",
        STANDING,
        risk="consequential",
        energy="high",
        seconds=4.5,
        # An allowance for the fence. Nobody has measured the real distance.
        travel=lambda _: Pose(x=0.3),
        tumbles=True,
    ),
    _WALK,
    _STRAFE,
    replace(_TURN, substitute="arc"),
    replace(_TURN, name="arc", summary="Turn by walking a tight curve.", travel=_along_arc),
    _withheld("relax", "Cut the torque.", "the duck would collapse"),
    _withheld("shutdown", "Power off.", "only its button can switch it on again"),
)

# Estimates from its size. The berth is just over the width that the depth sensor watches.
_DATASHEET = Datasheet(
    height=0.12,
    radius=0.08,
    berth=0.16,
    payload=0.0,
    step_height=0.0,
    strikes={"kick_left": (0.135, 0.03), "kick_right": (0.135, -0.03)},
)

CATALOGUE = Catalogue("duck", _ACTIONS, GAIT, rest="sitting", datasheet=_DATASHEET)
