"""State, and the ways in which owners report that a link goes wrong."""

import io
import json
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PIL import Image
from support.waiting import wait_for

from biddable.errors import BiddableError
from biddable.robots.driver import UnseenError
from biddable.robots.go2 import ROBOT, api, camera, install, link
from biddable.robots.go2.dds import encoded
from biddable.robots.go2.rpc import idl
from biddable.robots.go2.video import Go2Video


def open_driver(**settings):
    return ROBOT.open_driver(ROBOT.link_settings(**settings))


def test_state_and_telemetry_are_the_robots_own(bench):
    bench.set(battery=42, motor_temperature=71, place=[1, -2, 0.5])
    state = wait_for(lambda: (s := bench.driver.state()).battery == 42 and s.pose.x == 1 and s)
    assert (state.motor_temperature, state.pose) == (71, pytest.approx((1, -2, 0.5)))
    telemetry = bench.driver.telemetry()
    assert telemetry.orientation == pytest.approx((0, 0, math.sin(0.25), math.cos(0.25)))
    assert list(telemetry.joints.values()) == pytest.approx([0, 0.8, -1.6] * 4, abs=0.02)
    bench.set(ranges=False)
    wait_for(lambda: math.isnan(bench.driver.state().clearance))


def test_nan_is_passed_on(bench):
    bench.set(nan_state=True)
    state = wait_for(lambda: (s := bench.driver.state()).posture == "unknown" and s)
    assert all(map(math.isnan, (*state.pose, state.roll, state.pitch)))
    assert "not a number" in state.detail


@pytest.mark.parametrize("use", [{"remote": [0, 0, 0.05]}, {"remote_keys": 256}])
def test_the_remote_shows_as_manual(bench, use):
    bench.set(**use)
    wait_for(lambda: bench.driver.state().manual)
    bench.set(remote=[0, 0, 0], remote_keys=0)
    wait_for(lambda: not bench.driver.state().manual)


def test_the_link_dies_while_sends_keep_succeeding(bench):
    step, _ = bench.start("walk", distance=3)
    wait_for(lambda: bench.truth()["moving"])
    bench.set(silent=True)
    with pytest.raises(UnseenError, match="no state is arriving"):
        step.result()
    state = bench.driver.state()
    assert state.posture == "unknown"
    assert math.isnan(state.battery)
    wait_for(lambda: not bench.truth()["moving"], "the robot's own timeout")


def test_a_firmware_update_changes_what_the_numbers_mean(bench):
    # Mode 0 is a stand on older firmware, and what newer firmware always says.
    bench.set(firmware="legacy", posture="sitting")
    wait_for(lambda: bench.driver.state().stance == "sitting")
    bench.set(firmware="mcf", posture="lying")
    wait_for(lambda: bench.driver.state().stance == "lying")
    bench.set(state_numbers=[0, 4242], controller_name="mcf2")
    wait_for(lambda: "'mcf2'" in bench.driver.state().detail)
    assert bench.driver.state().posture == "unknown"


def test_the_sport_service_is_off(bench):
    bench.set(sport_service=False)
    wait_for(lambda: "sport service is off" in bench.driver.state().detail)
    with closing(link.Link(bench.link())) as probe:
        wait_for(lambda: probe.monitor.state().battery > 0)
        with pytest.raises(BiddableError, match="sport service is off"):
            probe.wait_for_robot(0.1)
    assert bench.sent() == []


def test_no_robot_or_an_air_or_pro_without_dds(unused_domain, monkeypatch):
    monkeypatch.setattr(link, "OPEN_SECONDS", 0.1)
    with pytest.raises(BiddableError, match=r"no Go2 answers on lo.*Air or Pro"):
        open_driver(network_interface="lo", robot_domain=unused_domain)


@pytest.mark.parametrize(("name", "problem"), [("", "is required"), ("eht0", "no network .*eht0")])
def test_a_wrong_interface_is_named_with_those_that_exist(name, problem):
    with pytest.raises(BiddableError, match=rf"{problem}.*This machine has .*lo"):
        open_driver(network_interface=name)


def test_the_robots_domain_is_never_the_graphs(unused_domain, monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", str(unused_domain))
    with pytest.raises(BiddableError, match="would share DDS domain"):
        open_driver(network_interface="lo", robot_domain=unused_domain)


@pytest.mark.parametrize("version", ["11.0.1", "0.9.1", "0.100.0"])
def test_another_cyclonedds_is_refused(unused_domain, monkeypatch, version):
    monkeypatch.setattr(install.metadata, "version", lambda _: version)
    with pytest.raises(BiddableError, match=f"{version}, but a Go2 needs CycloneDDS 0.10"):
        open_driver(network_interface="lo", robot_domain=unused_domain)


def test_requests_encoded_on_several_threads_do_not_mix():
    def round_trip(number):
        identity, policy = idl.RequestIdentity_(number, number), idl.RequestPolicy_(0, False)
        header = idl.RequestHeader_(identity, idl.RequestLease_(0), policy)
        # Long enough to be interrupted.
        request = idl.Request_(header, json.dumps(number), [number] * 20_000)
        copy = idl.Request_.deserialize(encoded(request).serialize())
        return copy.header.identity.api_id, copy.parameter, set(copy.binary)

    with ThreadPoolExecutor(4) as pool:
        copies = list(pool.map(round_trip, range(100)))
    assert copies == [(number, str(number), {number}) for number in range(100)]


def test_every_enabled_action_has_a_call():
    assert {a.name for a in ROBOT.catalogue.motions if not a.walks} == set(api.ACTIONS)


def test_the_light_shows_each_cue_and_moves_nothing(bench):
    colours = {"listening": "blue", "thinking": "yellow", "done": "green", "error": "red"}
    for cue, colour in colours.items():
        bench.driver.show(cue)
        wait_for(lambda colour=colour: bench.truth()["light"] == colour)
    assert bench.sent() == []


def test_the_video_service_gives_a_picture_or_an_error(bench):
    with closing(Go2Video(bench.link())) as video:
        picture = Image.open(io.BytesIO(video.jpeg(timeout=20)))
        assert picture.size == (camera.LENS.width, camera.LENS.height)
        bench.set(camera=False)
        with pytest.raises(BiddableError, match="gave no picture"):
            video.jpeg(timeout=0.1)
