"""The gate on a bench: a recorder for its outputs, and a clock that the test turns."""

import itertools
from dataclasses import replace
from typing import get_args

from biddable.actions.catalogue import RISKS, Call
from biddable.actions.contract import Budget, Contract
from biddable.actions.plan import Origin, Request, Rule, Verdict
from biddable.actions.state import Pose, RobotState, Velocity
from biddable.robots.registry import load_robot
from biddable.safety.compiler import Compiler
from biddable.safety.gate import Gate
from biddable.safety.limits import Limits
from biddable.safety.rules import Situation

STANCES = {
    "standing": {"posture": "standing", "readiness": "ready"},
    "locked": {"posture": "standing", "readiness": "locked"},
    "sitting": {"posture": "sitting", "readiness": "ready"},
    "lying": {"posture": "lying", "readiness": "ready"},
    "limp": {"posture": "lying", "readiness": "limp"},
    "fallen": {"posture": "fallen", "readiness": "ready"},
    "busy": {"posture": "busy", "readiness": "ready", "moving": True},
    "unknown": {"posture": "unknown", "readiness": "ready"},
    "lifted": {"posture": "standing", "readiness": "lifted"},
}
HEALTHY = RobotState(
    age=0.0, battery=80.0, motor_temperature=40.0, roll=0.0, pitch=0.0, pose=Pose()
)


def state(stance="standing", **changes):
    return replace(HEALTHY, **{**STANCES[stance], **changes})


def calls(*actions):
    return tuple(Call(action) if isinstance(action, str) else action for action in actions)


def walk(distance):
    return Call("walk", {"distance": distance})


def turn(angle):
    return Call("turn", {"angle": angle})


def contract(allow=("walk", "turn"), ask=("sit",), **budget):
    return Contract(allow, ask, Budget(10, 60.0, 5.0, 2)._replace(**budget))


def compiler(robot="go2", **limits):
    return Compiler(load_robot(robot).catalogue, Limits(**limits))


# These rules always name the action that they concern.
ABOUT_AN_ACTION = {"arguments", "unavailable", "battery_critical", "battery_low", "substitute"}
ABOUT_AN_ACTION |= {"uninterruptible", "step_failed", "step_timeout"}


def well_formed(report):
    """What clients and the brain rely on in every Verdict and Result."""
    assert report.rule in get_args(Rule)
    assert report.action == "" or (report.action.isidentifier() and report.action.islower())
    assert report.action or report.rule not in ABOUT_AN_ACTION
    assert all(isinstance(step, Call) for step in report.steps)
    if getattr(report, "outcome", "") == "done":
        assert (report.reason, report.completed) == ("", len(report.steps))
    else:
        assert " " in report.reason
        assert "None" not in report.reason
        assert not report.reason.endswith(" ")
    if isinstance(report, Verdict):
        assert bool(report.steps) == (report.decision != "refused")
        assert report.risk in (RISKS[1:] if report.steps and report.rule != "stop" else RISKS[:1])
    return report


def judge(*actions, at=None, proposed=False, robot="go2", **limits):
    situation = Situation(at or state(), Pose())
    verdict = compiler(robot, **limits).judge(calls(*actions), situation, proposed=proposed)
    return well_formed(verdict)


def names(verdict):
    return [step.action for step in verdict.steps]


class Bench:
    def __init__(self, robot="go2", fence_centre=None, **limits):
        self.now = 1000.0
        # What went to the bridge: a Call, a Velocity or "halt".
        self.orders = []
        self.verdicts = {}
        self.results = {}
        self.number = 0
        self.robot = state()
        self._ids = map(str, itertools.count())
        self.gate = Gate(
            compiler(robot, **limits),
            self,
            boot="boot",
            velocity_sources=["stick", "keys"],
            fence_centre=fence_centre,
            now=self.now,
        )
        self.gate.state(self.robot, self.now)

    def perform(self, origin, number, step):
        assert number > self.number
        assert (origin.input, origin.stages[-1][0]) == (
            "pilot" if origin.goal else "console",
            "judged",
        )
        self.number = number
        self.orders.append(step)

    def drive(self, velocity):
        self.orders.append(velocity)

    def halt(self):
        self.orders.append("halt")

    def verdict(self, request, situation, verdict):
        assert isinstance(situation, Situation)
        if request.origin.goal and verdict.decision != "refused":
            assert situation.goal
        self.verdicts[request.origin.id] = well_formed(verdict)

    def result(self, origin, result):
        assert origin.id not in self.results, "a second result"
        self.results[origin.id] = well_formed(result)

    @property
    def performed(self):
        return [order.action for order in self.orders if isinstance(order, Call)]

    @property
    def driven(self):
        return [order for order in self.orders if isinstance(order, Velocity)]

    def ending(self, request_id):
        result = self.results[request_id]
        return result.outcome, result.rule

    def token(self):
        return self.gate.tokens.current(self.now)

    def begin(self):
        return Origin(next(self._ids), "console", token=self.token())

    def ask(self, *actions, origin=None, proposed=False, sent=None):
        origin = replace(origin or self.begin(), sent=self.now if sent is None else sent)
        self.gate.request(Request(origin, calls(*actions), proposed), self.now)
        return origin.id

    def answer(self, request_id, yes=True, spoken=False, token=None):
        return self.gate.answer(request_id, token or self.token(), self.now, yes=yes, spoken=spoken)

    def start(self, *actions):
        request_id = self.ask(*actions)
        if self.gate.question:
            assert not self.answer(request_id)
        assert self.gate.running
        return request_id

    def propose(self, terms):
        origin = replace(self.begin(), sent=self.now)
        self.gate.request(Request(origin, (), True, terms), self.now)
        return origin.id

    def open(self, terms):
        goal = self.propose(terms)
        assert not self.answer(goal)
        return goal

    def step(self, goal, *actions):
        origin = replace(self.begin(), input="pilot", goal=goal)
        return self.ask(*actions, origin=origin, proposed=True)

    def stop(self, **options):
        origin = self.begin()
        self.gate.stop(origin, self.now, **options)
        return origin.id

    def measure(self, stance="standing", **changes):
        self.robot = state(stance, **changes)
        self.gate.state(self.robot, self.now)

    def finish_step(self, stance="standing", **changes):
        self.gate.step_report(self.number, "done", "", self.now)
        self.measure(stance, **changes)

    def push(self, x=0.0, y=0.0, yaw=0.0, source="stick"):
        self.gate.velocity(source, Velocity(x, y, yaw), self.now)

    def wait(self, seconds, robot=True, console=True, pilot=True):
        """In eighths of a second, which floats hold exactly."""
        for _ in range(round(seconds * 8)):
            self.now += 0.125
            if console:
                self.gate.presence("console", self.now)
            if pilot:
                self.gate.presence("pilot", self.now)
            if robot:
                self.gate.state(self.robot, self.now)
            self.gate.tick(self.now)
