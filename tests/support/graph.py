"""A real graph in a private domain, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from collections import deque
from contextlib import contextmanager

from support.waiting import wait_for

from biddable.graph.description import describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes.client import BRAIN, Client
from biddable.sim.control import SimulatorControl

# Nothing that is slow to start, or that reaches a device or model server, unless asked for.
QUIET = {
    "asr": False,
    "tts": False,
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
            return at_rest and gate.state_known and not (gate.running or gate.question)

        wait_for(idle, "an idle robot")


@contextmanager
def running_graph(mode="sim", **settings):
    from biddable.graph.parts import all_fields  # TEMP

    log = deque(maxlen=2000)
    quiet = {k: v for k, v in QUIET.items() if k in all_fields(mode)}
    graph = describe(mode, {**quiet, **settings}, private=True)

    def record(process, line):
        log.append(f"[{process}] {line}")
        print(log[-1], file=sys.stderr)

    with Supervisor(graph, record) as supervisor:
        supervisor.wait_until_started()
        with Client(graph.address, "test") as client:
            client.connect(*(p.name for p in graph.processes if p.is_node), timeout=60)
            yield LiveGraph(supervisor, client, log)
