"""What a Go2 can be asked to do. StopMove is the shared action `stop`."""

from collections.abc import Mapping
from dataclasses import replace

from biddable.actions.catalogue import (
    STANDING,
    Action,
    Argument,
    Catalogue,
    Gait,
    walking_actions,
)
from biddable.actions.datasheet import Datasheet
from biddable.actions.state import Pose, Stance, Velocity


def _posture(name: str, summary: str, stances: Mapping[Stance, Stance]) -> Action:
    return Action(name, summary, stances, energy="posture", seconds=6.0, prerequisite=True)


def _gesture(name: str, summary: str, seconds: float) -> Action:
    return Action(name, summary, STANDING, seconds=seconds)


def _leap(name: str, summary: str, seconds: float) -> Action:
    return Action(
        name,
        summary,
        STANDING,
        risk="high",
        energy="high",
        seconds=seconds,
        # An allowance for the fence. Nobody has measured the real distance.
        travel=lambda _: Pose(x=0.6),
        tumbles=True,
        substitute="dance2",
    )


_UPRIGHT: Mapping[Stance, Stance] = {"standing": "standing", "locked": "standing"}
_RISING: Mapping[Stance, Stance] = {**_UPRIGHT, "lying": "standing", "limp": "standing"}

_ACTIONS = (
    _posture("balance_stand", "Stand in balance, with the joints unlocked.", _UPRIGHT),
    _posture("stand_up", "Stand up, ending in balance.", _RISING),
    _posture(
        "stand_down",
        "Lie down.",
        {"standing": "lying", "locked": "lying", "lying": "lying", "limp": "limp"},
    ),
    _posture("rise_sit", "Get up from a sit.", {"sitting": "standing", "standing": "standing"}),
    replace(
        _posture("sit", "Sit.", {"standing": "sitting", "sitting": "sitting"}), prerequisite=False
    ),
    Action(
        "damp",
        "Let the joints go soft, once lying down.",
        {"lying": "limp", "limp": "limp"},
        risk="consequential",
        energy="posture",
        seconds=1.0,
    ),
    Action(
        "recovery_stand",
        "Get back on its feet after a fall.",
        {**_RISING, "fallen": "standing"},
        risk="consequential",
        energy="posture",
        seconds=7.0,
        tumbles=True,
    ),
    _gesture("hello", "Wave a front paw in greeting.", 5.0),
    _gesture("stretch", "Stretch.", 6.0),
    _gesture("dance1", "Do the first dance.", 20.0),
    _gesture("dance2", "Do the second dance.", 20.0),
    _gesture("scrape", "Bow, with the front paws together.", 20.0),
    _gesture("wiggle_hips", "Wiggle the hips.", 7.0),
    _gesture("heart", "Draw a heart with the front paws.", 20.0),
    Action(
        "euler",
        "Tilt the body for a moment, with the feet planted.",
        STANDING,
        seconds=6.0,
        interruptible=True,
        # The firmware takes more, but these keep the body well inside the tilt limit.
        arguments=(
            Argument("roll", "leaning right is positive", "rad", -0.4, 0.4, 0.0),
            Argument("pitch", "nose down is positive", "rad", -0.4, 0.4, 0.0),
            Argument("yaw", "left is positive", "rad", -0.6, 0.6, 0.0),
        ),
    ),
    Action(
        "pose",
        "Strike a pose, then release it.",
        STANDING,
        seconds=8.0,
        interruptible=True,
        arguments=(Argument("seconds", "how long to hold it", "s", 0.5, 5.0, 1.5),),
    ),
    Action(
        "speed_level",
        "Set the robot's own speed level.",
        STANDING,
        risk="consequential",
        seconds=1.0,
        interruptible=True,
        arguments=(Argument("level", "-1 slow, 0 normal, 1 fast", "", -1, 1, 0, whole=True),),
    ),
    _leap("front_flip", "Do a front flip.", 6.0),
    _leap("front_jump", "Jump forward.", 4.0),
    _leap("front_pounce", "Pounce forward.", 4.0),
    *walking_actions(reach=5.0, usual=0.5),
    Action("move", "Hold a raw velocity.", withheld="it has no end: use walk, strafe or turn"),
    Action("switch_joystick", "Switch the remote.", withheld="it can disable the remote"),
    Action("continuous_gait", "Step without pause.", withheld="it has no end"),
    Action("wallow", "Roll over.", withheld="rolling over can crush a payload"),
    Action("left_flip", "Flip to the left.", withheld="it lands where the robot is not facing"),
    Action("back_flip", "Do a back flip.", withheld="it lands where the robot is not facing"),
)

CATALOGUE = Catalogue(
    "go2",
    _ACTIONS,
    Gait(
        top=Velocity(0.6, 0.4, 0.8),
        floor=Velocity(0.15, 0.15, 0.25),
        ramp=Velocity(1.0, 1.0, 2.0),
        efficiency=0.8,
    ),
    rest="lying",
    # Nominal figures, for the lightest model.
    datasheet=Datasheet(height=0.32, radius=0.35, berth=0.47, payload=7.0, step_height=0.15),
)
