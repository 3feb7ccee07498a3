"""A robot is a catalogue, a driver and a simulator."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from biddable.actions.catalogue import Catalogue
from biddable.camera.source import BuiltInCamera
from biddable.robots.driver import Driver
from biddable.settings import Settings


class SimulatorSettings(Settings):
    """What every simulator takes."""

    sim_control: str = Field("", description="Unix socket for inspecting it and injecting faults.")
    sim_battery: float = Field(90.0, ge=0, le=100, description="Battery at start, in percent.")
    sim_speed: float = Field(
        1.0, ge=1, le=20, description="Speed-up of tricks and changes of posture."
    )
    sim_seed: int = Field(0, ge=0, le=2**31, description="Seed for the layout of the world.")
    physics: bool = Field(False, description="Simulate with MuJoCo and a learned walking policy.")
    physics_files: str = Field(
        "", description="Folder with the robot's model and policy. Empty: download them once."
    )


@dataclass(frozen=True)
class Robot:
    """Cheap to import: SDKs load only when a driver is opened."""

    catalogue: Catalogue
    bridge_node: str
    link_settings: type[Settings]
    # Takes an instance of `link_settings`. Raises BiddableError when the robot does not answer.
    open_driver: Callable[[Any], Driver]
    # A module to run with `python -m`, which takes its settings as name:=value words.
    simulator: str
    simulator_settings: type[SimulatorSettings]
    # Given a private folder and a private DDS domain, the settings that join a bridge and a
    # camera to a simulator there. Each process is given the ones that it declares.
    loopback: Callable[[Path, int], dict[str, object]]
    # Names the robot that `link_settings` lead to, so that a second bridge to it is refused.
    endpoint: Callable[[Any], str] = repr
    camera: BuiltInCamera | None = None
    # For a plug-in: the module to run as its bridge, since that is not one of ours.
    bridge_module: str = ""
