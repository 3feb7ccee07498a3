"""The simulator must be as awkward as the real daemon, or the driver's tests prove nothing."""

import io
import signal
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from PIL import Image
from support.waiting import wait_for

from biddable.actions.state import Velocity
from biddable.errors import EXIT_CANNOT_START, BiddableError
from biddable.robots.duck import ROBOT
from biddable.robots.duck.gestures import Head
from biddable.sim.control import SimulatorControl
from biddable.sim.duck.body import Lean
from biddable.sim.duck.controller import TICK, Controller
from biddable.sim.duck.kinematic import KinematicBody
from biddable.sim.world import World


@pytest.fixture
def client(bench):
    return bench.simulate().raw()


@pytest.fixture
def loop():
    return Controller(KinematicBody(World(0, 0.4, 0.08), True), speed=1, glances=True)


def run(loop, seconds, twist=None):
    """Returns the labels that it went through."""
    labels = []
    for _ in range(round(seconds / TICK)):
        if twist:
            loop.move(twist)
        loop.tick(TICK)
        labels.append(loop.label)
    return list(dict.fromkeys(labels))


def test_wrong_notifications_are_dropped_without_a_word(client):
    client.notify("robot.move", vx=0.1)
    client.notify("robot.move", vx=0.3, wz=1.0)
    client.notify("robot.stop")
    client.notify("robot.relax")
    client.send({"id": "next", "method": "robot.mode"})
    assert client.read()["id"] == "next"
    frame = client.frame()
    assert (frame["move"]["requested"], frame["policy"]) == ([0.1, 0, 0], "walk")


def test_wrong_requests_get_the_daemons_codes(client):
    assert client.ask("robot.move", wz=1.0)["code"] == -32602
    assert client.ask("robot.subscribe", hz=10.0)["code"] == -32602
    assert client.ask("robot.sound", tag="quack")["code"] == -32602
    assert client.ask("hello")["code"] == -32602
    assert client.ask("update.check")["code"] == -32601
    client.send({"id": 1, "method": "robot.move"})
    assert client.read()["error"]["code"] == -32602
    client.link.sendall(b"\n\nnonsense\n" + b" " * 70_000 + b"\n")
    errors = [client.read(), client.read()]
    assert [(e["id"], e["error"]["code"]) for e in errors] == [(None, -32700), (None, -32600)]
    assert client.ask("hello", api_version=1)["api_version"] == 47


def test_refusals_are_results(bench):
    client = bench.simulate(sim_boot="limp", sim_speed=1).raw()
    assert client.ask("robot.policies")["enabled"]
    assert "not driving" in client.ask("robot.do", skill="roulade")["reason"]
    client.ask("robot.enable", on=True)
    refusal = client.ask("robot.do", skill="roulade")
    assert not refusal["accepted"]
    assert "home pose" in refusal["reason"]


def test_two_skills_are_listed_only_as_slots(client):
    answer = client.ask("robot.subscribe", hz=1)
    assert answer["skills"] == ["kick_left", "kick_right", "roulade"]
    assert {"sitstand", "ground_pick"} <= set(answer)


def test_the_deadman_zeroes_the_twist_but_leaves_it_in_the_state(loop):
    loop.move(Velocity(0.3))
    run(loop, 0.48)
    assert loop.sensed.moving
    run(loop, 0.2)
    assert not loop.sensed.moving
    assert loop.twist == Velocity(0.3)


@pytest.mark.parametrize("twist", [Velocity(0.2), Velocity(-0.2), Velocity(yaw=0.8)])
def test_a_command_under_the_gait_floor_is_echoed_and_takes_no_step(loop, twist):
    run(loop, 2, twist)
    assert (loop.applied, loop.sensed.pose) == (twist, (0, 0, 0))


def test_it_covers_far_less_than_the_command_and_veers_right(loop):
    run(loop, 10, Velocity(0.24))
    assert loop.sensed.pose.x == pytest.approx(0.9, abs=0.05)
    assert loop.sensed.pose.yaw < -0.05


def test_a_pose_never_expires_and_switches_walking_off(loop):
    loop.lean = Lean(z=-0.02)
    run(loop, 5, Velocity(0.3))
    assert (loop.sensed.pose.x, loop.sensed.height) == pytest.approx((0, 0.1))


def test_a_skill_queued_during_another_is_dropped(loop):
    loop.queued = "ground_pick"
    run(loop, 0.1)
    loop.queued = "kick_left"
    assert run(loop, 4) == ["ground_pick", "walk"]


def test_a_roll_reads_as_a_fall_and_a_late_request_chains_another(loop):
    loop.queued = "roulade"
    run(loop, 0.6)
    assert loop.fallen
    run(loop, 0.32)
    loop.queued = "roulade"
    assert run(loop, 2) == ["roulade", "walk"]
    assert loop.sensed.pose.x == pytest.approx(0.5)


def test_an_unclamped_twist_topples_it_and_comes_back_after_the_reflex(loop):
    assert run(loop, 3, Velocity(2.0)) == ["walk", "limp_fall", "limp_pose"]
    assert loop.fallen
    assert loop.applied.x > 1


def test_it_glances_around_unless_its_head_is_steered(loop):
    for _ in range(7):
        loop.steer(Head())
        run(loop, 1)
    assert loop.head == Head()
    run(loop, 7)
    assert not loop.head.near(Head(), 0.1)


def test_the_camera_is_a_png_that_turns_with_the_head_or_a_503(bench):
    joined = ROBOT.loopback(bench.folder, 0)
    client = bench.simulate(sim_frame_port=joined["sim_frame_port"]).raw()
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def picture():
        with browser.open(joined["camera_url"], timeout=30) as reply:
            return Image.open(io.BytesIO(reply.read()))

    ahead = picture()
    assert (ahead.format, ahead.mode, ahead.size) == ("PNG", "RGB", (360, 640))
    client.ask("robot.look", y=1.0, z=0.1)
    w, x, y, z = client.frame(lambda f: f["head"][2] > 1.56)["frames"]["camera"]["quat"]
    assert 2 * (y * z - w * x) == pytest.approx(1, abs=0.01), "its optical axis points left"
    assert picture().tobytes() != ahead.tobytes()
    bench.set(camera=False)
    with pytest.raises(urllib.error.HTTPError, match="503"):
        picture()


def test_it_takes_neither_a_live_socket_nor_an_unknown_fault(bench):
    bench.simulate()
    with pytest.raises(BiddableError, match="another program is serving it"):
        bench.simulate()
    with pytest.raises(BiddableError, match="wings"):
        bench.set(wings=2)


def test_as_a_program_it_outlasts_a_signal_and_exits_cleanly(bench):
    door = bench.folder / "door.sock"
    command = [sys.executable, "-m", ROBOT.simulator, f"duck_socket:={bench.socket}"]
    with subprocess.Popen([*command, f"sim_control:={door}"], stderr=subprocess.PIPE) as process:
        try:
            wait_for(door.exists)
            client = bench.raw()
            client.ask("robot.stop")
            assert SimulatorControl(door).wire(kind="stop")[0]["name"] == "robot.stop"
            process.send_signal(signal.SIGINT)
            assert client.ask("robot.stop") == {"accepted": True}
        finally:
            process.terminate()
        assert (process.stderr.read(), process.wait()) == (b"", 0)

    bad = subprocess.run([*command, "sim_boot:=asleep"], capture_output=True, text=True)
    assert bad.returncode == EXIT_CANNOT_START
    assert "sim_boot" in bad.stderr
