"""Finds a robot by name, among the shipped ones and then among installed plug-ins."""

from importlib import import_module

from biddable.errors import BiddableError
from biddable.robots.robot import Robot

ROBOTS = ("go2", "duck")


def load_robot(name: str) -> Robot:
    if name in ROBOTS:
        shipped: Robot = import_module(f"biddable.robots.{name}").ROBOT
        return shipped
    # Reading the installed packages takes time that the shipped robots need not pay.
    from biddable.plugins import load_plugin, offered

    if name not in offered("robots"):
        names = ", ".join([*ROBOTS, *offered("robots")])
        raise BiddableError(f"unknown robot {name!r}: choose from {names}")
    robot = load_plugin("robots", name)
    if not isinstance(robot, Robot) or robot.catalogue.robot != name:
        raise BiddableError(f"the plug-in {name!r} is not a Robot with a catalogue of that name")
    return robot


def robots_with(name: object) -> list[Robot]:
    """The shipped robots, and the one that the `robot` setting names."""
    return [load_robot(each) for each in dict.fromkeys([*ROBOTS, str(name).strip().lower()])]
