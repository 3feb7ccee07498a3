"""Finds a robot by name."""

from importlib import import_module

from biddable.errors import BiddableError
from biddable.robots.robot import Robot

ROBOTS = ("go2", "duck")


def load_robot(name: str) -> Robot:
    if name not in ROBOTS:
        raise BiddableError(f"unknown robot {name!r}: choose from {', '.join(ROBOTS)}")
    robot: Robot = import_module(f"biddable.robots.{name}").ROBOT
    return robot
