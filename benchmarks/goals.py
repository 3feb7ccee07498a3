"""Find-and-kick on the duck and go-to-object on the Go2, judged from the world's ground truth.

    PYTHONPATH=tests python benchmarks/goals.py [--live] [--first SEED] [--count N] [ROBOT ...]

By default it runs the real gate, skills, detector and world in simulated time. With --live, each
seed gets a whole graph and runs in real time. The baseline has the same eyes and no map: it scans
once from the start, then heads straight for what it saw.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple
from unittest.mock import patch

from support.quick_world import OBJECTS, QuickWorld, kicked, reached


class Trial(NamedTuple):
    met: bool
    claimed: bool
    collisions: int
    steps: int
    seconds: float


def judged(robot: str, seed: int, truth: dict, claimed: bool, steps: int, seconds: float) -> Trial:
    met = kicked(truth) if robot == "duck" else reached(truth, OBJECTS[seed % len(OBJECTS)])
    return Trial(met, claimed, truth["collisions"], steps, seconds)


def quick(robot: str, seed: int) -> Trial:
    world = QuickWorld(robot, seed)
    order = ("find-and-kick",) if robot == "duck" else ("go-to", OBJECTS[seed % len(OBJECTS)])
    report = world.run(*order)
    claimed = bool(report and report.succeeded)
    return judged(robot, seed, world.truth(), claimed, len(world.steps), world.seconds)


def baseline(robot: str, seed: int) -> Trial:
    with ExitStack() as stack:
        stack.enter_context(patch("biddable.brain.goals.floor_map.FloorMap.add"))
        stack.enter_context(patch("biddable.brain.goals.skills.next_viewpoint", return_value=None))
        return quick(robot, seed)


def live(robot: str, seed: int) -> Trial:
    from support.graph import running_graph

    target = OBJECTS[seed % len(OBJECTS)]
    order = "find the ball and kick it" if robot == "duck" else f"go to the {target}"
    with running_graph(robot=robot, camera="auto", sim_seed=seed) as graph:
        graph.restore()
        began = time.monotonic()
        exchange = graph.say(order, yes=True)
        seconds, truth = time.monotonic() - began, graph.simulator.truth()
    trial = judged(robot, seed, truth, exchange.outcome == "done", len(exchange.steps), seconds)
    print(f"{robot} {seed}: {exchange.outcome}, {exchange.reason}; {trial}", flush=True)
    return trial


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.0f} / {max(values):.0f}"


def row(name: str, robot: str, run: Callable[[str, int], Trial], seeds: range) -> str:
    trials = [run(robot, seed) for seed in seeds]
    cells = [
        robot,
        name,
        f"{sum(t.met and t.claimed for t in trials)} of {len(trials)}",
        sum(t.collisions > 0 for t in trials),
        sum(t.claimed and not t.met and not t.collisions for t in trials),
        spread([t.steps for t in trials]),
        spread([t.seconds for t in trials]),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robots", nargs="*", default=["duck", "go2"], metavar="ROBOT")
    parser.add_argument("--first", type=int, default=5000, help="the first seed")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--live", action="store_true")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.count)
    runs = {"live graph": live} if args.live else {"skills": quick, "baseline": baseline}
    rows = [row(name, robot, run, seeds) for robot in args.robots for name, run in runs.items()]
    print("| Robot | Pilot | Met | Collided | False claims | Steps, median / most | Seconds |")
    print("|---" * 7 + "|", *rows, sep="\n")


if __name__ == "__main__":
    main()
