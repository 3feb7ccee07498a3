"""What the duck's reports mean: its posture, whether it is moving, and what it cannot do."""

import math

from biddable.actions.state import Posture, Readiness, Velocity
from biddable.robots.duck.catalogue import CATALOGUE, GAIT, SKILLS
from biddable.robots.duck.messages import Health, Policies, Subscription
from biddable.robots.duck.stream import Sample

# Slower than this is the sway of a standing duck.
STILL_SPEED = 0.03
STILL_TURN = 0.15
STILL_COMMAND = 0.05
FROZEN_IMU_BLOCKS = 25
_FALLING = ("limp_fall", "limp_pose")
_CHANGING = ("rise", "homing", "rest", "skill", "ground_pick")


def skills_of(subscription: Subscription, policies: Policies) -> set[str]:
    # Two skills are listed only as policy slots.
    slots = {"ground_pick": subscription.ground_pick, "sit_toggle": subscription.sitstand}
    listed = subscription.skills if policies.skills is None else policies.skills
    return {*listed, *(name for name, policy in slots.items() if policy)}


def condition(
    sample: Sample, policies: Policies, skills: set[str]
) -> tuple[Posture, Readiness, str]:
    """Posture, readiness and what a person should know about them."""
    frame = sample.frame
    label = frame.policy.removesuffix(":unwind")
    # Before `fallen`, which a duck held at an angle or in mid-roll also reports.
    if frame.safety.picked_up:
        return "standing", "lifted", "it has been picked up"
    if label == "roulade":
        return "busy", "ready", ""
    if frame.safety.fallen or label in _FALLING:
        return "fallen", "ready", "it has fallen: set it back on its feet"
    if frame.on_its_feet:
        return "standing", "ready", ""
    if label == "sit":
        # The label comes at once, two seconds before the body is down.
        return "sitting" if sample.settled else "busy", "ready", ""
    if label == "held":
        if policies.homed and not policies.sitting:
            return "standing", "locked", "it is initialised but not enabled: ask it to stand up"
        posture: Posture = "sitting" if policies.sitting else "lying"
        return posture, "limp", "it is not enabled: ask it to stand up"
    if label in _CHANGING or label in skills:
        return "busy", "ready", ""
    return "unknown", "ready", f"it reports an unknown activity, {frame.policy!r:.60}"


def is_walking(sample: Sample) -> bool:
    x, y, yaw = sample.velocity
    commanded = sample.frame.on_its_feet and math.hypot(*sample.frame.move.applied) > STILL_COMMAND
    return commanded or math.hypot(x, y) > STILL_SPEED or abs(yaw) > STILL_TURN


def illness(health: Health) -> str:
    if not health.healthy:
        return f"it reports itself unhealthy: {health.reason or 'no reason given':.200}"
    if health.imu and health.imu.consecutive_stale_blocks >= FROZEN_IMU_BLOCKS:
        return "its IMU has frozen"
    return ""


def unavailable(subscription: Subscription, policies: Policies, floor: Velocity) -> dict[str, str]:
    if subscription.unavailable:
        reason = f"no policy can drive this duck: {subscription.unavailable:.200}"
        return {action.name: reason for action in CATALOGUE.motions if action.name != "quack"}
    skills = skills_of(subscription, policies)
    lacking = {
        action: f"this duck has no {skill} skill"
        for action, skill in {**SKILLS, "sit": "sit_toggle"}.items()
        if skill not in skills
    }
    walks = {"walk": 0, "arc": 0, "strafe": 1, "turn": 2}
    for action, axis in walks.items():
        if policies.mode != "walk":
            lacking[action] = f"this duck is in {policies.mode:.20} mode"
        elif floor[axis] > GAIT.top[axis]:
            lacking[action] = (
                f"this duck needs a command of {floor[axis]:g} to {action}, "
                f"and was trained only up to {GAIT.top[axis]:g}"
            )
    return lacking
