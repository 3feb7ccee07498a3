"""Turns launch arguments into the processes to start, checking everything first."""

import difflib
import json
import re
import shutil
import socket
import tempfile
import uuid
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from biddable import paths
from biddable.brain.settings import BrainSettings
from biddable.errors import BiddableError
from biddable.graph.hosts import NETWORK_SETTINGS, parts_here, peers_of
from biddable.graph.parameter_file import read_parameter_file
from biddable.graph.parts import MODES, GraphSettings, Mode, Part, all_fields, fields_of, parts
from biddable.nodes import claims, network
from biddable.robots.registry import load_robot, robots_with
from biddable.robots.robot import Robot
from biddable.settings import CommonSettings, Model, validate
from biddable.speech.settings import USUAL_NAMES, HearingSettings

# Where a mode's default differs from the node's own.
MODE_DEFAULTS: dict[Mode, dict[str, object]] = {"sim": {"require_wake_word": False}, "hardware": {}}


@dataclass(frozen=True)
class Process:
    name: str
    module: str
    is_node: bool
    arguments: list[str]


@dataclass
class Graph:
    """Holds its claims and a scratch folder until it is closed."""

    mode: Mode
    robot: str
    address: claims.Address
    folder: Path
    environment: dict[str, str]
    settings: dict[str, object] = field(default_factory=dict)
    processes: list[Process] = field(default_factory=list)
    holders: list[socket.socket] = field(default_factory=list)

    def close(self) -> None:
        for holder in self.holders:
            holder.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def announcer(self) -> Process:
        """Prints the line that says the graph can take commands, then exits."""
        return Process(
            "startup", "biddable.nodes.startup", False, [str(self.folder / "graph.json")]
        )


class Choices:
    """What the arguments and their file ask for. It starts and claims nothing."""

    def __init__(self, mode: Mode, arguments: Mapping[str, object]) -> None:
        from_file = file_settings(arguments)
        if mode == "sim":
            from_file = {k: v for k, v in from_file.items() if k not in NETWORK_SETTINGS}
        self.mode, self.arguments, self.given = mode, arguments, from_file | dict(arguments)
        refuse_unknown(arguments, all_fields(mode, self.given.get("robot", "go2")))
        self.switches = self.settings(GraphSettings)
        self.name = str(self.given.get("robot", CommonSettings().robot)).strip().lower()
        self.robot = load_robot(self.name)
        self.parts = parts_here(mode, self.robot, self.switches, self.given)
        domain = network.users_domain() or network.DEFAULT_DOMAINS[mode]
        self.address = claims.Address(domain, "/" + self.switches.namespace.strip("/"))

    def settings(self, model: type[Model]) -> Model:
        return validate(model, _only(MODE_DEFAULTS[self.mode] | self.given, model.model_fields))

    def starts(self, name: str) -> bool:
        return any(part.name == name for part in self.parts)

    def check_every_setting(self) -> None:
        for part in self.parts:
            for model in part.settings if part.is_node else ():
                self.settings(model)


def describe(mode: Mode, arguments: Mapping[str, object], *, private: bool = False) -> Graph:
    """A private graph has a ROS domain and a data folder of its own."""
    choices = Choices(mode, arguments)
    given, name, robot, address = choices.given, choices.name, choices.robot, choices.address
    peers = peers_of(mode, choices.switches)

    holders = []
    if private:
        domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
        address = address._replace(domain=domain)
        holders.append(holder)
    environment = network.local_environment(address.domain, peers)
    environment[network.CHOSEN] = "open" if peers else "local"
    holders.append(_claim_graph(mode, address))
    holders += [claims.post_peer(address, peer) for peer in peers]
    folder = Path(tempfile.mkdtemp(prefix="biddable-"))
    graph = Graph(mode, name, address, folder, environment, holders=holders)
    try:
        data = folder / "data" if private else paths.graph_data_dir(mode, name, address.namespace)
        graph.settings = {"data_dir": str(data), **MODE_DEFAULTS[mode], **given}
        graph.settings |= {"robot": name, "launch_id": uuid.uuid4().hex}
        graph.settings["robot_names"] = _names(choices)
        # The page calls a robot simulated only on this launcher's word.
        graph.settings.pop("web_world", None)
        if mode == "sim":
            _join_to_simulator(graph, robot, arguments)
        graph.processes = [_process(graph, robot, part) for part in choices.parts]
        _write_summary(graph, choices.switches.host_role)
    except BiddableError:
        graph.close()
        raise
    return graph


def refuse_unknown(names: Collection[str], known: Collection[str], where: str = "") -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            hint = f": did you mean {close[0]}?" if close else ""
            raise BiddableError(f"unknown parameter {name!r}{where}{hint}")


def file_settings(arguments: Mapping[str, object]) -> dict[str, object]:
    file = str(arguments.get("params_file", ""))
    if not file:
        return {}
    # One file may serve both modes and both robots.
    robots = robots_with(arguments.get("robot", "go2"))
    nodes = {part.name for robot in robots for part in parts("sim", robot)}
    namespace = "/" + str(arguments.get("namespace", "")).strip("/")
    settings = read_parameter_file(file, namespace, nodes)
    robot = {**settings, **arguments}.get("robot", "go2")
    known = [name for mode in MODES for name in all_fields(mode, robot)]
    refuse_unknown(settings, known, f" in {file}")
    return settings


def _names(choices: Choices) -> list[str]:
    """The robot answers to its wake word when that is typed, too."""
    spellings = choices.settings(HearingSettings).wake_word or USUAL_NAMES.get(choices.name, "")
    return [*choices.settings(BrainSettings).robot_names, *re.findall(r"[^,、，]+", spellings)]


def _claim_graph(mode: Mode, address: claims.Address) -> socket.socket:
    for role, other in claims.roles():
        if role.endswith(" graph") and other.domain == address.domain and role != f"{mode} graph":
            raise BiddableError(
                f"a {role} is running in domain {other.domain}, and a simulated robot may not "
                "share one with a real robot: unset or change ROS_DOMAIN_ID"
            )
    return claims.claim_role(f"{mode} graph", address)


def _join_to_simulator(graph: Graph, robot: Robot, arguments: Mapping[str, object]) -> None:
    free = [domain for domain in network.SIMULATOR_DOMAINS if domain != graph.address.domain]
    domain, holder = claims.claim_domain(free)
    graph.holders.append(holder)
    loopback = robot.loopback(graph.folder, domain)
    # The voice and the camera could reach another kind of robot too.
    for other in robots_with(graph.robot):
        for name in other.loopback(graph.folder, domain):
            graph.settings.pop(name, None)
            if arguments.get(name) and str(arguments[name]) != str(loopback.get(name)):
                raise BiddableError(f"{name} leads to a real robot, so a simulation cannot take it")
    graph.settings = {"sim_control": str(graph.folder / "control.sock")} | graph.settings | loopback
    graph.settings["web_world"] = graph.settings["sim_control"]


def _process(graph: Graph, robot: Robot, part: Part) -> Process:
    values: dict[str, object] = {}
    for model in part.settings:
        checked = validate(model, _only(graph.settings, fields_of(model)))
        values |= checked.model_dump(mode="json", exclude_unset=True)
    if not part.is_node:
        return Process(part.name, part.module, False, [f"{k}:={v}" for k, v in values.items()])
    # ROS cannot type an empty list. JSON is YAML with every string quoted, as its parser needs.
    parameters = {name: value for name, value in values.items() if value != []}
    file = graph.folder / f"{part.name}.yaml"
    text = json.dumps({"/**": {"ros__parameters": parameters}}, ensure_ascii=False)
    file.write_text(text, encoding="utf-8")
    remap = f"__ns:={graph.address.namespace}"
    enclave = network.enclave_arguments("bridge" if part.name == robot.bridge_node else part.name)
    arguments = ["--ros-args", "-r", remap, *enclave, "--params-file", str(file)]
    return Process(part.name, part.module, True, arguments)


def _write_summary(graph: Graph, host_role: str) -> None:
    share = "" if host_role == "all" else f"{host_role}'s half of the "
    summary = {
        "title": f"{share}{graph.mode} graph of a {graph.robot}",
        "robot": graph.robot,
        "address": graph.address,
        "nodes": [process.name for process in graph.processes if process.is_node],
    }
    Path(graph.announcer.arguments[0]).write_text(json.dumps(summary))


def _only(values: Mapping[str, object], names: Collection[str]) -> dict[str, object]:
    return {name: value for name, value in values.items() if name in names}
