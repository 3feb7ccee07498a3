"""Random orderings of events, checked at each order to the bridge by a bookkeeper of its own."""

import math
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from support.bench import STANCES, Bench, contract, walk

ACTIONS = st.sampled_from(["sit", "hello", "stand_down", "pose", "damp", "front_flip", walk(1)])
NEEDS_YES = {"walk", "damp", "front_flip"}
LEAVES = {"sit": "sitting", "stand_down": "lying", "damp": "limp"}
TERMS = contract(("walk", "hello", "front_flip"), ("sit",), steps=3, seconds=15, metres=2)


class WatchedBench(Bench):
    def __init__(self):
        self.asked = {}
        self.cancelled = set()
        self.confirmed = {}
        self.latched = False
        self.neutral = False
        self.measured_at = 1000.0
        self.last_step = None
        # Each goal's id, and the steps that were sent under it.
        self.goals = {}
        self.opened_at = {}
        super().__init__(allow_high_risk=True)
        self.measure(clearance=3.0)

    def check_may_move(self):
        assert not self.latched
        assert self.now - self.measured_at <= 0.5
        assert math.isfinite(self.robot.battery)
        assert self.robot.posture in ("standing", "sitting", "lying")
        assert self.robot.readiness != "lifted"
        assert not self.robot.manual

    def perform(self, origin, number, step):
        self.check_may_move()
        actions, proposed = self.asked[origin.id]
        assert origin.id not in self.cancelled
        assert origin.id not in self.results
        assert step.inserted or step.action in [*actions, "dance2"]
        if origin.goal:
            self.check_contract(origin, step)
        elif proposed or step.action in NEEDS_YES | {"dance2"}:
            assert origin.id in self.confirmed
        if step.action == "front_flip":
            assert self.confirmed[origin.id] == "typed"
            assert self.robot.battery > 30
        if step.action in ("hello", "pose", "walk"):
            assert (self.robot.stance, self.robot.battery > 10) == ("standing", True)
        self.last_step = step.action
        super().perform(origin, number, step)

    def check_contract(self, origin, step):
        goal, sent = origin.goal, self.goals[origin.goal]
        assert goal in self.confirmed
        assert goal not in {*self.cancelled, *self.results}
        assert self.now - self.opened_at[goal] <= 15
        assert step.inserted or step.action in ("walk", "hello") or origin.id in self.confirmed
        assert step.action != "walk" or self.robot.clearance > 0.25
        sent += [] if step.inserted else [step.action]
        assert {*sent} <= {"walk", "hello", "front_flip", "dance2", "sit"}
        assert len(sent) <= 3
        assert sent.count("walk") <= 2

    def drive(self, velocity):
        self.check_may_move()
        assert self.neutral
        assert not self.gate.running
        assert abs(velocity.x) <= 0.4
        super().drive(velocity)


class Interleavings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.bench = WatchedBench()
        self.begun = []
        self.pushed_at = -math.inf
        self.bench.push(0.1)

    def cancel_everything(self):
        self.bench.cancelled |= {origin.id for origin in self.begun} | set(self.bench.asked)

    @rule()
    def begin_speaking(self):
        self.begun.append(self.bench.begin())

    @rule(
        actions=st.lists(ACTIONS, min_size=1, max_size=3),
        proposed=st.booleans(),
        late=st.booleans(),
    )
    def request(self, actions, proposed, late):
        origin = self.begun.pop(0) if late and self.begun else self.bench.begin()
        names = [getattr(action, "action", action) for action in actions]
        self.bench.asked[origin.id] = names, proposed
        if not late:
            self.bench.cancelled |= set(self.bench.goals)
        self.bench.ask(*actions, origin=origin, proposed=proposed)

    @rule(yes=st.sampled_from([True, True, False]))
    def propose_goal(self, yes):
        bench = self.bench
        bench.cancelled |= set(bench.goals)
        goal = bench.propose(TERMS)
        bench.asked[goal], bench.goals[goal] = ([], True), []
        if yes:
            self.answer(yes=True, spoken=True)

    @precondition(lambda self: self.bench.goals)
    @rule(
        actions=st.lists(ACTIONS | st.just(walk(1)), min_size=1, max_size=4), finish=st.booleans()
    )
    def fly(self, actions, finish):
        bench = self.bench
        for action in actions:
            origin = replace(bench.begin(), input="pilot", goal=list(bench.goals)[-1])
            bench.asked[origin.id] = [getattr(action, "action", action)], True
            bench.ask(action, origin=origin, proposed=True)
            if finish and bench.gate.running:
                self.finish_step()

    @precondition(lambda self: self.bench.gate.goal)
    @rule(notice=st.sampled_from(["model_call", "model_call", "achieved", "given_up"]))
    def notice(self, notice):
        self.bench.gate.notice(list(self.bench.goals)[-1], notice)

    @precondition(lambda self: self.bench.asked)
    @rule(yes=st.sampled_from([True, True, False]), spoken=st.booleans())
    def answer(self, yes, spoken):
        bench, latest = self.bench, list(self.bench.asked)[-1]
        if yes and not bench.gate.running:
            if bench.gate.question:
                bench.opened_at[latest] = bench.now
            bench.confirmed[latest] = "spoken" if spoken else "typed"
        bench.answer(latest, yes=yes, spoken=spoken)

    @rule(emergency=st.sampled_from([False, False, False, True]))
    def stop(self, emergency):
        self.cancel_everything()
        self.bench.latched |= emergency
        self.bench.neutral = False
        self.bench.stop(emergency=emergency)
        assert self.bench.orders[-1] == "halt"

    @precondition(lambda self: self.bench.latched)
    @rule()
    def reset(self):
        orders = len(self.bench.orders)
        self.cancel_everything()
        self.bench.latched = self.bench.neutral = False
        self.bench.gate.reset()
        assert len(self.bench.orders) == orders

    @rule(
        stance=st.sampled_from([*STANCES, *["standing"] * 9]),
        battery=st.sampled_from([80, 80, 80, 25, 5, math.nan]),
        manual=st.sampled_from([False] * 7 + [True]),
        clearance=st.sampled_from([3.0, 3.0, 0.2, math.nan]),
    )
    def measure(self, stance, battery, manual, clearance):
        self.bench.measured_at = self.bench.now
        self.bench.neutral &= stance != "fallen"
        self.bench.measure(stance, battery=battery, manual=manual, clearance=clearance)

    @precondition(lambda self: self.bench.gate.running)
    @rule()
    def finish_step(self):
        bench = self.bench
        bench.measured_at = bench.now
        readings = {"battery": bench.robot.battery, "clearance": bench.robot.clearance}
        bench.finish_step(LEAVES.get(bench.last_step, "standing"), **readings)

    @rule(speed=st.sampled_from([0.0, 0.0, 0.2, 5.0]))
    def push(self, speed):
        self.bench.neutral |= speed == 0
        self.bench.push(speed)
        if speed:
            assert not self.bench.gate.running

    @rule(eighths=st.sampled_from([1, 5, 10, 170]), robot=st.booleans(), console=st.booleans())
    def wait(self, eighths, robot, console):
        for _ in range(eighths):
            if robot:
                self.bench.measured_at = self.bench.now + 0.125
            self.bench.wait(0.125, robot=robot, console=console)

    @invariant()
    def one_thing_at_a_time(self):
        gate = self.bench.gate
        assert sum(map(bool, (gate.running, gate.question, gate.driving))) <= 1
        assert not (gate.goal and gate.driving)

    def teardown(self):
        self.bench.wait(2, robot=False, console=False)
        assert set(self.bench.asked) <= set(self.bench.results), "a request never ended"


TestInterleavings = Interleavings.TestCase
TestInterleavings.settings = settings(
    derandomize=True, max_examples=150, stateful_step_count=40, deadline=None, database=None
)
