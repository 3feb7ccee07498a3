"""A goal's contract, as the compiler judges it. It can only narrow what is allowed."""

import math
from dataclasses import replace

import pytest
from support.bench import calls, compiler, contract, names, state, turn, walk, well_formed

from biddable.actions.catalogue import Call
from biddable.actions.contract import Budget, Progress
from biddable.actions.plan import Origin, Request
from biddable.actions.state import Pose
from biddable.safety.rules import RefusalError, Situation

CLEAR = state(clearance=3.0)
UNSPENT = Budget()
DUCK_MOVES = ("walk", "strafe", "turn", "arc", "stand_up", "nod", "roulade")


def offer(wanted=None, at=CLEAR, robot="go2", asked=(), situation=None, **limits):
    situation = situation or Situation(at, Pose())
    judge = compiler(robot, **limits).judge
    terms = wanted or contract()
    return well_formed(judge(calls(*asked), situation, proposed=True, contract=terms))


def within(terms=None, at=CLEAR, spent=UNSPENT):
    return Situation(at, Pose(), goal=Progress(terms or contract(), spent))


def step(*actions, terms=None, at=CLEAR, spent=UNSPENT, robot="go2", **limits):
    situation = within(terms, at, spent)
    return well_formed(compiler(robot, **limits).judge(calls(*actions), situation, proposed=True))


def gist(verdict):
    return verdict.decision, verdict.rule


def test_opening_asks_under_any_setting_and_states_the_limits():
    wanted = contract(("walk", "turn", "walk"), ("sit", "hello"), steps=7, seconds=8.5, metres=2.5)
    verdict = offer(wanted, trust=True)
    assert (*gist(verdict), verdict.risk) == ("ask", "goal", "consequential")
    assert (names(verdict), verdict.action) == (["goal"], "")
    assert verdict.contract == replace(wanted, allow=("walk", "turn"))
    assert verdict.reason == (
        "the goal may use walk, turn, and asks before sit, hello, "
        "for at most 7 steps, 8.5 s, 2.5 m and 2 model calls"
    )
    assert offer(contract((), ())).reason.startswith("the goal may use no action, for at most")


def test_only_a_person_says_yes_to_what_a_contract_still_asks_even_under_trust():
    verdict = step("sit", trust=True)
    assert (*gist(verdict), verdict.reason) == ("ask", "goal", "the goal still asks for it")
    assert step(turn(1)).reason == "the goal's contract allows it"
    always = step(turn(1), confirm="always")
    assert (*gist(always), always.reason) == ("ask", "always_confirm", "confirm is set to always")


def test_budgets_are_narrowed_to_the_owners():
    huge = contract(steps=10**6, seconds=math.inf, metres=1e6, model_calls=10**6)
    assert offer(huge).contract.budget == Budget(200, 600, 30, 30)
    owners = {"steps": 3, "duration": 4, "distance": 0.5, "model_calls": 1}
    limits = {f"max_goal_{name}": most for name, most in owners.items()}
    assert offer(**limits).contract.budget == Budget(3, 4, 0.5, 1)


@pytest.mark.parametrize("name", Budget._fields)
def test_a_budget_is_a_number_from_zero_up(name):
    assert offer(contract(**{name: 0})).decision == "ask"
    for amount in (-0.001, math.nan):
        assert gist(offer(contract(**{name: amount}))) == ("refused", "contract")


@pytest.mark.parametrize("listed", ["allow", "ask"])
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("front_flip", "high_risk"),
        ("back_flip", "allow_list"),
        ("fly", "allow_list"),
        ("stretch", "allow_list"),
        ("remember", "contract"),
        ("stop", "contract"),
    ],
)
def test_it_cannot_name_what_no_request_could(listed, name, rule):
    verdict = offer(contract(**{listed: (name,)}), disabled_actions=["stretch"])
    assert (*gist(verdict), verdict.action, verdict.contract) == ("refused", rule, name, None)


def test_high_risk_and_doubly_listed_actions_still_ask():
    verdict = offer(contract(("front_flip", "sit", "turn"), ("sit",)), allow_high_risk=True)
    assert (verdict.contract.allow, verdict.contract.ask) == (("turn",), ("front_flip", "sit"))
    flip = step("front_flip", terms=contract(("front_flip",)), allow_high_risk=True)
    assert (*gist(flip), flip.risk) == ("ask", "high_risk", "high")


def test_it_opens_alone_and_never_from_inside_a_goal():
    assert gist(offer(asked=["sit"])) == ("refused", "contract")
    assert gist(offer(situation=within())) == ("refused", "contract")


@pytest.mark.parametrize(
    ("rule", "at"),
    [
        ("state_unknown", replace(CLEAR, age=1)),
        ("state_unknown", replace(CLEAR, posture="unknown")),
        ("manual", replace(CLEAR, manual=True)),
        ("fallen", replace(CLEAR, posture="fallen")),
        ("busy", replace(CLEAR, moving=True)),
        ("temperature", replace(CLEAR, motor_temperature=70)),
        ("battery_critical", replace(CLEAR, battery=10)),
    ],
)
def test_a_robot_that_could_not_move_is_not_asked_about(rule, at):
    assert gist(offer(at=at)) == ("refused", rule)


def test_without_range_data_a_goal_that_walks_is_refused():
    verdict = offer(at=state())
    assert (*gist(verdict), verdict.action) == ("refused", "blind", "walk")
    assert "allow_blind" in verdict.reason
    assert offer(at=state(), allow_blind=True).decision == "ask"
    assert offer(at=state(looks_aside=True)).decision == "ask"
    assert offer(contract(("turn",), ("walk",)), at=state()).decision == "ask"


def test_allowed_steps_run_and_listed_ones_ask():
    verdict = step(walk(1), turn(1))
    assert (*gist(verdict), verdict.risk) == ("accepted", "contract", "consequential")
    assert names(step(walk(1), at=state("lying", clearance=3))) == ["stand_up", "walk"]
    assert gist(step(turn(1), "sit", trust=True)) == ("ask", "goal")
    assert gist(step(turn(1), confirm="always")) == ("ask", "always_confirm")
    asks_to_rise = contract(ask=("stand_up",))
    assert step(turn(1), terms=asks_to_rise, at=state("lying")).decision == "ask"


@pytest.mark.parametrize("name", ["hello", "remember", "x" * 99])
def test_anything_else_is_refused_whole(name):
    verdict = step(turn(1), name, trust=True)
    assert (*gist(verdict), verdict.action, verdict.steps) == ("refused", "contract", name, ())
    assert verdict.reason.endswith(repr(name[:40]))


@pytest.mark.parametrize(
    ("rule", "call", "at", "limits"),
    [
        ("fence", walk(1), CLEAR, {"fence_radius": 0.9}),
        ("distance", walk(1), CLEAR, {"max_distance": 0.9}),
        ("arguments", turn(7), CLEAR, {}),
        ("battery_critical", turn(1), replace(CLEAR, battery=10), {}),
        ("tilt", turn(1), replace(CLEAR, roll=0.7), {}),
    ],
)
def test_every_other_rule_still_holds(rule, call, at, limits):
    assert gist(step(call, at=at, **limits)) == ("refused", rule)


def test_powering_up_and_substitutes_still_ask():
    duck = {"terms": contract(DUCK_MOVES, ()), "robot": "duck"}
    assert gist(step("stand_up", at=state("sitting"), **duck)) == ("accepted", "contract")
    assert gist(step("nod", at=state("limp"), **duck)) == ("ask", "goal")
    stiff = replace(CLEAR, unavailable={"turn": "it cannot"})
    assert gist(step(turn(1), at=stiff, **duck)) == ("ask", "substitute")


def test_the_step_and_distance_budgets_are_exact():
    assert step(turn(1), spent=Budget(steps=9)).decision == "accepted"
    assert step(turn(1), turn(1), spent=Budget(steps=8)).decision == "accepted"
    for refused in (step(turn(1), turn(1), spent=Budget(9)), step(spent=Budget(10))):
        assert (refused.rule, refused.reason) == ("step_budget", "the goal may take 10 steps")
    assert step(spent=Budget(9)).rule == "plan_length"
    assert step(walk(1), walk(0.5), spent=Budget(metres=3.5)).decision == "accepted"
    over = step(walk(1), walk(-0.501), spent=Budget(metres=3.5))
    assert (over.rule, over.reason) == ("distance_budget", "the goal may cover 5 m")


@pytest.mark.parametrize(
    "call", [walk(0.01), Call("arc", {"angle": -math.pi * 1.5}), Call("roulade")]
)
def test_going_ahead_needs_range_data_and_room(call):
    def rule(clearance, **limits):
        terms, at = contract(DUCK_MOVES, ()), state(clearance=clearance)
        verdict = step(call, terms=terms, at=at, robot="duck", **limits)
        assert verdict.action == ("" if verdict.decision == "accepted" else call.action)
        return verdict.rule

    assert [rule(0.251), rule(0.25), rule(math.nan)] == ["contract", "obstacle", "blind"]
    assert [rule(math.nan, allow_blind=True), rule(0.25, allow_blind=True)] == [
        "contract",
        "obstacle",
    ]
    assert rule(0.5, min_clearance=0.5) == "obstacle"


def test_a_turn_needs_no_room_and_a_plain_walk_is_the_persons_own():
    assert step(turn(1), walk(0), at=state(clearance=0.0)).decision == "accepted"
    assert step(walk(0), at=state()).decision == "accepted"
    plain = Situation(state(clearance=0.0), Pose())
    assert compiler().judge([walk(1)], plain, proposed=True).rule == "consequential"


@pytest.mark.parametrize("call", [walk(-0.1), Call("strafe", {"distance": 0.1})])
def test_a_move_that_no_sensor_watches_still_asks(call):
    terms = contract(("walk", "strafe"))
    assert gist(step(call, terms=terms, at=state(clearance=0.1))) == ("ask", "goal")
    assert gist(step(call, terms=terms, allow_blind=True)) == ("accepted", "contract")


def test_a_walk_under_way_is_checked_too():
    compiler().check_running(walk(1), within(at=state(clearance=0.26)), 0)
    with pytest.raises(RefusalError, match=r"something is 0\.25 m ahead"):
        compiler().check_running(walk(1), within(at=state(clearance=0.25)), 0)


def test_a_request_is_judged_with_its_contract_and_its_source():
    def rule(*actions, **fields):
        request = Request(Origin(), calls(*actions), **fields)
        return compiler().judge_request(request, Situation(CLEAR, Pose())).rule

    rules = [rule("sit"), rule("sit", proposed=True), rule(contract=contract())]
    assert rules == ["allowed", "proposed", "goal"]
