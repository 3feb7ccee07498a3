import math
import time

import pytest
from support.waiting import wait_for

from biddable.actions.state import Velocity
from biddable.robots.driver import HaltedError, StepError, UnseenError
from biddable.robots.duck import step
from biddable.robots.duck.catalogue import CATALOGUE


def test_a_gesture_moves_the_head_and_leaves_nothing_held(duck):
    running = duck.begin("greet")
    wait_for(lambda: duck.truth("head")["head_pitch"] < -0.1, "the head to lift")
    assert duck.driver.state().moving
    running.result(30)
    assert duck.truth("sounds") == ["greet"]
    assert max(map(abs, duck.truth("head").values())) < 0.2
    assert duck.truth("beak") == 0
    assert not duck.driver.state().moving


def test_a_pose_is_released_at_the_end_so_that_it_can_walk(duck):
    running = duck.begin("surprised")
    wait_for(lambda: duck.truth("held") == ["pose"])
    running.result(30)
    assert duck.truth("held") == []


def test_a_stop_ends_a_gesture_and_releases_pose_and_head(duck):
    running = duck.begin("sad")
    wait_for(lambda: duck.truth("held") == ["pose"])
    duck.stop()
    assert isinstance(running.exception(30), HaltedError)
    wait_for(lambda: duck.truth("held") == [] and not any(duck.truth("head").values()))
    assert duck.sent("stop")[-1]["time"] > duck.sent("motion")[-1]["time"]


def test_a_gaze_is_resent_against_idle_glances_until_a_stop(duck):
    duck.do("gaze", yaw=0.8, pitch=0.3)
    done = time.monotonic()
    wait_for(lambda: duck.sent("motion", "robot.head", since=done))
    assert duck.truth("head")["head_yaw"] == pytest.approx(0.8, abs=0.15)
    assert duck.truth("head")["head_pitch"] == pytest.approx(0.3, abs=0.15)
    duck.driver.halt()
    wait_for(lambda: not any(duck.truth("head").values()), "the head to come back")


def test_a_head_that_does_not_follow_is_not_done(duck, monkeypatch):
    monkeypatch.setattr(step, "head_angles", lambda joints: (0, 0, 0, 0))
    with pytest.raises(StepError, match="head did not move"):
        duck.do("look_left")


def test_sit_is_a_toggle_so_it_is_sent_only_when_needed(duck):
    for action, posture, toggles in [
        ("stand_up", "standing", 0),
        ("sit", "sitting", 1),
        ("sit", "sitting", 1),
        ("recenter", "sitting", 1),
        ("stand_up", "standing", 2),
    ]:
        duck.do(action)
        assert duck.truth("posture") == duck.driver.state().posture == posture
        assert len(duck.sent(name="robot.do")) == toggles


@pytest.mark.parametrize(("boot", "stance"), [("limp", "limp"), ("initialised", "locked")])
def test_a_duck_that_is_not_enabled_says_so_and_stand_up_enables_it(bench, boot, stance):
    duck = bench.simulate(sim_boot=boot).connect()
    assert "not enabled" in duck.until(stance=stance).detail
    assert CATALOGUE.actions["stand_up"].risk_from[stance] == "consequential"
    with pytest.raises(StepError, match=f"while {stance}"):
        duck.do("walk")
    assert duck.sent("motion") == []

    duck.do("stand_up")
    assert [(e["name"], e["args"]) for e in duck.sent("motion")] == [("robot.enable", {"on": True})]
    assert duck.truth("posture") == "standing"
    duck.do("walk", distance=0.04)
    assert duck.truth("x") > 0.015


def test_a_duck_that_was_disabled_in_its_seat_is_enabled_only_by_asking(duck):
    duck.set(posture="sitting")
    duck.raw().ask("robot.enable", on=False)
    duck.until(stance="limp", posture="sitting")
    duck.do("stand_up")
    assert duck.truth("posture") == "standing"


@pytest.mark.parametrize("action", ["kick_right", "grab", "roulade"])
def test_a_skill_is_sent_once_and_followed_to_its_end(bench, action):
    # At its real pace, a roll is upside down for long enough to read as a fall.
    duck = bench.simulate(sim_speed=1 if action == "roulade" else 8).connect()
    duck.do(action)
    assert (duck.truth("activity"), duck.truth("posture")) == ("", "standing")
    assert len(duck.sent("motion")) == 1


def test_a_kick_sends_the_ball_off(duck):
    duck.set(ball=[0.15, 0.03])
    duck.do("kick_left")
    wait_for(lambda: duck.truth("ball")["x"] > 0.25)


def test_a_skill_that_is_accepted_and_dropped_fails(duck):
    duck.set(drop_skills=True)
    running = duck.begin("sit")
    with pytest.raises(StepError, match="never started"):
        running.result(30)
    assert len(duck.sent("motion")) == 1


def test_without_replies_the_state_decides_and_nothing_is_sent_again(duck):
    duck.set(drop_replies=True)
    duck.do("kick_left")
    duck.set(drop_skills=True)
    with pytest.raises(UnseenError, match="neither answered nor showed"):
        duck.do("sit")
    assert len(duck.sent("motion")) == 2


def test_a_refusal_is_a_result_and_its_reason_is_passed_on(duck):
    # Holding up the poll leaves the driver believing in a skill that has gone.
    duck.set(slow_health=60)
    began = time.monotonic()
    wait_for(lambda: duck.sent(name="robot.health", since=began))
    duck.set(skills=[])
    with pytest.raises(StepError, match="refused: no skill named"):
        duck.do("kick_left")


def test_a_skill_that_a_stop_cannot_end_keeps_the_duck_moving(bench):
    duck = bench.simulate(sim_speed=1).connect()
    running = duck.begin("grab")
    duck.stop()
    assert duck.driver.state().moving
    assert isinstance(running.exception(30), HaltedError)


def test_skills_that_this_duck_lacks_are_unavailable(bench):
    bench.simulate().set(skills=["kick_left", "sit_toggle"])
    state = bench.connect().driver.state()
    assert set(state.unavailable) == {"kick_right", "roulade", "grab"}
    with pytest.raises(StepError, match="no roulade skill"):
        bench.do("roulade")


@pytest.mark.parametrize(
    ("action", "args", "axis", "amount"),
    [
        ("walk", {"distance": 0.1}, "x", 0.1),
        ("walk", {"distance": -0.06}, "x", -0.06),
        ("strafe", {"distance": -0.06}, "y", -0.06),
        ("turn", {"angle": 0.3}, "yaw", 0.3),
    ],
)
def test_moves_clear_the_gait_floor_and_end_on_odometry(duck, action, args, axis, amount):
    duck.do(action, **args)
    assert 0.6 < duck.truth(axis) / amount < 2.5
    assert not duck.truth("moving")
    assert duck.sent("stop")[-1]["name"] == "robot.stop"
    assert all(abs(entry["args"]["vx"]) <= 0.3 for entry in duck.sent("motion"))


def test_a_duck_that_cannot_turn_on_the_spot_has_an_arc_instead(bench):
    duck = bench.simulate(sim_turns_on_the_spot=False).connect(duck_turn_floor=1.5)
    assert set(duck.driver.state().unavailable) == {"turn"}
    duck.do(CATALOGUE.actions["turn"].substitute, angle=-0.4)
    assert duck.truth("yaw") < -0.3
    assert duck.truth("x") > 0.03


@pytest.mark.parametrize("action", ["walk", "arc"])
def test_a_speed_limit_under_the_gait_floor_is_never_exceeded(duck, action):
    with pytest.raises(StepError, match="speed limit is below"):
        duck.do(action, speed=Velocity(0.15, 0.15, 1.0))
    assert duck.sent("motion") == []


def test_a_twist_is_clamped_because_the_daemon_does_not(duck):
    duck.driver.drive(Velocity(9, -9, 9))
    duck.driver.drive(Velocity(0.3, math.nan, 0))
    wait_for(lambda: len(duck.sent(name="robot.move")) == 2)
    sent = [tuple(entry["args"].values()) for entry in duck.sent(name="robot.move")]
    assert sent == [(0.4, -0.3, 1.0), (0, 0, 0)]


@pytest.mark.parametrize(
    ("fault", "state", "cause"),
    [
        ({"posture": "fallen"}, {"posture": "fallen"}, "fallen"),
        ({"lifted": True}, {"readiness": "lifted"}, "picked up"),
        ({"remote": [0.0, 0.0, 0.5]}, {"manual": True}, "is driving it"),
    ],
)
def test_a_fallen_lifted_or_hand_driven_duck_gets_no_motion(duck, fault, state, cause):
    running = duck.begin("walk", distance=2.0)
    duck.set(**fault)
    with pytest.raises(StepError, match=cause):
        running.result(30)
    duck.until(**state)
    wait_for(lambda: len(duck.sent(name="robot.stop")) == 2)
    stopped = duck.sent(name="robot.stop")[-1]["time"]
    duck.driver.drive(Velocity(0.3))
    with pytest.raises(StepError, match=cause):
        duck.do("nod")
    duck.driver.halt()
    wait_for(lambda: len(duck.sent(name="robot.stop")) == 3)
    assert duck.sent("motion", since=stopped) == []


def test_an_idle_gamepad_takes_nothing_over_until_it_cancels_a_walk(duck):
    duck.set(gamepad_idle=True)
    duck.do("recenter")
    with pytest.raises(StepError, match="paired gamepad"):
        duck.do("walk", distance=2.0)
    duck.until(manual=False)


@pytest.mark.parametrize("action", ["relax", "shutdown", "robot.relax", "remember", "front_flip"])
def test_the_calls_that_collapse_it_are_unreachable(duck, action):
    with pytest.raises(StepError, match="a duck cannot"):
        duck.do(action)
    assert duck.sent("motion") == []


def test_a_gaze_beyond_the_trained_range_is_refused(duck):
    with pytest.raises(StepError, match="needs yaw"):
        duck.do("gaze", yaw=2.9)


def test_it_quacks_and_its_beak_moves_while_it_talks(duck):
    duck.do("quack")
    assert duck.truth("sounds") == ["greet"]
    began = time.monotonic()
    duck.driver.talk(True)
    wait_for(lambda: len({e["args"]["open"] for e in duck.sent(None, "robot.mouth", began)}) > 2)
    duck.driver.talk(False)
    wait_for(lambda: duck.truth("beak") == 0)
    assert duck.sent("motion") == []
