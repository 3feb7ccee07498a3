import io
import json
import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from biddable.camera.lens import Lens
from biddable.errors import BiddableError
from biddable.sim.layout import PASSAGE, START_CLEARANCE, lay_out
from biddable.sim.world import World, rotation

GO2, DUCK = (1.0, 0.35), (0.4, 0.08)
LENS = Lens.from_view(160, 120, 70)
quick = settings(max_examples=30, derandomize=True, deadline=None)
seeds = st.integers(0, 2**31)
sizes = st.sampled_from([GO2, DUCK])
angles = st.floats(-math.pi, math.pi)


def ball_of(world):
    ball = world.truth()["ball"]
    return complex(ball["x"], ball["y"])


def named(world, name):
    return next(solid for solid in world.layout.solids if solid.name == name)


def vivid(picture):
    return np.array(picture.convert("HSV"))[..., 1] > 110


def orange(picture):
    hue = np.array(picture.convert("HSV"))[..., 0]
    return vivid(picture) & (hue > 14) & (hue < 26)


@pytest.mark.parametrize(("size", "along", "square"), [(GO2, 5.5, 2.0), (DUCK, 2.0, 1.0)])
def test_the_default_room_is_clear_for_what_people_try_first(size, along, square):
    world = World(0, *size)
    for way in (1, -1, 1j, -1j):
        for route in ([along], [square, square * 1j, -square, -square * 1j]):
            here = 0j
            for leg in (way * leg for leg in route):
                there = complex(*world.move(here.real, here.imag, leg.real, leg.imag))
                assert there == pytest.approx(here + leg)
                here = there
    assert world.truth()["collisions"] == 0
    assert ball_of(world) == world.layout.ball


@quick
@given(seeds.filter(bool))
def test_a_scattered_room_leaves_the_start_clear_and_a_passage_round_everything(seed):
    layout = lay_out(seed, 1.0)
    assert layout == lay_out(seed, 1.0) != lay_out(seed + 1, 1.0)
    discs = [(s.centre, s.radius) for s in layout.solids if s.role != "wall"] + [(layout.ball, 0.1)]
    assert 2 * GO2[1] < PASSAGE
    for centre, radius in discs:
        assert abs(centre) - radius > START_CLEARANCE - 1e-6
        assert layout.half_room - max(abs(centre.real), abs(centre.imag)) - radius > PASSAGE - 1e-6
    for (a, a_radius), (b, b_radius) in combinations(discs, 2):
        assert abs(a - b) - a_radius - b_radius > PASSAGE - 1e-6


def test_leaning_on_a_wall_is_one_collision_and_coming_back_is_another():
    world = World(0, *GO2)
    x, y = world.move(0, 0, 50, 0)
    for _ in range(20):
        x, y = world.move(x, y, 0.01, 0.01)
    assert (x, y) == pytest.approx((6.5 - 0.35, 0.2))
    assert (world.truth()["collisions"], world.truth()["last_collision"]) == (1, "front wall")
    world.move(*world.move(x, y, -0.1, 0), 0.2, 0)
    assert world.truth()["collisions"] == 2


@quick
@given(seeds, sizes, st.lists(st.tuples(angles, st.floats(0, 8)), min_size=1, max_size=5))
def test_neither_body_nor_ball_ever_enters_a_solid(seed, size, legs):
    world = World(seed, *size)
    ball = ball_of(world)
    x, y = world.move(0, 0, ball.real * 4, ball.imag * 4)
    for yaw, length in legs:
        world.kick(x, y, yaw, "left")
        world.step(length / 4)
        x, y = world.move(x, y, length * math.cos(yaw), length * math.sin(yaw))
        for point, radius in ((complex(x, y), size[1]), (ball_of(world), world.ball_radius)):
            assert max(abs(point.real), abs(point.imag)) < world.layout.half_room
            assert min(solid.gap(point)[0] for solid in world.layout.solids) > radius - 1e-6


@pytest.mark.parametrize(
    ("ball", "feet"),
    [
        ((0.15, 0), {"left", "right"}),
        ((0.14, 0.06), {"left"}),
        ((0.14, -0.06), {"right"}),
        ((0.25, 0), set()),
        ((-0.15, 0), set()),
        ((0.1, 0.15), set()),
    ],
)
def test_a_foot_reaches_only_the_ball_in_front_of_it(ball, feet):
    world = World(0, *DUCK)
    world.place_ball(-ball[1], ball[0])
    assert {foot for foot in ("left", "right") if world.kick(0, 0, math.pi / 2, foot)} == feet
    assert world.truth()["ball"]["kicks"] == len(feet)


@pytest.mark.parametrize("tick", [0.02, 5.0])
def test_a_kicked_ball_rolls_to_the_same_rest_at_any_tick(tick):
    world = World(0, *DUCK)
    world.place_ball(0.15, 0)
    world.kick(0, 0, 0, "left")
    assert world.truth()["ball"]["rolling"]
    for _ in range(round(5 / tick)):
        world.step(tick)
    assert ball_of(world) == pytest.approx(0.95)
    assert not world.truth()["ball"]["rolling"]


def test_the_ball_bounces_off_a_wall():
    world = World(0, *GO2)
    world.place_ball(5.5, 0)
    world.kick(5, 0, 0, "left")
    world.step(10)
    assert 5.5 < ball_of(world).real < 6.3


def test_walking_pushes_the_ball_until_a_wall_pins_it():
    world = World(0, *GO2)
    world.place_ball(1, 0)
    x, _ = world.move(0, 0, 9, 0)
    assert ball_of(world) == pytest.approx(6.4)
    assert x == pytest.approx(6.4 - 0.45, abs=0.05)
    assert world.truth()["collisions"] == 0
    assert world.move(x, 0, -1, 0) == pytest.approx((x - 1, 0))


@pytest.mark.parametrize("place", [(4.6, -1.2), (6.45, 0), (20, 0), (math.nan, 0)])
def test_the_ball_cannot_be_put_where_it_does_not_fit(place):
    with pytest.raises(BiddableError, match="no room for the ball"):
        World(0, *GO2).place_ball(*place)


def test_ranges_end_at_walls_things_the_ball_and_the_floor():
    rays = {
        (2, 0, 0): 6.5,
        (0, -1, 0): 6.5,
        (1, 0, -1): 0.3 * math.sqrt(2),
        (0, 0, 1): math.inf,
        (1, 0, 1): math.inf,
        (3.1, 0.7, -0.2): math.hypot(3.1, 0.7, 0.2) - 0.1,
        (4.9, 1.7, 0): math.hypot(4.9, 1.7) - 0.2,
    }
    ranges = World(0, *GO2).ranges((0, 0, 0.3), list(rays))
    assert ranges.tolist() == pytest.approx(list(rays.values()), abs=0.003)


@quick
@given(seeds, st.integers(0, 4), angles, st.floats(0.55, 0.95), angles, st.floats(-0.4, 0.4))
def test_the_picture_and_the_ranges_agree(seed, target, side, distance, roll, pitch):
    world = World(seed, *GO2)
    objects = [solid for solid in world.layout.solids if solid.role == "object"]
    centre = [*(solid.centre for solid in objects), ball_of(world)][target]
    eye = (centre.real - distance * math.cos(side), centre.imag - distance * math.sin(side), 0.3)
    axes = rotation(side, pitch, roll)
    v, u = np.mgrid[0 : LENS.height : 3, 0 : LENS.width : 3].reshape(2, -1)
    rays = np.column_stack([u * 0 + 1, (LENS.cx - u) / LENS.fx, (LENS.cy - v) / LENS.fy]) @ axes.T
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    hits = eye + rays * np.minimum(world.ranges(eye, rays), 100)[:, None]
    places, raised = hits[:, 0] + 1j * hits[:, 1], (hits[:, 2] > 1e-6) & (hits[:, 2] < 1)
    discs = [(solid.centre, solid.radius) for solid in objects] + [(ball_of(world), 0.1)]
    coloured = raised & np.any([abs(places - at) < radius + 1e-6 for at, radius in discs], axis=0)
    assert np.mean(vivid(world.picture(eye, axes, LENS))[v, u] != coloured) < 0.02


@pytest.mark.parametrize(("side", "seen"), [(1, True), (-1, False)])
def test_a_ball_against_a_box_is_hidden_only_from_the_far_side(side, seen):
    world = World(0, *GO2)
    bench = named(world, "bench")
    _, _, outward = bench.edges[0]
    ball, eye = bench.centre + outward * (0.31 + 0.3j), bench.centre + outward * 1.5 * side
    world.place_ball(ball.real, ball.imag)
    picture = world.picture((eye.real, eye.imag, 0.2), rotation(np.angle(ball - eye)), LENS)
    assert orange(picture).any() == seen


@pytest.mark.parametrize("eye", [(0, 0, 0), (3.1, 0.7, 0.1), (4.6, -1.2, 0.2), (30, 0, 9)])
@pytest.mark.parametrize("form", ["PNG", "JPEG"])
def test_a_photo_can_be_taken_from_anywhere(eye, form):
    photo = World(0, *GO2).photo(eye, rotation(1, math.pi / 2), LENS, form)
    picture = Image.open(io.BytesIO(photo))
    assert (picture.format, picture.mode, picture.size) == (form, "RGB", (160, 120))


def test_the_truth_is_plain_json():
    truth = World(7, *DUCK).truth()
    assert json.loads(json.dumps(truth, allow_nan=False)) == truth
    assert {solid["role"] for solid in truth["layout"]["solids"]} == {"wall", "object", "obstacle"}
