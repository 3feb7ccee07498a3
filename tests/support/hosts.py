"""Two machines as network namespaces, joined by one cable and to nothing else."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import pytest
from support.waiting import wait_for

BIDDABLE = [sys.executable, "-m", "biddable.cli"]
DDS_VARIABLES = ("ROS_DOMAIN_ID", "FASTRTPS_DEFAULT_PROFILES_FILE", "CYCLONEDDS_URI")


class Process:
    """Collects what a program prints."""

    def __init__(self, command, environment):
        self.lines = []
        self.popen = subprocess.Popen(
            ["setpriv", "--pdeathsig", "TERM", *map(str, command)],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            print(line, end="", file=sys.stderr)
            self.lines.append(line.rstrip())

    def said(self, words):
        return [line for line in self.lines if words in line]

    def wait_to_say(self, words):
        wait_for(lambda: self.said(words) or not self._reader.is_alive(), repr(words), 60)
        assert self.said(words), self.lines
        return self.said(words)[-1]

    def type(self, line):
        print(line, file=self.popen.stdin, flush=True)

    def close(self):
        self.popen.terminate()
        with self.popen:
            self._reader.join()


class Host:
    def __init__(self, stack, folder, address, clock=0):
        """`clock` is how many seconds its monotonic clock is ahead."""
        self.address, self._stack = address, stack
        folder.mkdir()
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in DDS_VARIABLES},
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_DATA_HOME": str(folder / "data"),
        }
        hold = ["sh", "-c", "echo made; exec cat"]
        self._holder = Process(["unshare", "--net", *hold], self.environment)
        stack.callback(self._holder.close)
        self._holder.wait_to_say("made")
        self.pid = self._holder.popen.pid
        self._enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self._clock = ["unshare", "--time", f"--monotonic={clock}"] if clock else []
        self.configure("ip link set lo up")

    def configure(self, line):
        subprocess.run([*self._enter, *line.split()], check=True)

    def start(self, *command, **variables):
        process = Process([*self._enter, *self._clock, *command], self.environment | variables)
        self._stack.callback(process.close)
        return process

    def run(self, *command, **variables):
        return subprocess.run(
            [*self._enter, *self._clock, *map(str, command)],
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def packets_sent(self):
        listing = self.run("ip", "-json", "-statistics", "link", "show", "cable").stdout
        return json.loads(listing)[0]["stats64"]["tx"]["packets"]


class Network:
    def __init__(self, stack, folder):
        self.robot = Host(stack, folder / "robot", "198.18.0.1")
        self.server = Host(stack, folder / "server", "198.18.0.2", clock=100_000)
        self._hosts = (self.robot, self.server)
        self.robot.configure(f"ip link add cable type veth peer name cable netns {self.server.pid}")
        for host in self._hosts:
            # Without an IPv6 address, an idle cable carries nothing at all.
            host.configure("ip link set cable addrgenmode none")
            host.configure(f"ip address add {host.address}/24 dev cable")
            host.configure("ip link set cable up")

    @contextmanager
    def cut(self):
        """Both ends stay up and lose every packet, as Wi-Fi does."""
        for host in self._hosts:
            host.configure("tc qdisc add dev cable root pfifo limit 0")
        try:
            yield
        finally:
            for host in self._hosts:
                host.configure("tc qdisc del dev cable root")


@contextmanager
def two_hosts(folder):
    if not (shutil.which("ip") and shutil.which("tc")):
        pytest.skip("needs: apt install iproute2")
    trial = subprocess.run(["unshare", "--net", "--time", "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"cannot make namespaces: {trial.stderr.strip()}")
    with ExitStack() as stack:
        yield Network(stack, folder)
