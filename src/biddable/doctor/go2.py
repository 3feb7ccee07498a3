"""A Go2's DDS library, interface, link and firmware."""

import socket
import time
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module, metadata
from ipaddress import ip_address, ip_network

import psutil

from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.doctor.state import judge_state
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.robots.go2 import install
from biddable.robots.go2.posture import MCF
from biddable.robots.go2.settings import LOOPBACK, Go2Settings

SUBNET = ip_network("192.168.123.0/24")
LINK_SECONDS = 5.0
# A posture counts only once several samples agree.
SETTLE_SECONDS = 2.0


def examine(choices: Choices) -> Iterator[Finding]:
    """Each part needs the one before, so it ends at the first failure."""
    settings = choices.settings(Go2Settings)
    yield (library := check_library())
    if library.level == "ok":
        yield (interface := check_interface(settings))
        if interface.level == "ok":
            yield from _check_link(settings, choices)


def check_library() -> Finding:
    try:
        install.check_packages()
        import_module("cyclonedds.domain")
        install.check_loaded_library()
    except Exception as error:  # The binding has an error class of its own for a missing library.
        fix = "run scripts/setup with CYCLONEDDS_HOME set to a build of CycloneDDS 0.10"
        return fail("CycloneDDS", error, fix)
    return ok("CycloneDDS", f"{metadata.version('cyclonedds')}, with Unitree's SDK")


def interfaces_to_a_go2() -> list[str]:
    return [
        name
        for name, addresses in psutil.net_if_addrs().items()
        if any(a.family == socket.AF_INET and ip_address(a.address) in SUBNET for a in addresses)
    ]


def check_interface(settings: Go2Settings) -> Finding:
    name, suitable = settings.network_interface, interfaces_to_a_go2()
    other = f"set network_interface:={suitable[0]}" if suitable and name not in suitable else ""
    try:
        install.check_before_joining(settings)
    except BiddableError as error:
        return fail("interface", error, other or "correct that setting, or run `biddable setup`")
    if name == LOOPBACK:
        return ok("interface", f"{name}, which leads only to a simulator")
    if not psutil.net_if_stats()[name].isup:
        fix = f"plug the cable in, switch the robot on, and run: sudo ip link set {name} up"
        return fail("interface", f"{name} is down", other or fix)
    if name not in suitable:
        fix = f"sudo ip address add 192.168.123.222/24 dev {name}"
        return fail("interface", f"{name} has no address in {SUBNET}", other or fix)
    return ok("interface", f"{name} is up, in {SUBNET}")


def _check_link(settings: Go2Settings, choices: Choices) -> Iterator[Finding]:
    from biddable.robots.go2.link import Link

    try:
        with closing(Link(settings)) as link:
            link.wait_for_robot(LINK_SECONDS)
            monitor, deadline = link.monitor, time.monotonic() + SETTLE_SECONDS
            while monitor.state().posture == "busy" and time.monotonic() < deadline:
                time.sleep(0.02)
            state, controller, activity = monitor.state(), monitor.controller, monitor.activity
    except BiddableError as error:
        yield fail("link", error, "see to that, and give a Go2 a minute to start")
        return
    yield ok("link", f"a Go2 reports its state on {settings.network_interface}")
    if activity is None:
        cause = state.detail or "its state numbers mean nothing that we know"
        yield fail("firmware", cause, "restart the robot. After a firmware update, update Biddable")
        return
    if controller is None:
        yield warn("firmware", "the motion switcher does not answer", "restart the robot")
    else:
        era = "1.1.6 or later" if controller == MCF else "before 1.1.6"
        yield ok("firmware", f"{era}, with the controller {controller!r}")
    yield from judge_state(state, choices)
