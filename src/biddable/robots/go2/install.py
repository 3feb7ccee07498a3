"""Checks what must hold before this process joins a Go2's network. Imports no DDS."""

import os
import re
import socket
from importlib import metadata, util
from pathlib import Path

from biddable.errors import BiddableError
from biddable.robots.go2.settings import Go2Link

_SERIES = "0.10."


def _refuse_version(part: str, version: str) -> None:
    if not version.startswith(_SERIES):
        raise BiddableError(
            f"{part} is version {version}, but a Go2 needs CycloneDDS 0.10.x, and a newer one "
            "can crash the robot's services: install cyclonedds==0.10.2"
        )


def check_packages() -> None:
    try:
        _refuse_version("the cyclonedds package", metadata.version("cyclonedds"))
    except metadata.PackageNotFoundError:
        raise BiddableError("CycloneDDS is not installed: install cyclonedds==0.10.2") from None
    if util.find_spec("unitree_sdk2py") is None:
        raise BiddableError("Unitree's Python SDK (unitree_sdk2py) is not installed")


def check_loaded_library() -> None:
    """The Python package takes whichever C library it finds first."""
    maps = Path("/proc/self/maps").read_text(errors="replace")
    for path, version in set(re.findall(r"(/\S*libddsc[^/\s]*\.so\.(\d+\.\d+\.\d+))", maps)):
        # The 0.10.2 wheel's own copy is a snapshot from that release's time, but numbered 0.11.
        if Path(path).parent.name != "cyclonedds.libs":
            _refuse_version(path, version)


def check_before_joining(link: Go2Link) -> None:
    check_packages()
    interfaces = sorted(name for _, name in socket.if_nameindex())
    if link.network_interface not in interfaces:
        problem = (
            f"there is no network interface {link.network_interface!r}"
            if link.network_interface
            else "network_interface is required: name the one that is wired to the Go2"
        )
        raise BiddableError(f"{problem}. This machine has {', '.join(interfaces)}")
    if os.environ.get("ROS_DOMAIN_ID", "").strip() == str(link.robot_domain):
        raise BiddableError(
            f"the ROS graph and the Go2 would share DDS domain {link.robot_domain}: "
            "set ROS_DOMAIN_ID to another number"
        )
