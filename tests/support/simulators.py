"""A simulator with no graph, standing in for a real robot."""

import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from support.waiting import wait_for

from biddable.graph.description import describe
from biddable.sim.control import SimulatorControl


@contextmanager
def simulated(robot, **settings):
    """Gives its side door, and the settings of a hardware graph that lead to it."""
    with closing(describe("sim", {"robot": robot, **settings}, private=True)) as graph:
        process, door = graph.processes[-1], graph.settings["sim_control"]
        link = {k: v for k, v in graph.settings.items() if not k.startswith(("sim_", "web_"))}
        with subprocess.Popen([sys.executable, "-m", process.module, *process.arguments]) as sim:
            try:
                wait_for(Path(door).exists, "the simulator", 120)
                yield SimulatorControl(door), link
            finally:
                sim.kill()
