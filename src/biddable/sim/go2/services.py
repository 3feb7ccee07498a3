"""What each of the Go2's services does with a request."""

import json
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from biddable.actions.state import Velocity
from biddable.robots.go2 import api, codes
from biddable.sim.go2.controller import POSTURE_CALLS
from biddable.sim.go2.robot import SimulatedGo2
from biddable.sim.go2.shapes import TRICKS

# Written out, not taken from the driver's table, so that a wrong id there shows in tests.
_NAMES = {
    api.SPORT: {
        1001: "Damp",
        1002: "BalanceStand",
        1003: "StopMove",
        1004: "StandUp",
        1005: "StandDown",
        1006: "RecoveryStand",
        1007: "Euler",
        1008: "Move",
        1009: "Sit",
        1010: "RiseSit",
        1015: "SpeedLevel",
        1016: "Hello",
        1017: "Stretch",
        1020: "Content",
        1022: "Dance1",
        1023: "Dance2",
        1028: "Pose",
        1029: "Scrape",
        1030: "FrontFlip",
        1031: "FrontJump",
        1032: "FrontPounce",
        1033: "WiggleHips",
        1036: "Heart",
    },
    api.AVOID: {
        1001: "AvoidSwitchSet",
        1002: "AvoidSwitchGet",
        1003: "AvoidMove",
        1004: "UseRemoteCommandFromApi",
    },
    api.SWITCHER: {1001: "CheckMode"},
    api.VUI: {1007: "SetColor"},
    api.VIDEO: {1001: "GetImageSample"},
}
SERVICES = tuple(_NAMES)
_VERSION = "GetServerApiVersion"
_COLOURS = ("white", "red", "yellow", "blue", "green", "cyan", "purple")


class Call(NamedTuple):
    service: str
    name: str
    args: Any

    @property
    def kind(self) -> str:
        """For the wire log. An unknown sport call counts as motion."""
        args = self.args if isinstance(self.args, dict) else {}
        still = not any(args.get(axis) for axis in ("x", "y", "z", "yaw"))
        if self.name == "StopMove" or (self.name in ("Move", "AvoidMove") and still):
            return "stop"
        if self.name == "AvoidMove":
            return "motion"
        releases = (self.name == "Euler" and still) or (
            self.name == "Pose" and not args.get("data")
        )
        moves = self.service == api.SPORT and self.name != _VERSION and not releases
        return "motion" if moves else "other"


def read_call(service: str, api_id: int, parameter: str) -> Call:
    name = _VERSION if api_id == 1 else _NAMES[service].get(api_id, f"{service}/{api_id}")
    try:
        return Call(service, name, json.loads(parameter or "{}"))
    except ValueError:
        return Call(service, name, parameter)


class Services:
    def __init__(self, robot: SimulatedGo2) -> None:
        self._robot = robot
        controller = robot.controller
        # Each returns a code, a reply's data, or None for plain success.
        self._handlers: dict[str, Callable[[Any], int | dict[str, object] | None]] = {
            "StopMove": self._stop_move,
            "Move": lambda args: controller.move(Velocity(*_numbers(args, "x", "y", "z"))),
            "Euler": lambda args: controller.euler(*_numbers(args, "x", "y", "z")),
            "Pose": lambda args: controller.pose(bool(args["data"])),
            "SpeedLevel": self._speed_level,
            "AvoidSwitchSet": self._avoid_switch,
            "AvoidSwitchGet": lambda _: {"enable": robot.avoider.enabled},
            "AvoidMove": self._avoid_move,
            "UseRemoteCommandFromApi": self._avoid_control,
            "CheckMode": self._check_mode,
            "SetColor": self._set_colour,
        }

    def handle(self, call: Call) -> tuple[int, str]:
        """The reply's code and data."""
        if call.name in self._robot.conditions.answer:
            return self._robot.conditions.answer[call.name], ""
        if call.name == _VERSION:
            return 0, "1.0.0.2" if call.service == api.AVOID else "1.0.0.1"
        if call.name in TRICKS or call.name in POSTURE_CALLS:
            return self._robot.controller.perform(call.name), ""
        if call.name not in self._handlers:
            return codes.NOT_IMPLEMENTED, ""
        try:
            result = self._handlers[call.name](call.args)
        except (KeyError, TypeError, ValueError, OverflowError):
            return codes.BAD_PARAMETER, ""
        return (0, json.dumps(result)) if isinstance(result, dict) else (result or 0, "")

    def _stop_move(self, _args: Any) -> None:
        self._robot.controller.stop_move()
        self._robot.controller.speed_level = 0

    def _speed_level(self, args: Any) -> None:
        if args["data"] not in (-1, 0, 1):
            raise ValueError
        self._robot.controller.speed_level = args["data"]

    def _avoid_switch(self, args: Any) -> None:
        self._robot.avoider.enabled = bool(args["enable"])

    def _avoid_control(self, args: Any) -> None:
        self._robot.avoider.held = bool(args["is_remote_commands_from_api"])

    def _avoid_move(self, args: Any) -> None:
        # The modes that walk to a position are not simulated.
        if args["mode"] == 0:
            self._robot.avoider.move(Velocity(*_numbers(args, "x", "y", "yaw")))

    def _check_mode(self, _args: Any) -> dict[str, object]:
        name = self._robot.conditions.controller_name
        if name is None:
            name = "mcf" if self._robot.controller.firmware == "mcf" else "normal"
        return {"form": "0", "name": name}

    def _set_colour(self, args: Any) -> None:
        if args["color"] not in _COLOURS:
            raise ValueError
        (self._robot.light_seconds,) = _numbers(args, "time")
        self._robot.light = args["color"]


def _numbers(args: Any, *names: str) -> list[float]:
    values = [float(args[name]) for name in names]
    if not all(map(math.isfinite, values)):
        raise ValueError
    return values
