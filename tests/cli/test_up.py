"""`biddable up` and `biddable demo`, each as a process of its own."""

import ipaddress
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from support.graph import QUIET
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.nodes.claims import Address, claim_domain
from biddable.nodes.client import Client
from biddable.nodes.network import PRIVATE_DOMAINS, SIMULATOR_DOMAINS
from biddable.sim.control import SimulatorControl

BIDDABLE = [sys.executable, "-m", "biddable.cli"]
SETTINGS = [f"{name}:={value}" for name, value in QUIET.items()]


@pytest.fixture
def domain(monkeypatch, tmp_path):
    number, holder = claim_domain(PRIVATE_DOMAINS)
    monkeypatch.setenv("ROS_DOMAIN_ID", str(number))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with holder:
        yield number


@pytest.fixture
def link():
    """Settings that lead a hardware graph to a private domain on loopback."""
    number, holder = claim_domain(SIMULATOR_DOMAINS)
    with holder:
        yield ["network_interface:=lo", f"robot_domain:={number}"]


@contextmanager
def started(command):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as up:
        try:
            yield up
        finally:
            up.kill()


def wait_for_ready(up):
    assert any("ready" in line for line in up.stdout), "it ended before it was ready"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_silence_stops_the_robot_shutdown_stops_it_first(domain, link, tmp_path, number):
    control = tmp_path / "control"
    robot = [sys.executable, "-m", "biddable.sim.go2", link[1], f"sim_control:={control}"]
    with started(robot), started([*BIDDABLE, "up", "hardware", *SETTINGS, *link]) as up:
        wait_for_ready(up)
        children, simulator = psutil.Process(up.pid).children(), SimulatorControl(control)
        with Client(Address(domain, "/")) as client:
            client.connect()
            walk = client.request([Call("walk", {"distance": 3})])
            wait_for(lambda: client.asks(walk))
            client.answer(walk.id, yes=True)
            wait_for(lambda: simulator.truth()["moving"])
            up.send_signal(number)
            output = up.communicate(timeout=30)[0]
            assert psutil.wait_procs(children, timeout=30)[1] == []
        assert [e["kind"] for e in simulator.wire() if e["kind"] != "other"][-1] == "stop"
        wait_for(lambda: not simulator.truth()["moving"])
    assert "Traceback" not in output
    assert up.returncode == (-number if number == signal.SIGKILL else 0)


def test_closed_by_default_a_graph_listens_on_loopback_alone(domain, link):
    with started([*BIDDABLE, "up", "sim", *SETTINGS]) as up:
        wait_for_ready(up)
        nodes = [
            c for c in psutil.Process(up.pid).children() if "compiler" in " ".join(c.cmdline())
        ]
        addresses = {ipaddress.ip_address(c.laddr.ip) for c in nodes[0].net_connections()}
        assert [address.is_loopback for address in addresses] == [True]
        for words, cause in (["sim"], "only one"), (["hardware", *link], "real robot"):
            second = subprocess.run([*BIDDABLE, "up", *words], capture_output=True, text=True)
            assert (second.returncode, cause in second.stderr) == (2, True)
        up.terminate()
        up.communicate(timeout=30)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hardware", "network_interface:=nosuch0"], "nosuch0"),
        (
            ["hardware", "robot:=duck", "duck_socket:=/nonexistent/duck.sock"],
            "/nonexistent/duck.sock",
        ),
        (["hardware", "LINK"], "no Go2 answers"),
    ],
)
def test_honest_reports_a_missing_robot_is_an_error_and_never_a_fake(domain, link, words, cause):
    words = [words[0], *link] if "LINK" in words else words
    up = subprocess.run([*BIDDABLE, "up", *words, *SETTINGS], capture_output=True, text=True)
    assert (up.returncode, cause in up.stderr) == (2, True), up.stderr
    assert "ready" not in up.stdout + up.stderr
    assert "Traceback" not in up.stdout + up.stderr


@pytest.mark.parametrize("robot", ["go2", "duck"])
def test_the_demo_moves_the_robot_by_speech(robot):
    command = [*BIDDABLE, "demo", "--robot", robot, "sim_speed:=4"]
    demo = subprocess.run(command, capture_output=True, text=True, env=os.environ)
    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert demo.stdout.count("result  done") == 3
