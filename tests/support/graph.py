"""A real graph in a private domain, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import time
from collections import deque
from contextlib import contextmanager

from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.graph.description import describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes.client import BRAIN, Client
from biddable.sim.control import SimulatorControl

# Nothing that is slow to start, or that reaches a device or model server, unless asked for.
QUIET = {
    "asr": False,
    "tts": False,
    "web": False,
    "camera": "none",
    "microphone": "none",
    "speaker": "none",
    "provider": "none",
    "similar_meaning": False,
}


class LiveGraph:
    def __init__(self, supervisor, client, log):
        self.description = supervisor.graph
        self.settings = supervisor.graph.settings
        self.environment = {**os.environ, **supervisor.graph.environment}
        self.pid = supervisor.pid
        self.client = client
        self.log = log
        self.simulator = SimulatorControl(self.settings.get("sim_control", ""))
        # Every Utterance, Verdict, Result and Reply so far.
        self.events = []
        client.listeners.append(self.events.append)

    def command(self, *words):
        return [sys.executable, "-m", "biddable.cli", *map(str, words)]

    def cli(self, *words, stdin=""):
        return subprocess.run(
            self.command(*words),
            env=self.environment,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def do(self, *words):
        """`biddable do --json`, parsed."""
        finished = self.cli("do", "--json", *words)
        assert finished.stdout, finished.stderr
        return json.loads(finished.stdout)

    def say(self, text, yes=False):
        """Through the test's own client, which is quicker than `do`. Returns the Exchange."""
        self.client.connect(BRAIN, timeout=60)
        exchange = self.client.finish(self.client.say(text), or_ask=True)
        if not exchange.outcome:
            self.client.answer(exchange.id, yes=yes)
        return self.client.finish(exchange)

    def wait_until_idle(self):
        """The compiler knows the robot's state, and nothing is moving or pending."""

        def idle():
            gate, state = self.client.input.gate, self.client.fresh_state()
            at_rest = state and not state.moving and state.posture not in ("busy", "unknown")
            return at_rest and gate.state_known and not (gate.running or gate.question or gate.goal)

        wait_for(idle, "an idle robot")

    def restore(self):
        """Undo any fault, and wait for a healthy robot standing still with every node up."""
        self.simulator.set(silent=False, drop_replies=False, nan_state=False, remote=None)
        self.simulator.set(battery=90, motor_temperature=40)
        self.wait_for_nodes()
        if self.client.input.gate.latched:
            self.client.reset()
        wait_for(lambda: not self.simulator.truth()["activity"], "the end of a trick")
        self.simulator.set(posture="standing")
        earlier = self.client.state

        def standing():
            state = self.client.fresh_state()
            return state and state.posture == "standing" and state.battery > 80 and not state.manual

        def unhindered():
            return (
                self.client.state is not earlier
                and standing()
                and self.client.dry_run([Call("walk")]).decision == "ask"
            )

        wait_for(unhindered, "a robot that may walk")
        self.wait_until_idle()
        self.events.clear()

    def wait_for_nodes(self):
        nodes = [process.name for process in self.description.processes if process.is_node]
        self.client.connect(*nodes, timeout=60)

    @contextmanager
    def restarting(self, node):
        """Wraps whatever ends `node`, then waits until it is back and heard by the others."""
        boot = self.client.health[node].boot
        yield
        wait_for(lambda: self.client.health[node].boot != boot, f"{node} to come back", 60)
        self.wait_for_nodes()
        self.let_pass(0)
        wait_for(lambda: self.client.input.gate.state_known, "the robot's state")

    def let_pass(self, seconds):
        """Waits on the compiler's clock, to show that nothing happens while it is running."""
        until = time.monotonic() + seconds
        wait_for(lambda: self.client.input.gate.token.time > until, "the compiler's heartbeat")


@contextmanager
def running_graph(mode="sim", **settings):
    log = deque(maxlen=2000)
    graph = describe(mode, {**QUIET, **settings}, private=True)

    def record(process, line):
        log.append(f"[{process}] {line}")
        print(log[-1], file=sys.stderr)

    with Supervisor(graph, record) as supervisor:
        supervisor.wait_until_started()
        with Client(graph.address, "test") as client:
            live = LiveGraph(supervisor, client, log)
            live.wait_for_nodes()
            yield live
