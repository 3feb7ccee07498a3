import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bench import calls, compiler, judge, names, state, turn, walk

from biddable.actions.catalogue import Call
from biddable.actions.state import Pose
from biddable.safety.rules import Situation

NAN = math.nan


def outcome(verdict):
    return verdict.decision, verdict.rule


@pytest.mark.parametrize(
    "action",
    ["move", "switch_joystick", "continuous_gait", "wallow", "left_flip", "back_flip", "fly", ""],
)
def test_one_gate_refuses_what_is_off_the_allow_list(action):
    verdict = judge("sit", action, allow_high_risk=True, trust=True)
    assert (*outcome(verdict), verdict.action, verdict.steps) == (
        "refused",
        "allow_list",
        action,
        (),
    )


def test_a_refusal_names_its_action():
    assert judge("sit", "hello", disabled_actions=["hello"]).action == "hello"
    assert judge("sit", "front_jump").action == "front_jump"
    assert judge("hello", at=state("lying"), disabled_actions=["stand_up"]).action == "hello"


def test_only_a_person_says_yes_to_powering_up_a_limp_duck():
    for action in ("stand_up", "dance"):
        assert judge(action, at=state("limp"), robot="duck", trust=True).rule == "consequential"
        assert judge(action, at=state("sitting"), robot="duck").rule == "allowed"


def test_the_owner_can_narrow_the_allow_list():
    assert judge("hello", disabled_actions=["hello"]).rule == "allow_list"
    assert judge("hello", at=state("lying"), disabled_actions=["stand_up"]).rule == "posture"
    low = state(battery=25)
    offer = judge("front_flip", at=low, allow_high_risk=True, disabled_actions=["dance2"])
    assert offer.rule == "allow_list"


@pytest.mark.parametrize(
    "call",
    [
        walk(5.01),
        walk(-5.01),
        walk(NAN),
        walk(math.inf),
        turn(7),
        Call("walk", {"speed": 1}),
        Call("sit", {"distance": 1}),
        Call("euler", {"pitch": 0.5}),
        Call("speed_level", {"level": 0.5}),
        Call("pose", {"seconds": 60}),
    ],
    ids=str,
)
def test_arguments_are_refused_rather_than_clamped(call):
    assert outcome(judge(call)) == ("refused", "arguments")


def test_defaults_fill_in_and_a_sender_cannot_mark_a_step_as_inserted():
    assert judge(Call("walk", inserted=True)).steps == (walk(0.5),)


@pytest.mark.parametrize(
    ("within", "past", "limits", "rule"),
    [
        (["sit"], [], {}, "plan_length"),
        (["sit"] * 8, ["sit"] * 9, {}, "plan_length"),
        (["remember"], ["remember", "sit"], {}, "plan_length"),
        ([walk(5), walk(-5)], [walk(5), walk(-5), walk(0.1)], {}, "distance"),
        (
            [Call("strafe", {"distance": 1})],
            [Call("strafe", {"distance": -1.1})],
            {"max_distance": 1},
            "distance",
        ),
        ([turn(6), turn(-6)], [turn(6), turn(-6.1)], {"max_angle": 12}, "distance"),
        (["dance1"] * 6, ["dance1"] * 6 + ["sit"], {}, "duration"),
        ([walk(1)], [walk(4)], {"max_duration": 10}, "duration"),
    ],
)
def test_bounds(within, past, limits, rule):
    assert judge(*within, **limits).decision != "refused"
    assert outcome(judge(*past, **limits)) == ("refused", rule)


@pytest.mark.parametrize(
    "changes",
    [
        {"age": 0.51},
        {"age": -0.1},
        {"age": NAN},
        {"battery": NAN},
        {"battery": -0.5},
        {"battery": 100.5},
        {"motor_temperature": NAN},
        {"motor_temperature": 150.5},
        {"motor_temperature": -40.5},
        {"roll": NAN},
        {"roll": 7},
        {"pitch": -7},
        {"pose": Pose(NAN, 0, 0)},
        {"pose": Pose(0, 0, math.inf)},
        {"posture": "unknown"},
        {"posture": "hovering"},
        {"readiness": "melted"},
    ],
    ids=str,
)
def test_unknown_is_unsafe(changes):
    at = state(**changes, detail="the cause")
    verdict = judge("stand_down", at=at)
    assert outcome(verdict) == ("refused", "state_unknown")
    assert verdict.reason.endswith(": the cause")
    assert (*outcome(judge("stop", at=at)),) == ("accepted", "stop")


@pytest.mark.parametrize(
    "changes",
    [
        {"age": 0.5},
        {"battery": 0},
        {"battery": 100},
        {"motor_temperature": -40},
        {"motor_temperature": 150},
    ],
    ids=str,
)
def test_the_edge_of_a_range_is_still_known(changes):
    assert judge("stand_down", at=state(**changes)).decision == "accepted"


@pytest.mark.parametrize(
    ("at", "rule"),
    [
        (state(manual=True), "manual"),
        (state("lifted"), "lifted"),
        (state("busy", moving=False), "busy"),
        (state(moving=True), "busy"),
        (state("fallen"), "fallen"),
        (state(unavailable={"sit": "the firmware lacks it"}), "unavailable"),
    ],
)
def test_the_state_refuses(at, rule):
    assert outcome(judge("sit", at=at)) == ("refused", rule)


@pytest.mark.parametrize("changes", [{"battery": 1}, {"motor_temperature": 70}, {"pitch": 0.7}])
@pytest.mark.parametrize(
    ("robot", "stance", "steps"),
    [
        ("go2", "standing", ["stand_down"]),
        ("go2", "locked", ["stand_down"]),
        ("go2", "sitting", ["rise_sit", "stand_down"]),
        ("go2", "sitting", ["rise_sit", "stand_down", "damp"]),
        ("duck", "standing", ["sit"]),
    ],
)
def test_unknown_is_unsafe_but_there_is_always_a_way_to_lie_down(robot, stance, steps, changes):
    assert names(judge(steps[-1], at=state(stance, **changes), robot=robot)) == steps


def test_heat_allows_nothing_but_rest():
    assert judge("hello", at=state(motor_temperature=69.9)).decision == "accepted"
    for plan in (["hello"], ["sit"], ["stand_down", "stand_up"]):
        assert judge(*plan, at=state(motor_temperature=70)).rule == "temperature"


def test_tilt():
    assert judge("hello", at=state(roll=0.6, pitch=-0.6)).decision == "accepted"
    assert judge("hello", at=state(roll=-0.61)).rule == "tilt"
    assert judge("hello", at=state(pitch=-0.61)).rule == "tilt"
    assert judge("hello", at=state("sitting", pitch=-0.9)).decision == "accepted"
    assert outcome(judge("recovery_stand", at=state("fallen", roll=3))) == ("ask", "consequential")


def test_battery_tiers():
    def at(battery, action):
        return outcome(judge(action, at=state(battery=battery), allow_high_risk=True))

    assert at(10, "hello") == ("refused", "battery_critical")
    assert at(10.1, "hello") == ("accepted", "allowed")
    assert at(20, "front_flip") == ("refused", "battery_low")
    assert at(20.1, "front_flip") == at(30, "front_flip") == ("ask", "substitute")
    assert at(30.1, "front_flip") == ("ask", "high_risk")
    assert judge("roulade", at=state(battery=25), robot="duck").rule == "consequential"


def test_nothing_unasked_an_arc_is_offered_for_a_turn_that_a_duck_cannot_make():
    at = state(unavailable={"turn": "it cannot turn on the spot"})
    verdict = judge(turn(-1.0), at=at, robot="duck", trust=True)
    assert (*outcome(verdict), verdict.action) == ("ask", "substitute", "turn")
    assert verdict.steps == (Call("arc", {"angle": -1.0}),)
    assert "cannot turn on the spot" in verdict.reason


@pytest.mark.parametrize(
    ("action", "proposed", "limits", "expected"),
    [
        ("sit", False, {}, ("accepted", "allowed")),
        ("sit", True, {}, ("ask", "proposed")),
        ("sit", True, {"trust": True}, ("accepted", "allowed")),
        ("sit", False, {"confirm": "always", "trust": True}, ("ask", "always_confirm")),
        ("remember", False, {}, ("accepted", "allowed")),
        ("forget", True, {}, ("ask", "proposed")),
        ("walk", False, {"trust": True}, ("ask", "consequential")),
        ("damp", False, {"trust": True}, ("ask", "consequential")),
        ("front_jump", False, {"trust": True}, ("refused", "high_risk")),
        ("front_jump", False, {"trust": True, "allow_high_risk": True}, ("ask", "high_risk")),
    ],
)
def test_only_a_person_says_yes_as_the_risk_table_demands(action, proposed, limits, expected):
    assert outcome(judge(action, proposed=proposed, **limits)) == expected


def test_the_fence_follows_the_plan_through_its_turns():
    out = state(pose=Pose(4, 0, 0))
    assert judge(walk(1), at=out).decision == "ask"
    assert judge(walk(1.1), at=out).rule == "fence"
    assert judge(walk(1.1), walk(-1.1), at=out).rule == "fence"
    assert judge(turn(math.pi), walk(5), at=out).decision == "ask"
    assert judge(turn(math.pi / 2), Call("strafe", {"distance": -1.1}), at=out).rule == "fence"
    assert judge("front_jump", at=state(pose=Pose(4.9, 0, 0)), allow_high_risk=True).rule == "fence"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.floats(5.1, 50), st.floats(-math.pi, math.pi), st.floats(0.05, 5))
def test_the_fence_always_allows_moving_inward(radius, bearing, distance):
    centre = Pose(3, -7)
    pose = Pose(3 + radius * math.cos(bearing), -7 + radius * math.sin(bearing), bearing)
    situation = Situation(state(pose=pose), centre)

    def rule(call):
        return compiler().judge(calls(call), situation, proposed=False).rule

    assert rule(walk(-distance)) == rule(turn(1)) == "consequential"
    assert rule(walk(distance)) == "fence"
