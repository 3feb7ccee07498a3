"""What pictures cost: drawing the world, a snapshot through camera_node, and the node at rest.

Run from the checkout: PYTHONPATH=tests:$PYTHONPATH python benchmarks/camera.py
"""

import statistics
import time
from functools import partial

import numpy as np
import psutil
from support.camera_graph import camera_graph
from support.waiting import wait_for

from biddable import srv
from biddable.camera.url import UrlSource
from biddable.robots.duck.camera import SIMULATED_LENS
from biddable.robots.go2.camera import LENS
from biddable.sim.world import World, rotation

IDLE_SECONDS = 10
EYE = (0, 0, 0.3)


def row(label, work, runs=30):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    print(f"{label:<58}{statistics.median(times):>9.2f}{max(times):>9.2f}")


def drawing():
    world = World(0, 1.0, 0.35)
    for lens, form in ((SIMULATED_LENS, "PNG"), (LENS, "JPEG")):
        size = f"{lens.width}x{lens.height}"
        v, u = np.indices((lens.height, lens.width)).reshape(2, -1)
        rays = np.column_stack([u * 0 + 1, (lens.cx - u) / lens.fx, (lens.cy - v) / lens.fy])
        bands = np.array_split(rays, 200)
        row(f"draw {size}", partial(world.picture, EYE, rotation(), lens))
        row(f"draw {size} as {form}", partial(world.photo, EYE, rotation(), lens, form))
        row("  baseline: one ray a pixel", lambda b=bands: [world.ranges(EYE, r) for r in b], 3)
    row("64 ranges", partial(world.ranges, EYE, rays[:64]))


def through_the_node(robot, *others):
    with camera_graph("simulator", *others, robot=robot) as graph:
        service = graph.client.node.create_client(srv.Snapshot, "snapshot")
        wait_for(service.service_is_ready)

        def succeeds():
            return service.call(srv.Snapshot.Request()).placed

        def snapshot():
            assert succeeds()

        wait_for(succeeds)
        row(f"{robot}: snapshot", snapshot)
        if url := graph.settings.get("camera_url"):
            row("  baseline: the same frame without the node", UrlSource(url).capture)
        time.sleep(6)
        node = psutil.Process(graph.pid("camera_node"))
        share = node.cpu_percent(IDLE_SECONDS)
        row(f"{robot}: first snapshot after a rest", snapshot, 1)
        print(f"{robot}: at rest, {share:.1f} % of a core and {node.memory_info().rss >> 20} MiB")


if __name__ == "__main__":
    print(f"{'ms':<58}{'median':>9}{'worst':>9}")
    drawing()
    through_the_node("go2")
    through_the_node("duck", "duck_rpc_bridge_node")
