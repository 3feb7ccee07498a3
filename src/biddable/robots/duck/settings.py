"""How to reach a duck, and what its simulator takes."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from biddable.robots.duck.catalogue import GAIT
from biddable.robots.robot import SimulatorSettings
from biddable.settings import Settings

CONTROL_SOCKET = "/run/robotd.sock"
DEPTH_SOCKET = "/run/tofd/tof.sock"


class DuckLinkSettings(Settings):
    duck_host: str = Field(
        "",
        pattern=r"^$|^(\w[\w.-]*@)?\w[\w.:%-]*$",
        description="user@host of a duck to reach over SSH. Empty: its sockets are local.",
    )
    duck_socket: str = Field(
        CONTROL_SOCKET, min_length=1, description="robotd's socket, on duck_host if that is set."
    )
    duck_depth_socket: str = Field(
        "auto", description="tofd's socket. auto: the one that goes with duck_socket. none: unused."
    )
    duck_walk_floor: float = Field(
        GAIT.floor.x, gt=0, le=2, description="Least command, in m/s, at which this duck walks."
    )
    duck_strafe_floor: float = Field(
        GAIT.floor.y, gt=0, le=2, description="The same sideways. Over 0.3: it cannot strafe."
    )
    duck_turn_floor: float = Field(
        GAIT.floor.yaw,
        gt=0,
        le=5,
        description="The same for turning on the spot, in rad/s. Over 1: an arc is offered.",
    )

    def located(self, path: str) -> str:
        """A local path is resolved, so that two names for one socket are one duck."""
        return path if self.duck_host or not path else str(Path(path).expanduser().resolve())

    def endpoint(self) -> str:
        machine, path = self.duck_host.rpartition("@")[2], self.located(self.duck_socket)
        return f"{machine}:{path}" if machine else path


class DuckSimulatorSettings(SimulatorSettings):
    duck_socket: str = Field(min_length=1, description="Where to serve robotd's socket.")
    duck_depth_socket: str = Field("auto", description="Where to serve tofd's socket.")
    sim_frame_port: int = Field(
        0, ge=0, le=65535, description="Loopback port for the camera's /frame. 0: no camera."
    )
    sim_boot: Literal["standing", "limp", "initialised"] = Field(
        "standing", description="How the duck starts. A real one boots limp."
    )
    sim_api_version: int = Field(47, ge=1, le=1000, description="The API version that it reports.")
    sim_depth_sensor: bool = Field(True, description="Whether it has a depth sensor.")
    sim_idle_glances: bool = Field(False, description="Glance around when idle, like a real duck.")
    sim_turns_on_the_spot: bool = Field(True, description="False: it turns only while it walks.")


def depth_socket(control: str, setting: str) -> str:
    """The depth socket's path, or an empty string for none."""
    if setting != "auto":
        return "" if setting == "none" else setting
    if control == CONTROL_SOCKET:
        return DEPTH_SOCKET
    # Pollen's duck-sim pairs duck-a.sock with duck-a-tof.sock.
    return control.removesuffix(".sock") + "-tof.sock"
