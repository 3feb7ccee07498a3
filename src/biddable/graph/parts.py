"""The processes of a graph, and the settings that each takes."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from pydantic import Field
from pydantic.fields import FieldInfo

from biddable.audit.log import AuditSettings
from biddable.robots.registry import ROBOTS, load_robot
from biddable.robots.robot import Robot
from biddable.safety.limits import Limits
from biddable.settings import CommonSettings, Settings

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

    def optional(name, module, cls, switch=""):  # type: ignore  # TEMP
        try:
            import importlib.util

            if not importlib.util.find_spec(f"biddable.nodes.{name}"):
                return []
            return [node(name, getattr(import_module(module), cls), switch=switch)]
        except ImportError:
            return []

    nodes = [
        node(robot.bridge_node, robot.link_settings),
        node("safety_compiler_node", Limits, AuditSettings),
        *optional("brain_node", "biddable.brain.settings", "BrainSettings"),
        *optional("asr_node", "biddable.speech.settings", "HearingSettings", "asr"),
        *optional("tts_node", "biddable.speech.voice_settings", "VoiceSettings", "tts"),
        *optional("camera_node", "biddable.camera.settings", "CameraSettings", "camera"),
    ]
    if mode == "hardware":
        return nodes
    return [*nodes, Part("simulator", robot.simulator, (robot.simulator_settings,), is_node=False)]


def fields_of(*models: type[Settings]) -> dict[str, FieldInfo]:
    return {name: field for model in models for name, field in model.model_fields.items()}


def all_fields(mode: Mode) -> dict[str, FieldInfo]:
    """Every setting of a graph in this mode, for any robot."""
    every_part = [part for name in ROBOTS for part in parts(mode, load_robot(name))]
    return fields_of(GraphSettings, *(model for part in every_part for model in part.settings))
