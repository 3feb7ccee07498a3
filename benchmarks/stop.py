"""Stop and typed command to the wire, with every core busy, beside a bare ROS round trip.

    PYTHONPATH=tests:$PYTHONPATH python benchmarks/stop.py [--robot duck] [--stops 1000]

Each stop lands at a random moment after a request, from before it has left the client to the
middle of a walk. The simulator stamps each request as it arrives.
"""

import argparse
import os
import queue
import random
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
from std_msgs.msg import String
from support.graph import running_graph

from biddable.actions.catalogue import Call
from biddable.actions.state import Pose

ECHO = """
import rclpy
from std_msgs.msg import String
rclpy.init()
node = rclpy.create_node("echo")
node.create_subscription(String, "ping", node.create_publisher(String, "pong", 10).publish, 10)
rclpy.spin(node)
"""
REPEAT_GAP = 0.12
GESTURE = {"go2": "say hello", "duck": "nod"}


class RoundTrip:
    def __init__(self, client):
        self._answers = queue.SimpleQueue()
        self._ping = client.node.create_publisher(String, "ping", 10)
        client.node.create_subscription(
            String, "pong", lambda _: self._answers.put(time.monotonic()), 10
        )
        client.wait(self._ping.get_subscription_count, 30)
        client.wait(lambda: client.node.count_publishers("pong"), 30)
        time.sleep(1)

    def time(self):
        began = time.monotonic()
        self._ping.publish(String())
        return self._answers.get(timeout=10) - began


def rest(graph, chance):
    """Until the gate would take a command, then long enough to fall out of step with its timers."""
    while graph.client.dry_run([Call("walk", {"distance": 0.1})]).decision == "refused":
        time.sleep(0.05)
    # A driver repeats its stops, and a repeat would pass for the next trial's stop.
    while graph.simulator.wire(time.monotonic() - REPEAT_GAP, "stop"):
        time.sleep(0.02)
    time.sleep(chance.uniform(0, 0.05))


def time_typed(graph):
    began = time.monotonic()
    exchange = graph.client.say(GESTURE[graph.description.robot])
    # Sleeping keeps this process off the cores while the command travels.
    time.sleep(0.05)
    assert graph.client.finish(exchange).outcome == "done", exchange
    return graph.simulator.wire(began, "motion")[0]["time"] - began


def race_a_stop(graph, chance):
    """The stop's time to the wire, and how many motions reached the wire before and after it."""
    client, asked = graph.client, time.monotonic()
    if chance.random() < 0.15:
        exchange = client.say(GESTURE[graph.description.robot])
    else:
        here = Pose(client.state.x, client.state.y, client.state.yaw)
        exchange = client.request([Call("walk", {"distance": 1 if here.x < 0 else -1})])
        client.wait(lambda: client.asks(exchange), 10)
        client.input.answer(exchange.id, client.input.begin(), yes=True, spoken=False)
    time.sleep(10 ** chance.uniform(-4.5, -0.7))
    began = time.monotonic()
    stop = client.stop()
    time.sleep(0.05)
    client.wait(lambda: stop.result and exchange.outcome, 10)
    rest(graph, chance)
    arrived = graph.simulator.wire(began, "stop")[0]["time"]
    motions = [entry["time"] for entry in graph.simulator.wire(asked, "motion")]
    if motions and motions[-1] > arrived:
        for entry in graph.simulator.wire(asked - 0.3):
            print(f"{1000 * (entry['time'] - began):9.2f} ms  {entry['name']}", flush=True)
    return arrived - began, sum(t < arrived for t in motions), sum(t > arrived for t in motions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--robot", default="go2", choices=GESTURE)
    parser.add_argument("--stops", type=int, default=1000)
    parser.add_argument("--commands", type=int, default=200)
    args = parser.parse_args()
    chance = random.Random(0)
    trips, stops, typed = [], [], []
    with running_graph(robot=args.robot, sim_speed=20) as graph, ExitStack() as stack:
        for code in [ECHO, *["while True: pass"] * os.cpu_count()]:
            process = subprocess.Popen([sys.executable, "-c", code], env=graph.environment)
            stack.callback(process.kill)
        baseline = RoundTrip(graph.client)
        trials = ["stop"] * args.stops + ["typed"] * args.commands
        chance.shuffle(trials)
        for trial in trials:
            trips.append(baseline.time())
            time.sleep(chance.uniform(0.01, 0.03))
            if trial == "stop":
                stops.append(race_a_stop(graph, chance))
            else:
                typed.append(time_typed(graph))
                rest(graph, chance)

    rows = {"bare round trip": trips, "stop to wire": [s[0] for s in stops], "typed to wire": typed}
    print(f"{'':16}{'n':>6}{'median ms':>11}{'p99 ms':>9}{'worst ms':>10}{'p99 ratio':>11}")
    for name, times in rows.items():
        median, p99, worst = np.percentile(times, [50, 99, 100]) * 1000
        ratio = p99 / 1000 / np.percentile(trips, 99)
        print(f"{name:16}{len(times):6}{median:11.2f}{p99:9.2f}{worst:10.2f}{ratio:10.1f}x")
    late = sum(after > 0 for _, _, after in stops)
    moving = sum(before > 0 for _, before, _ in stops)
    print(f"{moving} stops met a motion under way, and {len(stops) - moving} overtook it.")
    print(f"Stops followed on the wire by a motion asked for before them: {late}")
    return 1 if late else 0


if __name__ == "__main__":
    sys.exit(main())
