"""The launch files, under ROS's own `ros2 launch` and command-line tools."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.util import find_spec

import psutil
import pytest
from support.graph import QUIET
from support.waiting import wait_for

from biddable.graph.parts import all_fields
from biddable.nodes import claims, network
from biddable.robots.registry import load_robot

pytestmark = pytest.mark.skipif(
    not (find_spec("launch_ros") and shutil.which("ros2")),
    reason="launch_ros is absent: it comes with an installed ROS 2, and not with the wheels",
)

BRIDGES = {"go2": "go2_bridge_node", "duck": "duck_rpc_bridge_node"}


class Launch:
    def __init__(self, words, environment, log):
        self.environment = environment
        self._log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                ["ros2", "launch", *map(str, words)],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                # A test run in the background would pass on its ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    @property
    def output(self):
        return self._log.read_text()

    def wait_until_started(self):
        def started():
            assert self.process.poll() is None, self.output
            return re.search(r"ready: .*\[startup-\d+\]: process has finished", self.output, re.S)

        wait_for(started, "the graph to start", 120)

    def run(self, *command):
        finished = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=60
        )
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout

    def do(self, *words):
        return json.loads(self.run(sys.executable, "-m", "biddable.cli", "do", "--json", *words))

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the whole group."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)

    def survivors(self):
        found = []
        for process in psutil.process_iter(["status"]):
            with suppress(ProcessLookupError):
                if os.getsid(process.pid) == self.process.pid:
                    found += [process] * (process.info["status"] != psutil.STATUS_ZOMBIE)
        return found


@pytest.fixture
def environment(tmp_path):
    domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
    with holder:
        yield {
            **os.environ,
            **network.local_environment(domain),
            "XDG_DATA_HOME": str(tmp_path),
            "ROS_LOG_DIR": str(tmp_path),
        }


@pytest.fixture
def launching(environment, tmp_path):
    @contextmanager
    def start(*file, **settings):
        words = [f"{name}:={value}" for name, value in {**QUIET, **settings}.items()]
        launch = Launch([*file, *words], environment, tmp_path / "output.txt")
        try:
            yield launch
        finally:
            for process in launch.survivors():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            launch.process.wait()

    return start


@contextmanager
def simulator(name, folder):
    """Yields the settings that lead to it."""
    robot = load_robot(name)
    domain, holder = claims.claim_domain(network.SIMULATOR_DOMAINS)
    link = robot.loopback(folder, domain)
    own = [f"{k}:={v}" for k, v in link.items() if k in robot.simulator_settings.model_fields]
    command = [sys.executable, "-m", robot.simulator, f"sim_control:={folder}/control", *own]
    with holder, subprocess.Popen(command) as process:
        try:
            wait_for((folder / "control").exists, "the simulator", 60)
            yield {k: v for k, v in link.items() if v and k in all_fields("hardware")}
        finally:
            process.terminate()


def assert_clean_exit(launch):
    assert launch.interrupt() == 0
    assert "Traceback" not in launch.output
    assert "process has died" not in launch.output
    assert not launch.survivors()


@pytest.mark.parametrize("robot", BRIDGES)
def test_the_sim_graph_makes_sense_to_ros_tools(launching, robot):
    with launching("biddable", "sim.launch.py", robot=robot, namespace="rex") as launch:
        launch.wait_until_started()
        assert launch.do("--namespace", "rex", "sit down")["outcome"] == "done"

        nodes = {f"/rex/{name}" for name in (BRIDGES[robot], "safety_compiler_node", "brain_node")}
        wait_for(
            lambda: set(launch.run("ros2", "node", "list", "--no-daemon").split()) == nodes,
            "exactly our nodes",
            60,
        )
        echo = ["--no-daemon", "--once", "/rex/robot_state", "biddable/msg/RobotState"]
        assert "posture: sitting" in launch.run("ros2", "topic", "echo", *echo)
        stopped = launch.run("ros2", "service", "call", "/rex/stop", "std_srvs/srv/Trigger")
        assert "success=True" in stopped
        assert_clean_exit(launch)


@pytest.mark.parametrize("robot", BRIDGES)
def test_the_hardware_graph_drives_a_separate_robot(launching, robot, tmp_path_factory):
    with (
        simulator(robot, tmp_path_factory.mktemp("sim")) as link,
        launching("biddable", "hardware.launch.py", robot=robot, **link) as launch,
    ):
        launch.wait_until_started()
        assert launch.do("sit down")["outcome"] == "done"
        assert_clean_exit(launch)


@pytest.mark.parametrize("mode", ["sim", "hardware"])
def test_every_argument_is_listed_with_its_description(environment, mode):
    command = ["ros2", "launch", "biddable", f"{mode}.launch.py", "--show-args"]
    shown = subprocess.check_output(command, env=environment, text=True)
    for name in all_fields(mode).keys() - {"launch_id"}:
        assert f"'{name}':" in shown
    assert "no description given" not in shown


@pytest.mark.parametrize(
    ("file", "settings", "cause"),
    [
        ("hardware.launch.py", {"network_interface": "absent0"}, "absent0"),
        ("sim.launch.py", {"max_speed": "99"}, "max_speed"),
        ("sim.launch.py", {"max_sped": "0.1"}, "did you mean max_speed"),
    ],
)
def test_a_failed_start_names_its_cause(launching, file, settings, cause):
    with launching("biddable", file, **settings) as launch:
        assert launch.process.wait(120) != 0
        assert cause in launch.output
        assert "ready: " not in launch.output
        assert "Traceback" not in launch.output
        assert not launch.survivors()


def test_a_dead_node_returns_and_a_killed_launcher_leaves_nothing(launching):
    def compilers():
        return {p for p in launch.survivors() if "safety_compiler_node" in " ".join(p.cmdline())}

    with launching("biddable", "sim.launch.py") as launch:
        launch.wait_until_started()
        (first,) = compilers()
        first.kill()
        wait_for(lambda: launch.output.count("process started") == 6, "a new compiler", 60)
        assert compilers() - {first}
        launch.process.kill()
        wait_for(lambda: not launch.survivors(), "every process to end", 60)
