"""How well the simulated Go2 closes a 1 m square on typed commands, with and without physics.

Run from the checkout: PYTHONPATH=tests:$PYTHONPATH python benchmarks/go2_square.py [ROUNDS]
"""

import math
import sys
import time

import psutil
from support.graph import running_graph

SETUPS = {
    "kinematic (baseline)": {},
    "physics": {"physics": True},
    "physics, clock x2": {"physics": True, "sim_speed": 2},
}


def walk_square(graph, side):
    """Metres between start and finish, wall-clock seconds, and the simulator's share of a core."""
    graph.wait_until_idle()
    simulator = psutil.Process(graph.pid("simulator"))
    simulator.cpu_percent()
    start, began = graph.simulator.truth(), time.monotonic()
    for command in ("walk forward one meter", f"turn {side} 90 degrees") * 4:
        exchange = graph.say(command, yes=True)
        assert exchange.outcome == "done", exchange
    end = graph.simulator.truth()
    gap = math.hypot(end["x"] - start["x"], end["y"] - start["y"])
    return gap, time.monotonic() - began, simulator.cpu_percent()


def main(rounds):
    print(f"{'simulator':22}{'turns':7}{'gap, cm':>8}{'seconds':>9}{'CPU, %':>8}")
    for name, settings in SETUPS.items():
        with running_graph("sim", robot="go2", **settings) as graph:
            for index in range(rounds):
                side = ("left", "right")[index % 2]
                gap, seconds, cpu = walk_square(graph, side)
                print(f"{name:22}{side:7}{100 * gap:8.1f}{seconds:9.1f}{cpu:8.0f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
