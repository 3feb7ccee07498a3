import hashlib
import math
import time

import pytest
from support.graph import running_graph
from support.waiting import wait_for

from biddable import paths
from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.robots.go2.posture import PostureFilter, Sample
from biddable.robots.go2.settings import Go2SimulatorSettings
from biddable.sim.go2.robot import SimulatedGo2
from biddable.sim.go2.shapes import TRICKS
from biddable.sim.physics.files import physics_files

pytest.importorskip("mujoco")


@pytest.fixture
def robot():
    return SimulatedGo2(Go2SimulatorSettings(physics=True))


def measured_posture(robot):
    """What a driver would read, once the running motion is over."""
    posture, motion = PostureFilter(), robot.controller.motion
    for _ in range(round(20 * (motion.seconds + 1 if motion else 3))):
        robot.advance(0.05)
        body = robot.body.measure()
        sample = Sample(*robot.controller.report(), body.height, body.roll, body.pitch)
        reading = posture.update(sample, "mcf")
    return reading.posture


def test_it_walks_a_square_on_typed_commands_and_refuses_to_walk_once_toppled():
    with running_graph("sim", robot="go2", physics=True, sim_speed=2) as graph:
        graph.wait_until_idle()
        corners = []
        for _ in range(4):
            for command in ("walk forward one meter", "turn left 90 degrees"):
                exchange = graph.say(command, yes=True)
                assert exchange.outcome == "done", exchange
            truth = graph.simulator.truth()
            corners.append((truth["x"], truth["y"]))
        assert math.dist(corners[1], (1, 1)) < 0.25
        assert math.dist(corners[3], (0, 0)) < 0.15

        graph.simulator.set(push=[0, 4, 0])
        wait_for(lambda: (state := graph.client.fresh_state()) and state.posture == "fallen")
        since = time.monotonic()
        assert graph.say("walk forward one meter", yes=True).outcome == "refused"
        assert graph.simulator.wire(since, "motion") == []


def test_postures_and_tricks_read_as_they_should_with_weight(robot):
    tour = [
        *[("Sit", "sitting"), ("RiseSit", "standing"), ("StandDown", "lying"), ("Damp", "lying")],
        *[("StandUp", "standing"), ("BalanceStand", "standing")],
        *[(name, "standing") for name in TRICKS if name != "WiggleHips"],
    ]
    for name, posture in tour:
        assert robot.controller.perform(name) == 0
        assert (name, measured_posture(robot)) == (name, posture)


@pytest.mark.parametrize(("speed", "posture"), [(1, "standing"), (4, "fallen"), (-4, "fallen")])
def test_it_rides_out_a_nudge_and_recovers_from_a_shove(robot, speed, posture):
    robot.advance(0.5)
    robot.apply({"push": [0, speed, 0]})
    assert measured_posture(robot) == posture
    robot.controller.perform("RecoveryStand")
    assert measured_posture(robot) == "standing"


def test_a_wall_is_solid(robot):
    robot.apply({"place": [5.8, 0, 0]})
    for _ in range(4):
        robot.controller.move(Velocity(0.4))
        robot.advance(0.9)
    assert 6 < robot.truth()["x"] < 6.4
    assert robot.truth()["last_collision"] == "front wall"


def test_files_are_downloaded_once_and_checked_every_time(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path)
    served = [b"tampered", b"model", b"model"]

    def fetch():
        hashes = {"model.xml": hashlib.sha256(b"model").hexdigest()}
        return physics_files(
            "robot", hashes, lambda to: (to / "model.xml").write_bytes(served.pop(0)), ""
        )

    with pytest.raises(BiddableError, match="does not match its hash"):
        fetch()
    assert fetch() == fetch()
    assert len(served) == 1
    (fetch() / "model.xml").write_bytes(b"damaged")
    assert (fetch() / "model.xml").read_bytes() == b"model"


def test_a_folder_with_missing_or_damaged_files_is_named(tmp_path):
    settings = Go2SimulatorSettings(physics=True, physics_files=str(tmp_path))
    (tmp_path / "go2.xml").write_text("<mujoco")
    with pytest.raises(BiddableError, match=r"lacks policy\.onnx"):
        SimulatedGo2(settings)
    (tmp_path / "policy.onnx").write_text("")
    with pytest.raises(BiddableError, match="cannot read the robot model"):
        SimulatedGo2(settings)
