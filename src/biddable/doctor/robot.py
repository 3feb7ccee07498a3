"""The robot and its camera, reached directly. With no real one, a simulator is started."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module, util
from pathlib import Path

from biddable.camera.settings import CameraSettings
from biddable.camera.source import Source
from biddable.doctor.finding import REINSTALL, Finding, fail, ok, warn
from biddable.errors import BiddableError
from biddable.graph.description import Choices, describe

CAMERA_FIX = "check its cable, or set camera_device, camera_url or camera_topic, or camera:=none"


def check_robot(choices: Choices, *, camera: bool) -> Iterator[Finding]:
    if choices.mode == "hardware":
        yield from _examine(choices, camera=camera)
        return
    try:
        graph = describe("sim", choices.arguments, private=True)
    except BiddableError as error:
        yield fail("simulator", error, "correct that setting")
        return
    simulator = next(process for process in graph.processes if process.name == "simulator")
    door = graph.folder / "doctor.sock"
    command = [sys.executable, "-m", simulator.module, *simulator.arguments, f"sim_control:={door}"]
    with closing(graph), subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            if problem := _wait_for(door, process):
                yield fail("simulator", problem, f"correct that setting, or {REINSTALL}")
            else:
                yield from _examine(Choices("sim", graph.settings), camera=camera)
        finally:
            process.kill()


def _wait_for(door: Path, process: "subprocess.Popen[str]") -> str:
    while not door.exists():
        if process.poll() is not None:
            return process.communicate()[1].strip().rpartition("\n")[2] or "it ended at once"
        time.sleep(0.02)
    return ""


def _examine(choices: Choices, *, camera: bool) -> Iterator[Finding]:
    module, linked = f"{__package__}.{choices.name}", False
    if util.find_spec(module):
        for finding in import_module(module).examine(choices):
            linked |= finding[:2] == ("ok", "link")
            yield finding
    else:
        # Opening its driver would halt it.
        cause = f"a {choices.name} can be checked only through its graph"
        yield warn("link", cause, "run `biddable up`, then this again")
    if camera and choices.starts("camera_node"):
        yield from _check_camera(choices, linked=linked)


def _check_camera(choices: Choices, *, linked: bool) -> Iterator[Finding]:
    from biddable.camera.url import UrlSource

    settings, own = choices.settings(CameraSettings), choices.robot.camera
    source: Source
    if settings.camera_topic:
        cause = f"{settings.camera_topic} can be checked only through a graph"
        yield warn("camera", cause, "run `biddable up`, then this again")
        return
    if settings.camera_device:
        from biddable.camera.device import DeviceSource

        source = DeviceSource(settings.camera_device)
    elif settings.camera_url:
        source = UrlSource(settings.camera_url)
    elif own and linked:
        source = own.source(choices.settings(choices.robot.link_settings))
    else:
        return
    try:
        frame = source.capture()
    except BiddableError as error:
        yield fail("camera", f"{source.name}: {error}", CAMERA_FIX)
    else:
        yield ok("camera", f"{source.name}, {frame.width}x{frame.height}")
