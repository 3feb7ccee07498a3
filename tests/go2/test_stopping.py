import math
import subprocess
import sys

import pytest
from support.waiting import wait_for

from biddable.actions.state import Velocity
from biddable.robots.driver import HaltedError, StepError
from biddable.robots.go2 import driver as driver_module

HOLD_AVOIDANCE = """
import sys, time
from biddable.actions.state import Velocity
from biddable.robots.go2 import ROBOT
link = ROBOT.loopback(None, int(sys.argv[1]))
driver = ROBOT.open_driver(ROBOT.link_settings(**link, obstacle_avoidance=True))
while True:
    driver.drive(Velocity(0.2))
    time.sleep(0.05)
"""


def test_a_stop_ends_a_walk_though_its_first_copy_is_lost(bench):
    bench.driver.drive(Velocity(0.3))
    wait_for(lambda: bench.sent())
    before = len(bench.sent("stop"))
    bench.set(lose_requests=1)
    bench.driver.halt()
    wait_for(lambda: len(bench.sent("stop")) > before, "the stop's repeat")


def test_nothing_moves_after_a_stop_in_mid_walk(bench):
    step, stop = bench.start("walk", distance=3)
    wait_for(lambda: bench.driver.state().moving)
    assert bench.driver.state().posture == "standing"
    stop()
    assert isinstance(step.exception(), HaltedError)
    wait_for(lambda: not bench.driver.state().moving)
    kinds = [entry["kind"] for entry in bench.simulator.wire(bench.since)]
    assert "motion" not in kinds[kinds.index("stop", kinds.index("motion")) :]


def test_a_stop_is_never_repeated_after_newer_motion(bench):
    bench.driver.halt()
    bench.driver.drive(Velocity(0.2))
    bench.wait_for_fresh_state(0.4)
    assert [name for name in bench.sent(None) if "Move" in name][-1] == "Move"


@pytest.mark.parametrize("busy_requests", ["ignored", "queued"])
def test_a_stop_goes_out_during_a_trick_that_ignores_it(bench, busy_requests):
    bench.set(speed=1, busy_requests=busy_requests)
    step, stop = bench.start("dance1")
    wait_for(lambda: bench.driver.state().posture == "busy")
    before = len(bench.sent("stop"))
    stop()
    assert isinstance(step.exception(), HaltedError)
    wait_for(lambda: len(bench.sent("stop")) > before)
    assert bench.truth()["activity"] == "Dance1"
    assert bench.driver.state().moving
    with pytest.raises(StepError, match="busy"):
        bench.do("sit")


def test_a_stop_while_rising_sends_no_balance_stand(bench):
    bench.become("lying")
    bench.set(speed=2)
    step, stop = bench.start("stand_up")
    wait_for(lambda: bench.sent())
    stop()
    assert isinstance(step.exception(), HaltedError)
    wait_for(lambda: bench.driver.state().stance == "locked")
    assert bench.sent() == ["StandUp"]


def test_a_pose_stopped_on_a_dead_link_is_released_when_the_link_returns(bench):
    step, stop = bench.start("pose", seconds=5)
    wait_for(lambda: bench.truth()["held"] == ["pose"])
    bench.set(silent=True)
    stop()
    assert isinstance(step.exception(), HaltedError)
    wait_for(lambda: bench.driver.state().age > 1.1)
    bench.set(silent=False)
    wait_for(lambda: not bench.truth()["held"], "the release")


def test_velocities_are_clamped_and_a_nan_is_a_stop(bench):
    bench.driver.drive(Velocity(9, -9, 9))
    bench.driver.drive(Velocity(math.nan))
    wait_for(lambda: bench.sent("stop") and bench.sent())
    (move,) = bench.simulator.wire(bench.since, "motion")
    assert move["args"] == {"x": 0.6, "y": -0.4, "z": 0.8}


def test_avoidance_stops_short_of_a_wall_and_gives_control_back(bench, monkeypatch):
    collisions = bench.truth()["collisions"]
    bench.set(place=[bench.truth()["layout"]["half_room"] - 0.75, 0, 0])
    with bench.open(obstacle_avoidance=True) as driver:
        step, stop = bench.start("walk", driver, distance=2)
        wait_for(lambda: bench.truth()["held"] == ["avoidance"])
        wait_for(lambda: driver.state().clearance < 0.26 and not driver.state().moving)
        stop()
        assert isinstance(step.exception(), HaltedError | StepError)
        wait_for(lambda: not bench.truth()["held"])
        assert bench.truth()["collisions"] == collisions

        bench.set(answer={"AvoidSwitchSet": 3202})
        monkeypatch.setattr(driver_module, "START_SECONDS", 0.4)
        with pytest.raises(StepError, match="obstacle avoidance did not take control"):
            bench.do("walk", driver, distance=-1)
    assert set(bench.sent()) == {"AvoidMove"}
    driver.halt()


def test_a_new_driver_releases_the_avoidance_control_that_a_dead_one_held(bench):
    with subprocess.Popen([sys.executable, "-c", HOLD_AVOIDANCE, str(bench.domain)]) as bridge:
        try:
            wait_for(lambda: bench.truth()["moving"])
        finally:
            bridge.kill()
    assert bench.truth()["held"] == ["avoidance"]
    with bench.open():
        wait_for(lambda: not bench.truth()["held"] and not bench.truth()["moving"])
