"""Each failure that `biddable doctor` can report, with its cause and its fix."""

import os
import re
import socket
import subprocess
import sys
from importlib import metadata

import numpy as np
import pytest
from support.graph import QUIET
from support.hosts import BIDDABLE, two_hosts
from support.model_server import KEY, ModelServer, Play
from support.simulators import simulated
from support.sound import DEVICE, virtual_room
from support.ssh import piped_host

from biddable.doctor import go2, models, sound, system
from biddable.doctor.robot import check_robot
from biddable.graph.description import Choices
from biddable.nodes import claims, network
from biddable.sim.go2.faults import Conditions

# No test names an interface, host or provider that could lead off this machine.
NO_ROBOT = {"robot": "duck", "duck_socket": "/nonexistent/robotd.sock"}


def command(mode, **settings):
    words = (f"{name}:={value}" for name, value in {**QUIET, **settings}.items())
    return [*BIDDABLE, "doctor", mode, *words]


def doctor(mode, variables=(), *options, **settings):
    # A domain of its own, in which no graph is running.
    domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
    environment = {**os.environ, "ROS_DOMAIN_ID": str(domain), **dict(variables)}
    with holder:
        return subprocess.run(
            [*command(mode, **settings), *options],
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
        )


def problem(findings):
    """The one finding that is not ok."""
    (found,) = [each for each in findings if each.level != "ok"]
    assert found.fix
    return f"{found.level} {found.subject}: {found.text}. {found.fix}"


def matches(pattern, text):
    assert re.search(pattern, text, re.DOTALL), text
    return True


def hardware(**settings):
    return Choices("hardware", settings)


@pytest.fixture(scope="module")
def simulated_go2():
    with simulated("go2") as pair:
        yield pair


@pytest.fixture(scope="module")
def simulated_duck():
    with simulated("duck") as pair:
        yield pair


def examine(simulator, link):
    findings = list(check_robot(hardware(**link), camera=True))
    assert simulator.wire(kind="motion") + simulator.wire(kind="stop") == []
    return findings


def test_a_healthy_simulation_passes_with_its_models():
    done = doctor("sim", asr=True, asr_careful_model="none")
    subjects = {line[6:20].strip() for line in done.stdout.splitlines() if line.startswith("ok")}
    assert done.returncode == 0, done.stdout
    assert {"ROS", "CycloneDDS", "link", "firmware", "state", "speech model"} <= subjects


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ({"silent": True}, "fail link: no Go2 answers.*a stock Air or Pro does not"),
        ({"sport_service": False}, "fail link: .*sport service is off.*Service Status"),
        ({"controller_name": "next"}, "fail firmware: .*'next'.*update Biddable"),
        ({"state_numbers": (0, 9999)}, "fail firmware: .*state 9999"),
        ({"battery": 5}, "fail state: .*battery 5%.*charge it"),
        ({"motor_temperature": 90}, "fail state: .*too hot.*cool"),
    ],
)
def test_a_go2s_faults(simulated_go2, monkeypatch, fault, report):
    simulator, link = simulated_go2
    simulator.set(**Conditions(**fault).model_dump())
    if "link" in report:
        monkeypatch.setattr(go2, "LINK_SECONDS", 0.3 if "silent" in fault else 1.5)
    assert matches(report, problem(examine(simulator, {**link, "camera": "none"})))


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ({"unhealthy": "servo 4 is lost"}, "fail state: .*servo 4 is lost.*restart"),
        ({"nan_state": True}, "fail state: .*(nan|not a number)"),
        ({"posture": "fallen"}, "fail state: .*fallen.*feet"),
        ({"boot": "initialised"}, "warn state: .*initialised but not enabled.*do stand up"),
        ({"battery": 15}, "warn state: .*too low for tricks"),
        ({"camera": False}, "fail camera: .*503.*camera:=none"),
    ],
)
def test_a_ducks_faults(simulated_duck, fault, report):
    simulator, link = simulated_duck
    simulator.set(unhealthy="", nan_state=False, battery=90, camera=True, posture="standing")
    simulator.set(boot="standing")
    simulator.set(**fault)
    assert matches(report, problem(examine(simulator, link)))


def test_a_duck_with_a_newer_api_over_ssh(tmp_path, monkeypatch):
    host = piped_host(tmp_path, monkeypatch)
    with simulated("duck", sim_api_version=99) as (simulator, link):
        assert "API 99" in problem(examine(simulator, {**link, "duck_host": host}))
        (tmp_path / "user.pub").unlink()
        refused = problem(examine(simulator, {**link, "duck_host": host}))
    assert matches("fail link: .*Permission denied.*ssh-copy-id", refused)


def test_a_missing_duck_and_camera():
    link, camera = check_robot(hardware(**NO_ROBOT, camera_device="/nonexistent"), camera=True)
    assert matches("fail link: .*no such socket.*duck_host", problem([link]))
    assert matches("fail camera: /nonexistent", problem([camera]))


def test_a_simulator_that_cannot_start(tmp_path):
    choices = Choices("sim", {"robot": "duck", "physics": True, "physics_files": tmp_path})
    assert matches(f"fail simulator: .*{tmp_path}", problem(check_robot(choices, camera=False)))


def test_another_cyclonedds(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda _: "11.0.1")
    report = problem(go2.examine(hardware(network_interface="nonesuch0")))
    assert matches("fail CycloneDDS: .*11.0.1.*0.10", report)


@pytest.mark.parametrize("name", ["", "nonesuch0"])
def test_a_missing_interface(name):
    report = problem(go2.examine(hardware(network_interface=name)))
    assert matches("fail interface: .*This machine has .*lo", report)


def test_an_interface_that_is_misaddressed_or_down_and_a_peer_out_of_reach(tmp_path):
    with two_hosts(tmp_path) as site:
        words = command("hardware", network_interface="cable", peers=site.server.address)
        up = site.robot.run(*words).stdout
        site.robot.configure("ip link set cable down")
        down = site.robot.run(*words).stdout
        assert site.robot.packets_sent() == 0
    assert matches("open to 198.18.0.2.*FAIL  interface +cable has no address.*ip address add", up)
    assert matches("FAIL  network +no route.*FAIL  interface +cable is down.*plug", down)


def test_a_microphone_that_opens_but_delivers_only_silence():
    devices = {"microphone": DEVICE, "speaker": DEVICE, "asr": True, "tts": True}
    absent = {"asr_model": "/nonexistent", "asr_careful_model": "nobody/nothing"}
    with virtual_room():
        done = doctor("hardware", **NO_ROBOT, **devices, **absent, voice_ja="openjtalk:nobody")
    assert done.returncode == 1
    for report in (
        f"FAIL  microphone +{DEVICE} opens, but gives only silence\n +fix: .*unmute",
        f"ok    speaker +{DEVICE}",
        "FAIL  speech model +the model '/nonexistent' is neither",
        "warn  speech model +nobody/nothing is not downloaded\n +fix: add --fetch",
        "FAIL  voice +an Open JTalk voice is",
    ):
        assert matches(report, done.stdout)


def test_an_unreadable_file_in_the_microphones_place():
    findings = sound.check_microphone(hardware(audio_file="/nonexistent.wav"), shared=False)
    assert matches("fail microphone: .*nonexistent.*audio_file", problem(findings))


def test_a_microphones_level():
    tone = np.sin(np.arange(16000, dtype=np.float32))
    assert sound.judge_level("USB", tone / 100).text == "USB hears -43 dBFS"
    assert "clipping" in problem([sound.judge_level("USB", np.clip(3 * tone, -1, 1))])


def test_missing_devices_middleware_and_downloads(tmp_path):
    (tmp_path / "model.bin").write_text("damaged")
    variables = {
        "RMW_IMPLEMENTATION": "rmw_nonesuch",
        "XDG_CACHE_HOME": str(tmp_path),
        "HF_HUB_OFFLINE": "1",
    }
    devices = {"microphone": "nonesuch", "speaker": "nonesuch", "asr": True, "tts": True}
    done = doctor("hardware", variables, "--fetch", **NO_ROBOT, **devices, asr_model=tmp_path)
    for report in (
        "FAIL  ROS .*rmw_nonesuch.*fix: .*RMW_IMPLEMENTATION",
        "FAIL  microphone +none is called 'nonesuch'",
        "FAIL  speaker ",
        "FAIL  speech model +cannot load",
        "FAIL  voice +cannot download the model rhasspy/piper-voices",
    ):
        assert matches(report, done.stdout)
    assert done.stdout.count("fix: ") == done.stdout.count("\nFAIL") + done.stdout.count("\nwarn")
    assert (done.returncode, done.stderr) == (1, "")


def test_ros_that_is_not_sourced(monkeypatch):
    monkeypatch.setitem(sys.modules, "biddable.nodes.client", None)
    assert matches("fail ROS: .*setup.bash", problem(system.check_ros()))


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    report = problem(system.check_storage(hardware(data_dir=str(tmp_path / "file" / "data"))))
    assert matches("fail data folder: .*data_dir", report)


@pytest.mark.parametrize(
    ("provider", "key", "status", "report"),
    [
        ("claude", KEY, 200, None),
        ("openai", KEY, 200, None),
        ("claude", KEY, 401, "fail provider: .*refused the credentials"),
        ("openai", "", 200, "fail provider: .*set TEST_KEY"),
    ],
)
def test_a_hosted_provider(monkeypatch, provider, key, status, report):
    monkeypatch.setenv("TEST_KEY", key)
    with ModelServer() as server:
        server.plays.append(Play("Hello", status=status))
        choices = hardware(provider=provider, model_url=server.url, model_key_variable="TEST_KEY")
        (finding,) = models.check_provider(choices)
    assert server.broken_rules == []
    assert KEY not in finding.text
    assert matches(report, problem([finding])) if report else finding.level == "ok"


@pytest.mark.parametrize(("provider", "level"), [("auto", "warn"), ("ollama", "fail")])
def test_no_ollama_is_a_failure_only_when_it_was_chosen(monkeypatch, provider, level):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{deaf.getsockname()[1]}")
        report = problem(models.check_provider(hardware(provider=provider)))
    assert matches(f"{level} provider: no Ollama server.*models pull", report)


def test_a_check_that_hangs_or_crashes_is_reported_and_the_rest_go_on():
    program = """
import os, sys, time
from biddable.doctor.finding import Check, ok
from biddable.doctor.runner import run_checks
def crash():
    print("a driver gave up", file=sys.stderr, flush=True)
    os._exit(1)
checks = [Check("a", lambda: time.sleep(99), 0.1), Check("b", crash), Check("c", lambda: 1 / 0)]
for finding in run_checks([*checks, Check("d", lambda: [ok("d", "well")])]):
    print(*finding[:3])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).splitlines() == [
        "fail a no answer within 0.1 s",
        "fail b the check crashed: a driver gave up",
        "fail c ZeroDivisionError: division by zero",
        "ok d well",
    ]


def test_a_bad_setting_is_an_error():
    done = doctor("sim", battery_low=500)
    assert (done.returncode, "battery_low" in done.stderr) == (2, True)
