"""The brain on one host and a simulated Go2 behind another, with their clocks a day apart."""

import json
import shlex
import sys
import time
from dataclasses import dataclass

import pytest
from support.graph import QUIET
from support.hosts import BIDDABLE, Network, Process, two_hosts
from support.waiting import wait_for

from biddable.actions.plan import MAX_TRANSIT
from biddable.nodes.network import DEFAULT_DOMAINS
from biddable.sim.control import SimulatorControl

SETTINGS = {**QUIET, "network_interface": "lo", "robot_domain": 1}
UP = [*BIDDABLE, "up", "hardware", *(f"{name}:={value}" for name, value in SETTINGS.items())]
DOMAIN = str(DEFAULT_DOMAINS["hardware"])
# With stock ROS settings, which multicast, and with the other host named for good measure.
LIST_NODES = """
import rclpy, time
rclpy.init()
node = rclpy.create_node("stranger")
time.sleep(2)
print(*node.get_node_names())
"""
CYCLONE_PARTICIPANTS = """
import os, sys, time
from cyclonedds.builtin import BuiltinDataReader, BuiltinTopicDcpsParticipant
from cyclonedds.domain import DomainParticipant
from biddable.nodes.network import transport_environment
from biddable.nodes.peers import find_peers
os.environ.update(transport_environment(42, find_peers(sys.argv[1:]) if sys.argv[1:] else []))
participant = DomainParticipant(42)
reader = BuiltinDataReader(participant, BuiltinTopicDcpsParticipant)
while True:
    print("sees", len(reader.read(9)), flush=True)
    time.sleep(0.1)
"""


@dataclass
class Site:
    network: Network
    simulator: SimulatorControl
    robot_half: Process
    server_half: Process

    def console(self, host):
        console = host.start(*BIDDABLE, "chat")
        console.type("what time is it")
        console.wait_to_say("robot  ")
        return console

    def moving(self):
        return self.simulator.truth()["moving"]


def start_go2(network, folder):
    door = folder / "door"
    words = ["robot_domain:=1", "sim_speed:=20", f"sim_control:={door}"]
    network.robot.start(sys.executable, "-m", "biddable.sim.go2", *words)
    wait_for(door.exists, "the simulator", 120)
    return SimulatorControl(door)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with two_hosts(folder) as network:
        peers = f"peers:={network.robot.address},{network.server.address}"
        server_half = network.server.start(*UP, peers, "host_role:=server")
        simulator = start_go2(network, folder)
        robot_half = network.robot.start(*UP, peers, "host_role:=robot")
        robot_half.wait_to_say("ready: the robot's half")
        server_half.wait_to_say("ready: the server's half")
        yield Site(network, simulator, robot_half, server_half)


def test_closed_by_default_a_second_host_sees_no_node(tmp_path):
    with two_hosts(tmp_path) as network:
        start_go2(network, tmp_path)
        network.robot.start(*UP).wait_to_say("ready:")
        network.robot.start(sys.executable, "-c", CYCLONE_PARTICIPANTS).wait_to_say("sees 1")
        assert network.robot.packets_sent() == 0
        stock = {
            "ROS_DOMAIN_ID": DOMAIN,
            "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
            "ROS_STATIC_PEERS": network.robot.address,
        }
        seen = network.server.run(sys.executable, "-c", LIST_NODES, **stock)
        assert seen.stdout.split() == ["stranger"], seen.stderr
        assert network.server.packets_sent() > 0


def test_cyclone_finds_its_peer_and_its_neighbour(tmp_path):
    with two_hosts(tmp_path) as network:
        command = [sys.executable, "-c", CYCLONE_PARTICIPANTS]
        far = network.server.start(*command, network.robot.address)
        near = [network.robot.start(*command, network.server.address) for _ in range(2)]
        assert all(each.wait_to_say("sees 3") for each in (far, *near))


def test_the_hosts_clocks_are_apart(site):
    code = "import time; print(time.monotonic())"
    monotonic = float(site.network.server.run(sys.executable, "-c", code).stdout)
    assert monotonic - time.monotonic() > 86_400


def test_commands_and_ros_tools_on_either_host_find_the_whole_graph(site):
    for host, text, posture in (
        (site.network.server, "sit", "sitting"),
        (site.network.robot, "stand up", "standing"),
    ):
        done = host.run(*BIDDABLE, "do", "--json", text)
        assert json.loads(done.stdout or "{}").get("outcome") == "done", done
        assert site.simulator.truth()["posture"] == posture
    exports = site.server_half.said("export ")[0].partition("export ")[2]
    variables = dict(word.split("=", 1) for word in shlex.split(exports))
    listing = site.network.server.start(
        sys.executable,
        "-uc",
        LIST_NODES.replace("time.sleep(2)\n", "while not time.sleep(0.1): "),
        **variables,
    )
    names = wait_for(
        lambda: [n for n in listing.said("go2_bridge_node") if "brain_node" in n], "both halves"
    )
    listing.close()
    assert names[0].split().count("brain_node") == 1
    assert site.robot_half.said("open to the network")


def test_commands_work_through_short_dropouts(site):
    console, start = site.console(site.network.server), site.simulator.truth()["x"]

    def drop_out(line=None):
        with site.network.cut():
            if line:
                console.type(line)
            time.sleep(0.2)
        time.sleep(0.4)

    drop_out("walk forward 0.6 meters")
    console.wait_to_say("verdict  ask")
    drop_out("yes")
    wait_for(lambda: console.said("result") or drop_out(), "the end of the walk")
    console.close()
    assert "done: walk" in console.said("result")[0]
    assert site.simulator.truth()["x"] - start == pytest.approx(0.6, abs=0.15)


def test_silence_stops_the_robot_when_the_link_is_cut_and_nothing_replays(site):
    network = site.network
    walker, far, near = map(site.console, (network.server, network.server, network.robot))
    start = site.simulator.truth()["x"]
    walker.type("walk backward 3 meters and then sit")
    walker.wait_to_say("verdict  ask")
    walker.type("yes")
    wait_for(site.moving, "the walk")
    with network.cut():
        far.type("stretch")
        near.type("say hello")
        # The robot's half lives on without the server, and knows why it halted.
        near.wait_to_say("the input that asked for it has gone silent")
        wait_for(lambda: not site.moving(), "the halt")
        halted = time.monotonic()
        time.sleep(MAX_TRANSIT)
    far.wait_to_say("[expired]")
    far.wait_to_say("heard  say hello")
    # Whatever was held up has gone through before this is answered.
    assert network.server.run(*BIDDABLE, "do", "what time is it").returncode == 0
    assert site.simulator.wire(halted, "motion") == []
    truth = site.simulator.truth()
    assert (truth["posture"], truth["moving"]) == ("standing", False)
    assert start - truth["x"] < 2.5
    assert network.server.run(*BIDDABLE, "do", "sit").returncode == 0


def test_stop_always_works_from_the_server_and_on_a_robot_that_has_lost_its_address(site):
    robot, server = site.network.robot, site.network.server
    assert server.run(*BIDDABLE, "stop").returncode == 0
    robot.configure("ip address flush dev cable")
    try:
        began = time.monotonic()
        assert robot.run(*BIDDABLE, "stop").returncode == 0
        assert site.simulator.wire(began, "stop")
    finally:
        robot.configure(f"ip address add {robot.address}/24 dev cable")
