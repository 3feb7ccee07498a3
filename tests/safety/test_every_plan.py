"""Every plan of up to three actions, against tables that are written out here, not imported."""

import itertools

import pytest
from support.bench import STANCES, compiler, state

from biddable.actions.catalogue import Call
from biddable.actions.state import Pose
from biddable.safety.rules import Situation

pytestmark = pytest.mark.no_cover

UP = {"standing": "standing"}
RISES = {**UP, "locked": "standing", "lying": "standing", "limp": "standing"}
POSTURES = {
    "stand_up": RISES,
    "recovery_stand": {**RISES, "fallen": "standing"},
    "balance_stand": {**UP, "locked": "standing"},
    "rise_sit": {**UP, "sitting": "standing"},
    "sit": {"standing": "sitting", "sitting": "sitting"},
    "stand_down": {"standing": "lying", "locked": "lying", "lying": "lying", "limp": "limp"},
    "damp": {"lying": "limp", "limp": "limp"},
}
LEAPS = {"front_flip", "front_jump", "front_pounce"}
ASKS = {"walk", "strafe", "turn", "damp", "recovery_stand", "speed_level"}
GESTURES = {
    "hello",
    "stretch",
    "dance1",
    "dance2",
    "scrape",
    "wiggle_hips",
    "heart",
    "euler",
    "pose",
}
BODY = {**dict.fromkeys(LEAPS | ASKS | GESTURES, UP), **POSTURES}
INSERTABLE = {"stand_up", "balance_stand", "rise_sit", "stand_down"}
PLANS = [plan for size in (1, 2, 3) for plan in itertools.product(sorted(BODY), repeat=size)]


def fewest_insertions(stance, action):
    if stance in BODY[action]:
        return 0
    return 2 if (stance, action) == ("sitting", "damp") else 1


def must_refuse(plan, stance, battery):
    if stance in ("busy", "unknown", "lifted"):
        return True
    if stance == "fallen" and plan != ("recovery_stand",):
        return True
    if battery <= 10:
        return not set(plan) <= set(POSTURES)
    return battery <= 20 and bool(LEAPS & set(plan))


def check(plan, stance, battery, verdict):
    if must_refuse(plan, stance, battery):
        assert (verdict.decision, verdict.steps) == ("refused", ())
        return
    offered = battery <= 30 and bool(LEAPS & set(plan))
    wanted = ["dance2" if offered and name in LEAPS else name for name in plan]
    assert [step.action for step in verdict.steps if not step.inserted] == wanted
    before, inserted = stance, 0
    for step in verdict.steps:
        stance = BODY[step.action][stance]
        if step.inserted:
            assert step.action in INSERTABLE
            inserted += 1
        else:
            assert inserted == fewest_insertions(before, step.action)
            before, inserted = stance, 0
    assert inserted == 0
    assert verdict.decision == ("ask" if (LEAPS | ASKS) & set(plan) else "accepted")
    assert (verdict.risk == "high") == bool(LEAPS & set(wanted))


def test_the_tables_cover_the_catalogue():
    assert {action.name for action in compiler().catalogue.motions} == set(BODY)


@pytest.mark.parametrize("battery", [10, 20, 30, 31])
@pytest.mark.parametrize("stance", STANCES)
def test_nothing_unasked_in_any_go2_plan(stance, battery):
    judge = compiler(allow_high_risk=True).judge
    situation = Situation(state(stance, battery=battery), Pose())
    call = {name: Call(name) for name in BODY}
    for plan in PLANS:
        verdict = judge([call[name] for name in plan], situation, proposed=False)
        try:
            check(plan, stance, battery, verdict)
        except (AssertionError, KeyError):
            pytest.fail(f"{plan} gave {verdict}")


@pytest.mark.parametrize("battery", [10, 20, 31])
@pytest.mark.parametrize("stance", ["standing", "sitting", "limp", "fallen", "lifted"])
def test_nothing_unasked_in_any_duck_plan(stance, battery):
    """One gesture of the head and one of the body stand for the rest."""
    asks = {"walk", "turn", "arc", "kick_left", "roulade"}
    judge = compiler("duck").judge
    situation = Situation(state(stance, battery=battery), Pose())
    for size in (1, 2, 3):
        for plan in itertools.product([*asks, "sit", "stand_up", "nod", "bow"], repeat=size):
            verdict = judge([Call(name) for name in plan], situation, proposed=False)
            flat = battery <= 10 and not set(plan) <= {"sit", "stand_up"}
            if stance in ("fallen", "lifted") or flat or (battery <= 20 and "roulade" in plan):
                assert verdict.decision == "refused", plan
                continue
            steps = [step.action for step in verdict.steps]
            assert tuple(step.action for step in verdict.steps if not step.inserted) == plan
            assert {step.action for step in verdict.steps if step.inserted} <= {"stand_up"}
            powers_up = stance == "limp" and "stand_up" in steps
            assert verdict.decision == ("ask" if powers_up or asks & set(plan) else "accepted")
