"""Settings of the link to a Go2, and of its simulator."""

from typing import Literal

from pydantic import Field

from biddable.robots.robot import SimulatorSettings
from biddable.settings import Settings

LOOPBACK = "lo"
_DOMAIN = "The DDS domain of the Go2 itself. It must differ from the ROS domain."


class Go2Link(Settings):
    """Where the robot is. The bridge and the camera both need this."""

    network_interface: str = Field(
        "", description="The interface wired to the Go2, such as eth0. Required for a real Go2."
    )
    robot_domain: int = Field(0, ge=0, le=232, description=_DOMAIN)

    @property
    def endpoint(self) -> str:
        return f"go2-{self.network_interface}-{self.robot_domain}"


class Go2Settings(Go2Link):
    obstacle_avoidance: bool = Field(
        False,
        description="Walk through the Go2's obstacle avoidance. "
        "A crash while it is held can disable the remote until the bridge restarts.",
    )


class Go2SimulatorSettings(SimulatorSettings):
    # Not 0, so that by default it shares no ports with a real robot's bridge on this machine.
    robot_domain: int = Field(1, ge=0, le=232, description=_DOMAIN)
    sim_firmware: Literal["mcf", "legacy"] = Field(
        "mcf", description="Firmware generation: mcf (1.1.6 and later) or legacy."
    )
    sim_posture: Literal["standing", "locked", "sitting", "lying", "limp", "fallen"] = Field(
        "standing", description="How the simulated Go2 starts."
    )
