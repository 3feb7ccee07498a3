import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.actions.state import Velocity
from biddable.robots.driver import Permit
from biddable.robots.go2 import ROBOT, steps
from biddable.sim.control import SimulatorControl
from biddable.sim.go2.faults import Conditions

SPEED = Velocity(0.5, 0.3, 0.8)
# Apart from the domains that graphs take.
DOMAINS = range(180, 214)


@contextmanager
def free_domain():
    for domain in DOMAINS:
        with socket.socket(socket.AF_UNIX) as claim:
            try:
                claim.bind(f"\0biddable-go2-test-{domain}")
            except OSError:
                continue
            yield domain
            return
    pytest.fail("no free DDS domain")


class Bench:
    """A simulator in a process of its own, and a real driver on it."""

    def __init__(self, stack, **settings):
        self.domain = stack.enter_context(free_domain())
        door = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "door"
        settings = {"robot_domain": self.domain, "sim_control": door, "sim_speed": 20, **settings}
        words = [f"{name}:={value}" for name, value in settings.items()]
        self.process = subprocess.Popen(
            [sys.executable, "-m", ROBOT.simulator, *words], stderr=subprocess.PIPE, text=True
        )
        stack.enter_context(self.process)
        stack.callback(self.process.kill)
        wait_for(lambda: door.exists() or self.process.poll() is not None, "the simulator", 120)
        assert self.process.poll() is None, self.process.stderr.read()
        self.simulator = SimulatorControl(door)
        self.set, self.truth = self.simulator.set, self.simulator.truth
        self.pool = stack.enter_context(ThreadPoolExecutor())
        self.driver = stack.enter_context(self.open())
        self.since = 0.0

    def link(self, **settings):
        return ROBOT.link_settings(**ROBOT.loopback(Path(), self.domain), **settings)

    def open(self, **settings):
        return closing(ROBOT.open_driver(self.link(**settings)))

    def reset(self):
        self.set(**Conditions().model_dump(), firmware="mcf", speed=20)
        self.set(place=[0, 0, 0], posture="standing")

        def rested():
            state = self.driver.state()
            at_origin = abs(state.pose.x) + abs(state.pose.y) + abs(state.pose.yaw) < 0.01
            return at_origin and state.stance == "standing" and not (state.moving or state.manual)

        self.wait_for_fresh_state()
        wait_for(rested, "a standing robot")
        self.since = time.monotonic()

    def wait_for_fresh_state(self, after=0.06):
        """Waits on the robot's samples, so it also shows that nothing happens for a while."""
        until = time.monotonic() + after
        wait_for(lambda: time.monotonic() - self.driver.state().age > until, "fresh state")

    def become(self, stance):
        self.set(posture=stance)
        wait_for(lambda: self.driver.state().stance == stance, stance)

    def do(self, action, driver=None, permit=None, **args):
        (driver or self.driver).perform(Call(action, args), SPEED, permit or Permit())

    def start(self, action, driver=None, **args):
        """Returns the step's future, and a function that stops it as the bridge does."""
        permit = Permit()

        def stop():
            permit.revoke()
            (driver or self.driver).halt()

        return self.pool.submit(self.do, action, driver, permit, **args), stop

    def sent(self, kind="motion"):
        return [entry["name"] for entry in self.simulator.wire(self.since, kind)]


@pytest.fixture(scope="package")
def shared_bench():
    with ExitStack() as stack:
        yield Bench(stack)


@pytest.fixture
def bench(shared_bench):
    shared_bench.reset()
    return shared_bench


@pytest.fixture
def new_bench():
    with ExitStack() as stack:
        yield lambda **settings: Bench(stack, **settings)


@pytest.fixture
def unused_domain():
    with free_domain() as domain:
        yield domain


@pytest.fixture
def impatient(monkeypatch):
    """For steps that are never going to begin."""
    monkeypatch.setattr(steps, "START_SECONDS", 0.4)
