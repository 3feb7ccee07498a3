"""The real driver against the simulator, over DDS."""

import math

import pytest
from support.waiting import wait_for

from biddable.robots.driver import HaltedError, Permit, StepError, UnseenError


@pytest.mark.parametrize(("firmware", "replies"), [("mcf", "late"), ("legacy", "early")])
def test_each_posture_is_reached_before_the_step_returns(bench, firmware, replies):
    bench.set(firmware=firmware, replies=replies)
    legacy = firmware == "legacy"
    bench.wait_for_fresh_state()
    wait_for(lambda: ("wiggle_hips" not in bench.driver.state().unavailable) == legacy)
    wait_for(lambda: bench.driver.state().stance == "standing")
    tour = {
        "sit": "sitting",
        "rise_sit": "standing",
        "stand_down": "lying",
        "damp": "limp",
        "stand_up": "standing",
        "wiggle_hips" if legacy else "hello": "standing",
    }
    for action, stance in tour.items():
        bench.do(action)
        truth, state = bench.truth(), bench.driver.state()
        assert (truth["stance"], truth["activity"]) == (stance, "")
        assert (state.stance, state.moving) == (stance, False)
    assert bench.sent()[:6] == ["Sit", "RiseSit", "StandDown", "Damp", "StandUp", "BalanceStand"]
    assert bench.truth()["collapses"] == 0


def test_a_walk_after_stand_up_really_walks(bench):
    bench.become("lying")
    bench.do("stand_up")
    bench.do("walk", distance=0.2)
    assert bench.truth()["x"] == pytest.approx(0.2, abs=0.1)


def test_a_locked_stand_is_only_unlocked_and_never_walked(bench):
    bench.become("locked")
    with pytest.raises(StepError, match="while it is locked"):
        bench.do("walk", distance=0.2)
    bench.do("stand_up")
    assert bench.sent() == ["BalanceStand"]


def test_strafing_and_turning_go_left_for_positive_amounts(bench):
    bench.do("strafe", distance=0.16)
    bench.do("turn", angle=0.36)
    truth = bench.truth()
    assert truth["y"] > 0.1
    assert truth["yaw"] > 0.3


def test_recovery_from_a_fall(bench):
    bench.become("fallen")
    with pytest.raises(StepError, match="while it is fallen"):
        bench.do("stand_up")
    bench.do("recovery_stand")
    assert bench.truth()["stance"] == "standing"


def test_a_posture_that_holds_sends_nothing(bench):
    for action in ("stand_up", "balance_stand", "rise_sit", "recovery_stand"):
        bench.do(action)
    assert bench.sent() == []


def test_what_cannot_be_done_never_reaches_the_wire(bench):
    refusals = [
        ("damp", {}, "while it is standing"),
        ("back_flip", {}, "cannot be asked"),
        ("moonwalk", {}, "cannot be asked"),
        ("wiggle_hips", {}, "firmware 1.1.6"),
        ("euler", {"roll": 0.7}, "roll"),
        ("walk", {"distance": math.nan}, "distance"),
    ]
    wait_for(lambda: "wiggle_hips" in bench.driver.state().unavailable)
    for action, args, reason in refusals:
        with pytest.raises(StepError, match=reason):
            bench.do(action, **args)
    assert bench.sent() == []


def test_a_revoked_permit_moves_nothing(bench):
    permit = Permit()
    permit.revoke()
    for action in ("sit", "hello", "walk", "speed_level", "pose"):
        with pytest.raises(HaltedError):
            bench.do(action, permit=permit)
    bench.wait_for_fresh_state()
    assert bench.sent() == []


def test_lost_replies_do_not_matter_when_the_state_shows_the_action(bench):
    bench.set(drop_replies=True)
    bench.do("front_jump")
    assert bench.truth()["x"] == pytest.approx(0.5, abs=0.01)
    assert bench.sent() == ["FrontJump"]


@pytest.mark.parametrize(
    ("action", "fault", "error", "sentence"),
    [
        ("hello", {"answer": {"Hello": 0}}, (StepError, UnseenError), "did not show it begin"),
        ("sit", {"answer": {"Sit": 3104}}, UnseenError, "may still have acted"),
        ("speed_level", {"drop_replies": True}, UnseenError, "did not answer"),
    ],
)
def test_only_the_state_makes_a_step_done(bench, impatient, action, fault, error, sentence):
    bench.set(**fault)
    with pytest.raises(error, match=sentence):
        bench.do(action)
    assert len(bench.sent()) == 1


@pytest.mark.parametrize(("code", "sentence"), [(-1, "ignored the"), (4206, "does not suit")])
def test_a_refusal_reads_as_a_sentence(bench, code, sentence):
    bench.set(answer={"Hello": code})
    with pytest.raises(StepError, match=rf"{sentence}.*\(code {code}\)"):
        bench.do("hello")


def test_a_call_that_the_firmware_lacks_becomes_unavailable(bench):
    bench.set(answer={"Heart": 3203})
    with pytest.raises(StepError, match="does not have that call"):
        bench.do("heart")
    assert "3203" in bench.driver.state().unavailable["heart"]


def test_speed_level(bench):
    bench.do("speed_level", level=-1)
    assert bench.truth()["speed_level"] == -1


def test_a_tilt_is_made_in_pose_mode_which_is_then_switched_off(bench):
    bench.do("euler", roll=0.3, pitch=-0.2)
    truth = bench.truth()
    assert (truth["held"], truth["roll"]) == ([], pytest.approx(0, abs=0.02))
    sent = [entry["args"] for entry in bench.simulator.wire(bench.since, "motion")]
    assert sent == [{"data": True}, {"x": 0.3, "y": -0.2, "z": 0.0}]


def test_a_pose_that_fails_is_still_switched_off(bench):
    bench.set(answer={"Euler": 3204})
    with pytest.raises(StepError, match="parameters"):
        bench.do("euler", roll=0.3)
    wait_for(lambda: not bench.truth()["held"])
