"""The processes of a graph, and the settings that each takes."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field
from pydantic.fields import FieldInfo

from biddable.audit.log import AuditSettings
from biddable.brain.settings import BrainSettings
from biddable.camera.settings import CameraSettings
from biddable.robots.registry import robots_with
from biddable.robots.robot import Robot
from biddable.safety.limits import Limits
from biddable.settings import CommonSettings, Settings
from biddable.speech.settings import HearingSettings
from biddable.speech.voice_settings import VoiceSettings
from biddable.web.settings import WebSettings

Mode = Literal["sim", "hardware"]
MODES: tuple[Mode, ...] = ("sim", "hardware")


class GraphSettings(Settings):
    namespace: str = Field(
        "",
        pattern=r"^/?([A-Za-z][A-Za-z0-9_]*/?)*$",
        max_length=60,
        description="ROS namespace of this robot's nodes.",
    )
    params_file: str = Field("", description="A ROS parameter file. Arguments override it.")
    asr: bool = Field(True, description="Start asr_node, which hears speech.")
    tts: bool = Field(True, description="Start tts_node, which speaks replies.")
    web: bool = Field(True, description="Start web_node, which serves the cockpit.")
    record: bool = Field(False, description="Record a bag, without sound, in the data folder.")
    peers: list[str] = Field(
        [],
        max_length=8,
        description="Opens a hardware graph to the network, and names its other machines.",
    )
    host_role: Literal["all", "robot", "server"] = Field(
        "all",
        description="This machine's share. robot: the compiler, bridge and camera. "
        "server: the brain, speech and the page.",
    )
    speech_host: Literal["server", "robot"] = Field(
        "server", description="With host_role, which machine has the microphone and the speaker."
    )


@dataclass(frozen=True)
class Part:
    name: str
    module: str
    settings: tuple[type[Settings], ...]
    is_node: bool = True
    # The setting that leaves it out, when false or none.
    switch: str = ""


def parts(mode: Mode, robot: Robot) -> list[Part]:
    """In the order that they are shut down: the robot is stopped first."""

    def node(name: str, *settings: type[Settings], switch: str = "") -> Part:
        return Part(name, f"biddable.nodes.{name}", (CommonSettings, *settings), switch=switch)

    bridge = node(robot.bridge_node, robot.link_settings)
    nodes = [
        replace(bridge, module=robot.bridge_module or bridge.module),
        node("safety_compiler_node", Limits, AuditSettings),
        node("brain_node", BrainSettings),
        node("asr_node", HearingSettings, switch="asr"),
        node("tts_node", VoiceSettings, switch="tts"),
        node("camera_node", CameraSettings, robot.link_settings, switch="camera"),
        node("web_node", WebSettings, switch="web"),
        node("recorder_node", switch="record"),
    ]
    if mode == "hardware":
        return nodes
    return [*nodes, Part("simulator", robot.simulator, (robot.simulator_settings,), is_node=False)]


def fields_of(*models: type[Settings]) -> dict[str, FieldInfo]:
    return {name: field for model in models for name, field in model.model_fields.items()}


def all_fields(mode: Mode, robot: object = "go2") -> dict[str, FieldInfo]:
    """Every setting of a graph in this mode, for any shipped robot and for `robot`."""
    every_part = [part for each in robots_with(robot) for part in parts(mode, each)]
    return fields_of(GraphSettings, *(model for part in every_part for model in part.settings))
