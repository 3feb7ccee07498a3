"""A goal in the gate: what opens it, what it spends, and everything that ends it."""

import math
from dataclasses import replace

import pytest
from support.bench import Bench, contract, names, turn, walk

from biddable.actions.contract import Budget
from biddable.actions.plan import Request


@pytest.fixture
def bench():
    bench = Bench()
    bench.measure(clearance=3.0)
    return bench


def finish(bench):
    bench.finish_step(clearance=3.0)


def spent(bench):
    return bench.gate.goal.progress(bench.now).spent


def test_one_yes_covers_its_steps_and_it_moves_nothing_itself(bench):
    goal = bench.propose(contract())
    assert (bench.gate.goal, bench.ending(bench.step(goal, turn(1)))) == (
        None,
        ("refused", "no_goal"),
    )
    bench.wait(1)
    assert not bench.answer(goal, spoken=True)
    verdict = bench.verdicts[goal]
    assert (verdict.rule, verdict.contract, bench.orders) == ("confirmed", contract(), [])
    for call in (walk(1.5), turn(1), walk(0.25)):
        step = bench.step(goal, call)
        finish(bench)
        assert bench.ending(step) == ("done", "allowed")
    bench.wait(2)
    assert bench.gate.notice(goal, "model_call")
    assert spent(bench) == Budget(3, 2.0, 1.75, 1)
    assert bench.gate.notice(goal, "achieved")
    result = bench.results[goal]
    assert (*bench.ending(goal), result.reason) == ("done", "allowed", "")
    assert (names(result), result.completed) == (["goal"], 1)
    assert bench.ending(bench.step(goal, turn(1))) == ("refused", "no_goal")
    assert bench.performed == ["walk", "turn", "walk"]
    assert "halt" not in bench.orders


def test_without_a_yes_it_never_opens(bench):
    declined = bench.propose(contract())
    bench.answer(declined, yes=False)
    ignored = bench.propose(contract())
    bench.wait(40)
    assert ignored not in bench.results
    bench.wait(0.125)
    moved = bench.propose(contract())
    bench.measure("sitting", clearance=3.0)
    rules = [bench.results[goal].rule for goal in (declined, ignored, moved)]
    assert rules == ["declined", "no_answer", "state_changed"]
    assert not any(bench.gate.notice(declined, n) for n in ("model_call", "achieved"))
    assert (bench.gate.goal, bench.orders) == (None, [])


def test_only_its_own_id_draws_on_it(bench):
    goal = bench.open(contract())
    assert bench.ending(bench.step("other", turn(1))) == ("refused", "no_goal")
    assert not bench.gate.notice("other", "given_up")
    assert (spent(bench), goal in bench.results) == (Budget(), False)
    plain = bench.ask(turn(1), proposed=True)
    assert (bench.verdicts[plain].rule, bench.orders) == ("consequential", [])
    assert bench.ending(goal) == ("stopped", "new_command")


def test_a_goal_with_no_id_covers_nothing(bench):
    origin = replace(bench.begin(), id="", sent=bench.now)
    bench.gate.request(Request(origin, (), True, contract()), bench.now)
    bench.answer("")
    assert bench.verdicts[bench.ask(turn(1), proposed=True)].decision == "ask"


def test_a_late_step_or_command_disturbs_nothing(bench):
    old = bench.open(contract())
    question = bench.ask(walk(1))
    bench.step(old, turn(1))
    assert bench.gate.question.request.origin.id == question
    goal = bench.open(contract())
    bench.ask("sit", sent=bench.now - 3)
    assert goal not in bench.results


def test_the_step_budget_ends_it_and_refusals_count(bench):
    goal = bench.open(contract(steps=6))
    bench.step(goal, turn(1), turn(1))
    busy = bench.step(goal, turn(1))
    finish(bench)
    finish(bench)
    bench.step(goal)
    bench.step(goal, "hello", "hello")
    assert (bench.verdicts[busy].rule, goal in bench.results) == ("busy", False)
    assert spent(bench) == Budget(steps=6)
    assert bench.ending(bench.step(goal, turn(1))) == ("refused", "step_budget")
    assert (*bench.ending(goal), bench.results[goal].completed) == ("stopped", "step_budget", 0)
    assert bench.results[goal].reason == "the goal may take 6 steps"


def test_the_distance_budget_ends_it(bench):
    goal = bench.open(contract(metres=2))
    for _ in range(2):
        bench.step(goal, walk(1))
        finish(bench)
    bench.step(goal, walk(0.01))
    assert (bench.ending(goal), len(bench.performed)) == (("stopped", "distance_budget"), 2)


def test_the_time_budget_ends_it_in_mid_step(bench):
    goal = bench.open(contract(seconds=2))
    step = bench.step(goal, walk(3))
    bench.wait(2)
    assert goal not in bench.results
    bench.wait(0.125)
    assert bench.ending(goal) == bench.ending(step) == ("stopped", "time_budget")
    assert (bench.orders[-1], bench.results[goal].reason) == ("halt", "the goal may take 2 s")


def test_the_model_budget_ends_it(bench):
    goal = bench.open(contract(model_calls=2))
    assert [bench.gate.notice(goal, "model_call") for _ in range(4)] == [True, True, False, False]
    assert bench.ending(goal) == ("stopped", "model_budget")
    assert bench.results[goal].reason == "the goal may call a model 2 times"


@pytest.mark.parametrize("under_way", [None, walk(1), "sit"])
@pytest.mark.parametrize(
    ("rule", "event"),
    [
        ("stop", lambda bench: bench.stop()),
        ("emergency_stop", lambda bench: bench.stop(emergency=True)),
        ("takeover", lambda bench: bench.push(0.1)),
        ("takeover", lambda bench: bench.measure(manual=True)),
        ("new_command", lambda bench: bench.ask("dance")),
        ("input_lost", lambda bench: bench.wait(1.125, console=False)),
        ("lifted", lambda bench: bench.measure("lifted")),
    ],
)
def test_a_person_ends_it_whatever_it_is_doing(bench, rule, event, under_way):
    goal = bench.open(contract())
    step = under_way and bench.step(goal, under_way)
    event(bench)
    assert bench.ending(goal) == ("stopped", rule)
    assert (bench.gate.goal, bench.gate.running, bench.gate.question) == (None, None, None)
    assert not step or bench.results[step].rule == rule
    assert under_way != walk(1) or "halt" in bench.orders
    bench.measure(clearance=3.0)
    assert bench.ending(bench.step(goal, turn(1))) == ("refused", "no_goal")


def test_a_new_command_does_not_start_while_the_halted_step_may_still_be_moving(bench):
    goal = bench.open(contract())
    bench.step(goal, walk(1))
    assert bench.ending(bench.ask("sit")) == ("refused", "busy")


def test_it_needs_its_pilot_alive_too(bench):
    goal = bench.open(contract())
    bench.wait(3, pilot=False)
    bench.step(goal, turn(1))
    finish(bench)
    bench.wait(1, pilot=False)
    assert goal not in bench.results
    bench.wait(0.125, pilot=False)
    assert bench.ending(goal) == ("stopped", "input_lost")


@pytest.mark.parametrize("walking", [False, True])
def test_a_fall_or_lost_state_ends_it(bench, walking):
    for event, ending in (
        (lambda: bench.measure("fallen"), ("failed", "fallen")),
        (lambda: bench.wait(0.625, robot=False), ("unknown", "state_unknown")),
    ):
        bench.measure(clearance=3.0)
        goal = bench.open(contract())
        step = bench.step(goal, walk(1)) if walking else goal
        event()
        bench.gate.tick(bench.now)
        assert bench.ending(goal) == bench.ending(step) == ending


def test_a_roll_is_no_fall():
    bench = Bench("duck")
    bench.measure(clearance=3.0)
    goal = bench.open(contract(("roulade",), ()))
    bench.step(goal, "roulade")
    bench.measure("fallen")
    assert bench.gate.running
    assert goal not in bench.results


@pytest.mark.parametrize(("clearance", "rule"), [(0.25, "obstacle"), (math.nan, "blind")])
def test_its_walk_halts_when_the_clearance_runs_out_and_it_may_go_on(bench, clearance, rule):
    goal = bench.open(contract())
    step = bench.step(goal, walk(2))
    bench.measure(clearance=0.26, moving=True)
    assert bench.gate.running
    bench.measure(clearance=clearance, moving=True)
    assert (bench.ending(step), bench.orders[-1]) == (("stopped", rule), "halt")
    bench.measure(clearance=clearance)
    later = bench.step(goal, turn(1), walk(1))
    bench.finish_step(clearance=clearance)
    assert (bench.ending(later), bench.performed) == (("stopped", rule), ["walk", "turn"])


def test_a_step_that_still_asks_is_charged_on_yes_and_ends_it_on_no(bench):
    goal = bench.open(contract(("turn",), ("walk",), steps=2))
    step = bench.step(goal, walk(1))
    assert bench.ending(bench.step(goal, turn(1))) == ("refused", "no_goal")
    bench.wait(1)
    assert (spent(bench), bench.answer(step)) == (Budget(seconds=1), "")
    bench.measure(clearance=0.1)
    assert (bench.ending(step), spent(bench)) == (("stopped", "obstacle"), Budget(1, 1, 1))
    bench.measure(clearance=3.0)
    step = bench.step(goal, walk(1))
    bench.answer(step, yes=False)
    assert bench.ending(step) == ("unconfirmed", "declined")
    assert bench.ending(goal) == ("stopped", "declined")


def test_a_confirmed_step_is_checked_for_room_just_before_it_starts(bench):
    goal = bench.open(contract((), ("walk",)))
    step = bench.step(goal, walk(1))
    bench.measure(clearance=0.1)
    assert bench.answer(step) == "that question is not open"
    assert bench.orders == []


@pytest.mark.parametrize(
    ("notice", "under_way"),
    [("given_up", None), ("nonsense", None), ("achieved", walk(1)), ("achieved", "sit")],
)
def test_it_is_done_only_on_its_pilots_word_with_nothing_under_way(bench, notice, under_way):
    goal = bench.open(contract())
    step = under_way and bench.step(goal, under_way)
    assert bench.gate.notice(goal, notice)
    assert bench.ending(goal) == ("failed", "given_up")
    assert not step or bench.ending(step) == ("stopped", "given_up")
