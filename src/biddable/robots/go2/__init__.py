"""The Unitree Go2."""

from pathlib import Path

from biddable.robots.driver import Driver
from biddable.robots.go2.camera import CAMERA
from biddable.robots.go2.catalogue import CATALOGUE
from biddable.robots.go2.install import check_before_joining
from biddable.robots.go2.settings import LOOPBACK, Go2Settings, Go2SimulatorSettings
from biddable.robots.robot import Robot


def _open_driver(settings: Go2Settings) -> Driver:
    check_before_joining(settings)
    from biddable.robots.go2.driver import Go2Driver

    return Go2Driver(settings)


def _loopback(_folder: Path, domain: int) -> dict[str, object]:
    return {"network_interface": LOOPBACK, "robot_domain": domain}


ROBOT = Robot(
    catalogue=CATALOGUE,
    bridge_node="go2_bridge_node",
    link_settings=Go2Settings,
    open_driver=_open_driver,
    simulator="biddable.sim.go2",
    simulator_settings=Go2SimulatorSettings,
    loopback=_loopback,
    camera=CAMERA,
    endpoint=lambda link: link.endpoint,
)
