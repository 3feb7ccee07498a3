import json
import math
import socket
import threading
import time
from pathlib import Path

import pytest
from support.waiting import wait_for

from biddable.errors import BiddableError
from biddable.robots.driver import UnseenError
from biddable.robots.duck import ROBOT, session
from biddable.robots.duck.rpc import Connection
from biddable.robots.duck.settings import DuckLinkSettings, depth_socket
from biddable.robots.duck.stream import StateStream


def test_it_reports_what_the_duck_measures(duck):
    duck.set(battery=41, motor_temperature=66, jump=[1.0, -2.0])
    state = duck.until(battery=41, motor_temperature=66, pose=(1, -2, 0), moving=False)
    assert (state.stance, state.roll, state.pitch) == ("standing", 0, 0)
    assert (state.manual, state.unavailable, state.detail) == (False, {}, "")
    telemetry = duck.driver.telemetry()
    assert telemetry.joints["head_pitch"] == 0.3491
    assert (telemetry.height, telemetry.voltage) == pytest.approx((0.12, 7.256))
    assert telemetry.orientation == (0, 0, 0, 1)
    assert telemetry.camera == ((0.04, 0, 0.1), (-0.5, 0.5, -0.5, 0.5))


def test_opening_stops_the_duck_and_releases_what_was_left_held(bench):
    crashed = bench.simulate().raw()
    crashed.ask("robot.pose", z=-0.02)
    crashed.ask("robot.head", head_yaw=1.0)
    crashed.ask("robot.move", vx=0.3)
    bench.connect()
    assert bench.sent("stop", "robot.stop")
    assert not bench.driver.state().manual
    wait_for(lambda: bench.truth("held") == [] and bench.truth("head")["head_yaw"] == 0)


def test_a_newer_api_version_is_logged_and_never_refused(bench, caplog):
    bench.simulate(sim_api_version=99).connect().do("recenter")
    assert "speaks API 99" in caplog.text


def test_a_missing_socket_is_named(bench):
    with pytest.raises(BiddableError, match=r"duck\.sock: there is no such socket"):
        bench.connect()


def test_a_socket_left_by_a_dead_daemon_is_named(bench):
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(bench.socket)
    with pytest.raises(BiddableError, match="nothing is listening"):
        bench.connect()


def test_the_updater_answers_hello_but_is_the_wrong_daemon(bench):
    def updaterd(link):
        for line in link.makefile("rb"):
            call = json.loads(line)
            known = call["method"] == "hello"
            answer = {"result": {"api_version": 47}} if known else {"error": {"code": -32601}}
            if "id" in call:
                link.sendall(json.dumps({"jsonrpc": "2.0", "id": call["id"], **answer}).encode())
                link.sendall(b"\n")

    bench.serve(updaterd)
    with pytest.raises(BiddableError, match="another daemon"):
        bench.connect()


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (b"", "no answer to hello"),
        (b'{"jsonrpc":"2.0","id":1,"resu', "no answer to hello"),
        (b"SSH-2.0-OpenSSH\r\n\xff\x00\n", "not JSON-RPC"),
        (b"x" * (2 << 20) + b"\n", "over 1 MiB"),
    ],
    ids=["nothing", "a partial line", "garbage", "an oversized line"],
)
def test_a_peer_that_makes_no_sense_gives_an_error_and_no_hang(bench, monkeypatch, said, cause):
    monkeypatch.setattr(session, "REPLY_SECONDS", 0.3)
    bench.serve(lambda link: link.sendall(said))

    def named():
        with pytest.raises(BiddableError, match="no answer to hello") as error:
            bench.connect()
        return cause in str(error.value)

    wait_for(named)


def test_noise_in_the_stream_is_skipped(bench):
    real = str(bench.folder / "real.sock")
    bench.simulate(duck_socket=real)
    noise = b'\n\xff\n{"jsonrpc":"2.0","id":[1]}\n{"jsonrpc":"2.0","method":"robot.state"}\n'

    def relay(link):
        inner = bench.raw(real)

        def back():
            try:
                link.sendall(b"y" * (2 << 20) + b"\n")
                for line in inner.link.makefile("rb"):
                    for piece in (noise, line[:20], line[20:]):
                        link.sendall(piece)
            except OSError:
                return

        threading.Thread(target=back, daemon=True).start()
        while data := link.recv(4096):
            inner.link.sendall(data)

    bench.serve(relay)
    bench.connect().do("sit")
    assert bench.truth("posture") == "sitting"


def test_a_restart_mid_gesture_is_unknown_and_nothing_replays(duck):
    running = duck.begin("dance")
    duck.sim.close()
    with pytest.raises(UnseenError, match="link to the duck is down"):
        running.result(30)
    wait_for(lambda: "no such socket" in duck.driver.state().detail)
    assert duck.driver.state().posture == "unknown"
    duck.driver.halt()
    with pytest.raises(UnseenError):
        duck.do("sit")

    duck.simulate()
    duck.until(stance="standing", moving=False, detail="")
    wait_for(lambda: len(duck.sent(name="robot.health")) > 1)
    assert duck.sent("stop")
    assert duck.sent("motion") == []


def test_a_silent_duck_becomes_unknown_and_comes_back(duck, monkeypatch):
    for limit in ("STALE_SECONDS", "REPLY_SECONDS"):
        monkeypatch.setattr(session, limit, 0.2)
    polls = len(duck.sent(name="robot.health"))
    wait_for(lambda: len(duck.sent(name="robot.health")) > polls, "a poll under the new limit")
    duck.set(silent=True)
    assert duck.until(posture="unknown", detail="no state is arriving").age > 0.2
    with monkeypatch.context() as briefly:
        briefly.setattr(session, "SILENT_SECONDS", 0.2)
        wait_for(lambda: "no answer to hello" in duck.driver.state().detail, "a new attempt")
    duck.set(silent=False)
    duck.until(posture="standing")
    assert len(duck.sent(name="robot.subscribe")) > 1


def test_a_seat_counts_once_the_legs_are_still_or_the_glide_must_be_over(bench):
    frame = bench.simulate().raw().frame()

    def settled_after(knee):
        stream = StateStream()
        for tick in range(200):
            joints = [knee(tick / 50), *frame["joints"][1:]]
            now = {"t": tick / 50, "policy": "sit" if tick else "walk", "joints": joints}
            stream.take({"method": "robot.state", "params": {**frame, **now}})
            if tick and stream.latest.settled:
                return tick / 50
        return None

    assert 1.0 < settled_after(lambda t: min(t, 1.0)) < 1.4
    assert 2.4 < settled_after(lambda t: t) < 2.6


def test_a_frame_that_was_held_up_is_as_old_as_it_really_is(bench):
    frame = bench.simulate().raw().frame()
    stream = StateStream()
    stream.take({"method": "robot.state", "params": {**frame, "t": 10.0}})
    time.sleep(0.1)
    stream.take({"method": "robot.state", "params": {**frame, "t": 10.02}})
    assert stream.age > 0.07


def test_a_stop_does_not_queue_behind_a_slow_request_and_health_ages(duck, monkeypatch):
    duck.set(slow_health=600)
    began = time.monotonic()
    wait_for(lambda: duck.sent(name="robot.health", since=began))
    duck.driver.halt()
    wait_for(lambda: duck.sent("stop", since=began))

    monkeypatch.setattr(session, "HEALTH_LIFETIME", 0.1)
    state = duck.until(posture="standing", detail="it has stopped reporting its health")
    assert math.isnan(state.battery)
    assert math.isnan(state.motor_temperature)


def test_a_write_to_a_daemon_that_stopped_reading_ends_the_link_instead_of_blocking(bench):
    bench.serve(lambda link: None)
    connection = Connection(bench.socket)
    for _ in range(100_000):
        reply = connection.request("robot.stop")
        if connection.closed:
            break
    assert str(reply.exception(30)) == "the duck stopped reading"


def test_numbers_that_the_duck_could_not_measure_are_nan(duck):
    duck.set(nan_state=True, battery=math.nan)
    wait_for(lambda: math.isnan(duck.driver.state().battery))
    wait_for(lambda: math.isnan(duck.driver.state().pose.x))
    state = duck.driver.state()
    assert all(map(math.isnan, (*state.pose, state.roll, state.pitch, state.clearance)))


def test_an_unhealthy_duck_is_unknown_with_its_reason(duck):
    duck.set(unhealthy="the loop runs at 31 Hz")
    assert "31 Hz" in duck.until(posture="unknown").detail


def test_two_names_for_one_socket_are_one_duck(bench):
    link = bench.folder / "link.sock"
    link.symlink_to(bench.socket)
    names = [ROBOT.endpoint(DuckLinkSettings(duck_socket=str(p))) for p in (link, bench.socket)]
    assert names == [str(Path(bench.socket).resolve())] * 2


@pytest.mark.parametrize(
    ("control", "setting", "depth"),
    [
        ("/run/robotd.sock", "auto", "/run/tofd/tof.sock"),
        ("/sim/duck-a.sock", "auto", "/sim/duck-a-tof.sock"),
        ("/sim/duck-a.sock", "none", ""),
        ("/sim/duck-a.sock", "/tmp/t.sock", "/tmp/t.sock"),
    ],
)
def test_the_depth_socket_goes_with_the_control_socket(control, setting, depth):
    assert depth_socket(control, setting) == depth
