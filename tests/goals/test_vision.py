"""Bearing and distance from pixels, against where the world really put things."""

import asyncio
import cmath
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.quick_world import QuickWorld

from biddable.actions.state import Pose
from biddable.brain.goals.body import Body
from biddable.camera.lens import Lens
from biddable.camera.mount import mounted
from biddable.vision.colours import detect
from biddable.vision.detection import Detection
from biddable.vision.floor import FloorFinder
from biddable.vision.picture import Projection, headings


def look(world):
    return asyncio.run(Body(world, world.catalogue, detect).look())


@pytest.mark.parametrize("robot", ["go2", "duck"])
@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(distance=st.floats(1.5, 3.0), bearing=st.floats(-0.25, 0.25))
def test_a_ball_is_placed_to_within_three_percent(robot, distance, bearing):
    world = QuickWorld(robot, 0)
    place = cmath.rect(distance * world.world.scale, bearing)
    world.world.place_ball(place.real, place.imag)
    [ball] = look(world).find("ball")
    assert abs(ball.place - place) < 0.03 * abs(place)
    assert ball.radius == pytest.approx(world.world.ball_radius, rel=0.15)


@pytest.mark.parametrize("robot", ["go2", "duck"])
def test_no_box_or_cylinder_passes_for_a_ball(robot):
    world = QuickWorld(robot, 0)
    for solid in world.world.layout.solids[4:8]:
        for angle, distance in zip(np.linspace(0, 1.5, 5), (0.9, 1.1, 1.3, 1.4, 1.2), strict=True):
            at = solid.centre - cmath.rect(distance * world.world.scale, angle)
            world.pose = Pose(at.real, at.imag, angle)
            [found] = look(world).find(solid.name)
            assert found.detection.label == "object"


def test_a_thing_too_near_to_see_its_base_is_placed_by_range():
    world = QuickWorld("go2", 0)
    cylinder = world.world.layout.solids[5]
    world.pose = Pose(cylinder.x - 1.0, cylinder.y, 0.0)
    world.measure()
    [found] = look(world).find("blue cylinder")
    assert abs(found.place) == pytest.approx(0.8, abs=0.02)
    blind = QuickWorld("go2", 0, ranges=False)
    blind.pose = world.pose
    assert look(blind).find("blue cylinder")[0].place is None


def test_the_floor_ends_at_a_grey_obstacle_and_not_at_its_joints():
    world = QuickWorld("go2", 0)
    pillar = world.world.layout.solids[-1]
    world.pose = Pose(pillar.x, pillar.y - 2.25, math.pi / 2)
    view = look(world)
    scan = FloorFinder().scan(view.picture.image, view.projection)
    ends = scan.foot + scan.headings * scan.far
    assert abs(ends[scan.blocked]).min() == pytest.approx(2.0, abs=0.05)
    assert not scan.blocked[: len(ends) // 3].any()


def test_barrel_distortion_is_undone():
    lens = Lens(1280, 720, 864, 864, 640, 360, (-0.35, 0.1, 0, 0, 0))
    view = Projection(lens, mounted(0, 0, 0), 0.3, 0, 0)
    x = math.tan(0.6)
    column = 640 + 864 * x * (1 - 0.35 * x**2 + 0.1 * x**4)
    assert cmath.phase(headings(view.rays(column, 360))) == pytest.approx(-0.6, abs=0.002)


@pytest.mark.parametrize(
    ("label", "colour", "yes", "no"),
    [
        ("ball", "orange", "ball|the Orange ball|orange thing", "red ball|orange box|box"),
        ("object", "red", "red box|red|thing", "ball|red ball|box|blue box"),
        ("chair", "", "chair|a chair", "red chair|ball"),
    ],
)
def test_names(label, colour, yes, no):
    detection = Detection(label, (0, 0, 9, 9), colour)
    assert list(filter(detection.answers_to, f"{yes}|{no}".split("|"))) == yes.split("|")
