"""The Pollen Microduck."""

import socket
from pathlib import Path

from biddable.robots.driver import Driver
from biddable.robots.duck.camera import CAMERA
from biddable.robots.duck.catalogue import CATALOGUE
from biddable.robots.duck.settings import DuckLinkSettings, DuckSimulatorSettings
from biddable.robots.robot import Robot


def _open_driver(settings: DuckLinkSettings) -> Driver:
    from biddable.robots.duck.driver import DuckDriver

    return DuckDriver(settings)


def _loopback(folder: Path, _domain: int) -> dict[str, object]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {
        "duck_host": "",
        "duck_socket": str(folder / "duck.sock"),
        "duck_depth_socket": "auto",
        "sim_frame_port": port,
        "camera_url": f"http://127.0.0.1:{port}/frame",
    }


ROBOT = Robot(
    catalogue=CATALOGUE,
    bridge_node="duck_rpc_bridge_node",
    link_settings=DuckLinkSettings,
    open_driver=_open_driver,
    simulator="biddable.sim.duck",
    simulator_settings=DuckSimulatorSettings,
    loopback=_loopback,
    endpoint=DuckLinkSettings.endpoint,
    camera=CAMERA,
)
