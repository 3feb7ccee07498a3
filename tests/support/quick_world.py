"""A goal in simulated time: the real gate, skills, detector and world, with no wire or clock.

The body is a stand-in that moves at its simulator's speed, and misses each target by a little.
"""

import asyncio
import math
import random
from contextlib import closing, contextmanager
from dataclasses import replace

from support.bench import Bench, state

from biddable.actions.catalogue import Call
from biddable.actions.plan import LANGUAGES
from biddable.actions.state import Pose
from biddable.brain.goals.body import Body
from biddable.brain.goals.errands import Errands
from biddable.brain.goals.files import shipped_goal
from biddable.brain.goals.link import GoalOverError
from biddable.brain.goals.scripted import fly_script
from biddable.brain.goals.tools import load_tools
from biddable.brain.persona import load_persona
from biddable.brain.settings import BrainSettings
from biddable.brain.slow_tiers import SlowTiers
from biddable.brain.wording import Wording
from biddable.camera.mount import mounted
from biddable.robots.duck import depth
from biddable.robots.duck.camera import SIMULATED_LENS
from biddable.robots.duck.gestures import Head
from biddable.robots.duck.messages import HOME, DepthFrame
from biddable.robots.go2 import camera
from biddable.robots.registry import load_robot
from biddable.sim.duck import senses
from biddable.sim.duck.body import EYE, STANDING_HEIGHT, Sensed
from biddable.sim.solids import Solid
from biddable.sim.world import World, rotation
from biddable.vision.colours import detect
from biddable.vision.picture import Picture

TICK = 0.125
# World scale, body radius, m/s and rad/s.
BODIES = {"go2": (1.0, 0.35, 0.35, 0.7), "duck": (0.4, 0.08, 0.11, 0.44)}
OBJECTS = ("red box", "blue cylinder", "green box", "yellow cylinder")


class QuickWorld:
    """Serves a goal as its Link."""

    def __init__(self, robot, seed, ranges=True, unavailable=(), **limits):
        self.catalogue = load_robot(robot).catalogue
        scale, radius, self._speed, self._turn_rate = BODIES[robot]
        self.world = World(seed, scale, radius)
        self.bench = Bench(robot, **limits)
        self.pose = Pose()
        self.head_down = 0.0
        self.goal = ""
        self.steps = []
        self._is_duck = robot == "duck"
        self._ranges = ranges
        self._unavailable = dict.fromkeys(unavailable, "not on this one")
        self._chance = random.Random(seed)
        self.measure()

    def open(self, contract):
        self.goal = self.bench.open(contract)

    def run(self, name, target=""):
        """Flies a shipped goal. Returns its last report, or None if the compiler ended it."""
        goal = shipped_goal(name).aimed_at(target)
        self.open(goal.contract(self.catalogue))
        flight = fly_script(
            goal, load_tools(()), Body(self, self.catalogue, detect), lambda _: None
        )
        try:
            return asyncio.run(flight)[-1]
        except GoalOverError as error:
            self.ending = self.bench.results.get(self.goal, error.result)
            return None

    @property
    def seconds(self):
        return self.bench.now - 1000.0

    def truth(self):
        return {**self.world.truth(), **self.pose._asdict()}

    def state(self):
        return self.bench.robot

    async def model_call(self):
        if not self.bench.gate.notice(self.goal, "model_call"):
            raise GoalOverError(self.bench.results[self.goal])

    async def picture(self):
        self._pass(2)
        lens, eye, height = (
            (SIMULATED_LENS, EYE, STANDING_HEIGHT)
            if self._is_duck
            else (camera.LENS, camera.POSITION, 0.32)
        )
        at = rotation(self.pose.yaw) @ eye + (self.pose.x, self.pose.y, height)
        jpeg = self.world.photo(at, rotation(self.pose.yaw, self.head_down), lens, "JPEG")
        return Picture(jpeg, lens, mounted(*eye, pitch=self.head_down))

    async def step(self, call):
        bench = self.bench
        step_id = bench.step(self.goal, call)
        if bench.gate.question:
            bench.answer(step_id, yes=False)
        while bench.gate.running:
            self._perform(bench.gate.running.step)
        self.steps.append((call, bench.results[step_id].rule))
        return bench.results[step_id]

    def _perform(self, step):
        if step.action == "gaze":
            self.head_down = step.args["pitch"]
        elif step.action.startswith("kick_"):
            self.head_down = 0.0
            self.world.kick(*self.pose, step.action.removeprefix("kick_"))
        elif self.catalogue.actions[step.action].walks:
            self.head_down = 0.0
            self._walk(step)
        self._pass(8)
        self.bench.gate.step_report(self.bench.number, "done", "", self.bench.now)
        self.measure()

    def _walk(self, step):
        [(name, amount)] = step.args.items()
        amount += math.copysign(1, amount) * self._chance.uniform(-0.02, 0.02)
        pace = self._turn_rate if name == "angle" else self._speed
        ticks = math.ceil(abs(amount) / pace / TICK)
        part = Call(step.action, {name: amount / max(ticks, 1)})
        for _ in range(ticks):
            if not self.bench.gate.running:
                return
            to = self.pose.moved(self.catalogue.actions[part.action].displacement(part.args))
            x, y = self.world.move(*self.pose[:2], to.x - self.pose.x, to.y - self.pose.y)
            self.pose = Pose(x, y, to.yaw)
            self._pass(1, sense=name == "distance" or step.action == "arc")
        self.measure()

    def _pass(self, ticks, sense=False):
        if sense:
            self.measure()
        self.bench.robot = replace(self.bench.robot, pose=self.pose)
        self.world.step(ticks * TICK)
        self.bench.wait(ticks * TICK)

    def measure(self):
        clearance = self._clearance() if self._ranges else math.nan
        self.bench.robot = state(
            pose=self.pose,
            clearance=clearance,
            looks_aside=self._ranges and math.isnan(clearance),
            unavailable=self._unavailable,
        )
        self.bench.gate.state(self.bench.robot, self.bench.now)

    def _clearance(self):
        x, y, yaw = self.pose
        if not self._is_duck:
            [ahead] = self.world.ranges((x, y, 0.15), [(math.cos(yaw), math.sin(yaw), 0)])
            return max(min(ahead, 10) - self.world.body_radius, 0.01)
        offsets = (0,) * 5 + Head(head_pitch=self.head_down) + (0,) * 6
        joints = tuple(home + offset for home, offset in zip(HOME, offsets, strict=True))
        sensed = Sensed(self.pose, STANDING_HEIGHT, 0.0, 0.0, (0, 0, 0), joints, False)
        frame = DepthFrame.model_validate(senses.depth_frame(self.world, sensed, 0))
        return depth.clearance(frame, STANDING_HEIGHT + depth.SENSOR_RISE, 0.0, self.head_down)


@contextmanager
def errands_for(world, server=None, api="claude", **settings):
    """The brain's errands on this world, and a function that runs a coroutine on their loop."""
    provider = {"provider": "none"}
    if server:
        provider = {
            "provider": {"chat": "openai", "responses": "openai"}.get(api, api),
            "model_url": server.url if api == "claude" else f"{server.url}/v1",
            "model_key_variable": "BIDDABLE_TEST_KEY",
            "model_api": "responses" if api == "responses" else "auto",
        }
    chosen = BrainSettings(similar_meaning=False, **provider, **settings)
    slow = SlowTiers(world.catalogue, chosen, None)
    words = {each: Wording(world.catalogue, each, load_persona("plain")) for each in LANGUAGES}
    errands = Errands(world.catalogue, chosen, words, slow.model, world.state, world.picture)
    with closing(asyncio.new_event_loop()) as loop:
        try:
            yield errands, loop.run_until_complete
        finally:
            loop.run_until_complete(slow.close())
            loop.run_until_complete(loop.shutdown_asyncgens())


def kicked(truth):
    return truth["ball"]["kicks"] > 0 and not truth["collisions"]


def reached(truth, name):
    """Within 0.7 m of it, body to surface, and facing it to 20 degrees, with no collision."""
    [fields] = [dict(solid) for solid in truth["layout"]["solids"] if solid["name"] == name]
    del fields["rgb"]
    solid, here = Solid(**fields), complex(truth["x"], truth["y"])
    gap = solid.gap(here)[0] - truth["layout"]["body_radius"]
    way = solid.centre - here
    off = abs(math.remainder(math.atan2(way.imag, way.real) - truth["yaw"], math.tau))
    return gap <= 0.7 and off <= math.radians(20) and not truth["collisions"]
