"""The loader and the loop, on a toy with the duck's joints. Pollen's own files are not used."""

import functools
import hashlib
import struct
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import combinations

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from biddable import paths
from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.robots.driver import StepError
from biddable.robots.duck.gestures import Head
from biddable.sim.duck import physics_files
from biddable.sim.duck.body import Drive, Lean
from biddable.sim.duck.physics import MOTORS, REST, PhysicalBody
from biddable.sim.world import World

# From the observation's head command to the head's four actions.
FOLLOWS_HEAD = {51 + index: 5 + index for index in range(4)}
KNEE = 3


def write_policy(path, wiring, observations=61):
    weights = np.zeros((observations, 14), np.float32)
    weights[list(wiring), list(wiring.values())] = 1
    graph = helper.make_graph(
        [helper.make_node("MatMul", ["obs", "weights"], ["actions"])],
        "toy",
        [helper.make_tensor_value_info("obs", onnx.TensorProto.FLOAT, [1, observations])],
        [helper.make_tensor_value_info("actions", onnx.TensorProto.FLOAT, [1, 14])],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    onnx.save(model, path)


def write_wedge(path):
    corners = [(0.05, 0, 0), (-0.05, 0.02, 0), (-0.05, -0.02, 0), (0, 0, 0.02)]
    faces = [struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in combinations(corners, 3)]
    path.write_bytes(bytes(80) + struct.pack("<I", 4) + b"".join(faces))


@pytest.fixture
def toy(tmp_path):
    """A trunk on two fixed soles, with fourteen flywheels for joints, listed out of order."""
    folder = tmp_path / "toy"
    (folder / "assets").mkdir(parents=True)
    for name in physics_files.HASHES:
        if name.endswith(".stl"):
            write_wedge(folder / name)
    wheels = "".join(
        f'<body><joint name="{name}" damping="0.053" armature="0.0018"/>'
        '<inertial pos="0 0 0" mass="0.01" diaginertia="1e-6 1e-6 1e-6"/></body>'
        for name in reversed(MOTORS)
    )
    servos = "".join(f'<position joint="{name}" kp="0.55"/>' for name in sorted(MOTORS))
    (folder / physics_files.MODEL).write_text(
        f"""<mujoco><compiler angle="radian" meshdir="assets"/>
        <asset><mesh file="sole_left.stl"/><mesh file="sole_right.stl"/>
          <mesh file="a_shell_that_is_not_downloaded.stl"/></asset>
        <worldbody><body name="trunk_base"><freejoint/>
          <inertial pos="0 0 0" mass="0.6" diaginertia="2e-3 2e-3 2e-3"/>
          <geom type="mesh" mesh="sole_left" pos="0 0.04 -0.12"/>
          <geom type="mesh" mesh="sole_right" pos="0 -0.04 -0.12"/>
          <geom type="mesh" mesh="a_shell_that_is_not_downloaded" contype="0" conaffinity="0"/>
          {wheels}</body></worldbody><actuator>{servos}</actuator></mujoco>"""
    )
    write_policy(folder / physics_files.STAND, FOLLOWS_HEAD)
    write_policy(folder / physics_files.WALK, {**FOLLOWS_HEAD, 48: KNEE})
    return folder


def load(folder):
    return PhysicalBody(World(0, 0.4, 0.08), str(folder))


def driving(twist=(0, 0, 0), head=(0, 0, 0, 0), lean=(0, 0, 0)):
    return Drive("walk", True, False, 1.0, Velocity(*twist), Head(*head), Lean(*lean))


def test_the_observation_is_laid_out_as_the_policies_were_trained(toy):
    body = load(toy)
    drive = driving((0.3, 0.1, 0.5), (0.1, 0.2, 0.3, -0.1), (-0.02, 0.05, 0.15))
    body.step(drive, 2.0)
    action = np.zeros(14)
    action[[KNEE, 5, 6, 7, 8]] = 0.3, 0.1, 0.2, 0.3, -0.1
    commands = [0.3, 0.1, 0.5, 0.1, 0.2, 0.3, -0.1, 0, 0, -0.02, 0.05, 0.15, 0]
    expected = [0, 0, 0, 0, 0, -1, *action, *np.zeros(14), *action, *commands]
    assert body.observe(drive) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("speed", "bend"), [(0.04, 0.0), (0.06, 0.06)])
def test_the_twist_chooses_between_the_standing_and_the_walking_policy(toy, speed, bend):
    sensed = load(toy).step(driving((speed, 0, 0)), 1.0)
    assert sensed.joints[KNEE] - REST[KNEE] == pytest.approx(bend, abs=0.005)
    assert sensed.height == pytest.approx(0.12, abs=0.005)


def test_behind_the_protocol_it_turns_its_head_and_a_push_topples_it(bench, toy):
    duck = bench.simulate(physics=True, physics_files=str(toy)).connect()
    assert {"sit", "roulade"} <= set(duck.until(stance="standing").unavailable)
    duck.do("look_left")
    assert duck.truth("head")["head_yaw"] > 0.25
    duck.set(push=[0, 1.0, 0])
    duck.until(posture="fallen", moving=False)
    with pytest.raises(StepError, match="fallen"):
        duck.do("walk")


def test_another_ducks_policy_and_a_missing_file_are_named(toy):
    write_policy(toy / physics_files.WALK, {0: 0}, observations=51)
    with pytest.raises(BiddableError, match="maps 51 values"):
        load(toy)
    (toy / "assets/leg.stl").unlink()
    with pytest.raises(BiddableError, match=r"lacks assets/leg\.stl"):
        load(toy)


def test_files_are_downloaded_once_and_only_if_their_hashes_match(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=toy)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        for source in ("MODEL_URL", "POLICIES_URL"):
            monkeypatch.setattr(physics_files, source, f"http://127.0.0.1:{server.server_port}")
        with pytest.raises(BiddableError, match="does not match its hash"):
            physics_files.fetch()
        for name in physics_files.HASHES:
            digest = hashlib.sha256((toy / name).read_bytes()).hexdigest()
            monkeypatch.setitem(physics_files.HASHES, name, digest)
        physics_files.fetch()
        server.shutdown()
    assert load("").step(driving(), 0.1).height > 0.1
