"""The shipped goals with no model, judged from the world's truth. See benchmarks/goals.py."""

import pytest
from support.quick_world import OBJECTS, QuickWorld, kicked, reached


@pytest.mark.parametrize("seed", [1, 2, 3, 31, 44])
def test_the_duck_finds_the_ball_and_kicks_it(seed):
    world = QuickWorld("duck", seed)
    assert world.run("find-and-kick").finding == "kicked"
    assert kicked(world.truth())


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 145])
def test_the_go2_goes_to_an_object(seed):
    world = QuickWorld("go2", seed)
    assert world.run("go-to", OBJECTS[seed % 4]).finding == "reached"
    assert reached(world.truth(), OBJECTS[seed % 4])


def test_a_ball_that_is_hidden_at_first_is_found_by_exploring():
    world = QuickWorld("duck", 0)
    crate = next(solid for solid in world.world.layout.solids if solid.name == "crate")
    behind = crate.centre * (1 + 0.45 / abs(crate.centre))
    world.world.place_ball(behind.real, behind.imag)
    assert not world.run("look-around").things.count("orange ball")
    assert world.run("find", "ball").finding == "seen"
    assert not world.truth()["collisions"]


@pytest.mark.parametrize("robot", ["go2", "duck"])
def test_exploring_is_bounded_and_reports_what_is_there(robot):
    world = QuickWorld(robot, 5)
    report = world.run("explore")
    colours = {"red", "green", "blue", "yellow"}
    assert set(report.things) == {"orange ball", *(f"{colour} object" for colour in colours)}
    legs = [call.args["distance"] for call, _ in world.steps if call.action == "walk"]
    assert 0 < max(legs) <= 2 * world.catalogue.datasheet.berth
    assert not world.truth()["collisions"]


def test_what_is_not_there_is_not_found():
    world = QuickWorld("go2", 1, max_goal_steps=30)
    assert world.run("go-to", "purple box") is None
    assert (world.ending.rule, world.truth()["collisions"]) == ("step_budget", 0)


def test_a_kick_that_moves_nothing_is_no_success():
    world = QuickWorld("duck", 0)
    world.world.kick = lambda *_: False
    assert world.run("find-and-kick").finding == "not_kicked"


def test_a_ball_that_is_taken_away_is_looked_for_again():
    world = QuickWorld("duck", 0)
    step = world.step

    async def step_and_move_the_ball(call):
        if len(world.steps) == 1:
            world.world.place_ball(0.2, -0.8)
        return await step(call)

    world.step = step_and_move_the_ball
    assert world.run("find-and-kick").finding == "kicked"
    assert kicked(world.truth())


def test_a_duck_that_cannot_turn_on_the_spot_walks_curves():
    world = QuickWorld("duck", 1, unavailable=["turn"])
    assert world.run("find-and-kick").finding == "kicked"
    assert kicked(world.truth())


def test_without_range_data_it_goes_by_the_camera_only_if_allowed():
    world = QuickWorld("go2", 2, ranges=False, allow_blind=True)
    assert world.run("go-to", "green box").finding == "reached"
    assert reached(world.truth(), "green box")
    assert QuickWorld("go2", 2, ranges=False).run("look-around").finding == "surveyed"
