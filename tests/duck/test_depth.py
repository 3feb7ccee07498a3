import math

import pytest
from support.waiting import wait_for

from biddable.robots.duck.depth import BEAMS, REACH, clearance
from biddable.robots.duck.messages import DepthFrame

HEIGHT = 0.22


def scene(wall, status=5, down=0.0):
    """A floor, and a wall across the way."""
    ranges = []
    for left, below in BEAMS:
        drop = math.sin(down + below)
        floor = HEIGHT / drop if drop > 0 else math.inf
        ranges.append(min(floor, wall / (math.cos(left) * math.cos(down + below))))
    return DepthFrame(
        distance_mm=[round(1000 * r) if r < REACH else 0 for r in ranges],
        status=[status if r < REACH else 255 for r in ranges],
    )


@pytest.mark.parametrize("down", [0.0, 0.3])
def test_the_floor_is_not_an_obstacle(down):
    assert clearance(scene(math.inf, down=down), HEIGHT, 0, down) == REACH


@pytest.mark.parametrize("status", [4, 5, 6, 9, 10, 12, 13])
def test_a_moving_target_counts_too(status):
    assert clearance(scene(0.5, status), HEIGHT, 0, 0) == pytest.approx(0.5, abs=0.01)


def test_a_sensor_that_looks_away_or_fails_says_nothing():
    assert math.isnan(clearance(scene(0.5), HEIGHT, 0.9, 0))
    assert math.isnan(clearance(scene(0.5, status=0), HEIGHT, 0, 0))


def test_the_driver_measures_the_simulated_room(duck):
    to_the_wall = pytest.approx(duck.truth("layout")["half_room"], abs=0.1)
    wait_for(lambda: duck.driver.state().clearance == to_the_wall)
    duck.set(silent=True)
    wait_for(lambda: math.isnan(duck.driver.state().clearance))


def test_a_duck_without_the_sensor_accepts_the_stream_and_has_no_clearance(bench):
    bench.simulate(sim_depth_sensor=False).connect().do("recenter")
    answer = bench.raw(str(bench.folder / "duck-tof.sock")).ask("tof.stream")
    assert answer["accepted"]
    assert "sensor" not in answer
    assert math.isnan(bench.driver.state().clearance)
