"""Mistakes seen in another Go2 compiler, by number. 1 and 3 are in tests/graph."""

import math

import pytest
from support.bench import Bench, judge, names, state


def test_02_stop_drops_the_sequence_and_a_command_still_in_the_model():
    bench = Bench()
    bench.start("pose", "hello")
    thinking = bench.begin()
    bench.stop()
    bench.finish_step()
    bench.ask("sit", origin=thinking)
    assert bench.performed == ["pose"]


def test_04_state_ages_from_when_it_was_measured():
    bench = Bench()
    bench.measure(age=0.3)
    bench.wait(0.25, robot=False)
    assert bench.ending(bench.ask("sit")) == ("refused", "state_unknown")


@pytest.mark.parametrize("battery", [math.nan, 250.0, -1.0])
def test_05_an_unknown_battery_passes_no_tier(battery):
    verdict = judge("front_flip", at=state(battery=battery), allow_high_risk=True)
    assert verdict.rule == "state_unknown"


def test_06_damp_asks_lies_down_first_and_does_not_leave_the_robot_standing():
    verdict = judge("damp", "hello", proposed=True, trust=True)
    assert (verdict.decision, names(verdict)) == (
        "ask",
        ["stand_down", "damp", "stand_up", "hello"],
    )


@pytest.mark.parametrize("stance", ["lying", "limp"])
def test_07_lying_and_damping_are_not_standing(stance):
    assert names(judge("hello", at=state(stance))) == ["stand_up", "hello"]


def test_08_sitting_and_lying_are_different():
    assert names(judge("sit", "hello")) == ["sit", "rise_sit", "hello"]
    assert names(judge("stand_down", at=state("lying", battery=5))) == ["stand_down"]


def test_09_a_plan_is_never_trimmed():
    assert names(judge("sit", "hello", "damp", at=state(age=6))) == []
    assert names(judge("sit", "hello", "damp", at=state(battery=5))) == []


def test_10_bad_state_never_blocks_stop_and_a_dance_is_only_offered():
    assert names(judge("hello", "stop", at=state(battery=math.nan))) == ["stop"]
    verdict = judge("front_flip", at=state(battery=25), allow_high_risk=True, trust=True)
    assert (verdict.decision, names(verdict), verdict.risk) == ("ask", ["dance2"], "routine")


@pytest.mark.parametrize("outcome", ["failed", "unknown"])
def test_11_nothing_follows_a_step_that_was_not_seen_to_end(outcome):
    bench = Bench()
    plan = bench.start("hello", "sit")
    bench.gate.step_report(bench.number, outcome, "code 3104", bench.now)
    again = bench.ask("sit")
    assert bench.ending(plan) == (outcome, "step_failed")
    assert (bench.results[plan].action, bench.results[plan].reason) == ("hello", "code 3104")
    assert bench.verdicts[again].rule == ("busy" if outcome == "unknown" else "allowed")


def test_12_pose_needs_standing_and_firmware_tilt_and_heat_are_checked():
    assert names(judge("pose", at=state("lying"))) == ["stand_up", "pose"]
    lacking = judge("wiggle_hips", at=state(unavailable={"wiggle_hips": "not in mcf"}))
    assert (lacking.rule, "not in mcf" in lacking.reason) == ("unavailable", True)
    assert judge("hello", at=state(roll=0.8)).rule == "tilt"
    assert judge("hello", at=state(motor_temperature=85)).rule == "temperature"
