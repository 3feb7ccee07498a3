"""Turns launch arguments into the processes to start, checking everything first."""

import difflib
import json
import shutil
import socket
import tempfile
import uuid
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from biddable import paths
from biddable.errors import BiddableError
from biddable.graph.parameter_file import read_parameter_file
from biddable.graph.parts import MODES, GraphSettings, Mode, Part, all_fields, fields_of, parts
from biddable.nodes import claims, network
from biddable.robots.registry import ROBOTS, load_robot
from biddable.robots.robot import Robot
from biddable.settings import CommonSettings, validate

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


def describe(mode: Mode, arguments: Mapping[str, object], *, private: bool = False) -> Graph:
    """A private graph has a ROS domain and a data folder of its own."""
    refuse_unknown(arguments, all_fields(mode))
    given = file_settings(arguments) | dict(arguments)
    switches = validate(GraphSettings, _only(given, GraphSettings.model_fields))
    name = str(given.get("robot", CommonSettings().robot)).strip().lower()
    robot = load_robot(name)

    holders = []
    domain = network.users_domain() or network.DEFAULT_DOMAINS[mode]
    if private:
        domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
        holders.append(holder)
    address = claims.Address(domain, "/" + switches.namespace.strip("/"))
    holders.append(_claim_graph(mode, address))
    folder = Path(tempfile.mkdtemp(prefix="biddable-"))
    environment = {**network.local_environment(domain), network.CHOSEN: "local"}
    graph = Graph(mode, name, address, folder, environment, holders=holders)
    try:
        data = folder / "data" if private else paths.graph_data_dir(mode, name, address.namespace)
        graph.settings = {"data_dir": str(data), **MODE_DEFAULTS[mode], **given}
        graph.settings |= {"robot": name, "launch_id": uuid.uuid4().hex}
        if mode == "sim":
            _join_to_simulator(graph, robot, arguments)
        chosen = given | switches.model_dump()
        wanted = [p for p in parts(mode, robot) if chosen.get(p.switch) not in (False, "none")]
        graph.processes = [_process(graph, part) for part in wanted]
        _write_summary(graph)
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
    nodes = {part.name for name in ROBOTS for part in parts("sim", load_robot(name))}
    namespace = "/" + str(arguments.get("namespace", "")).strip("/")
    settings = read_parameter_file(file, namespace, nodes)
    refuse_unknown(settings, [name for mode in MODES for name in all_fields(mode)], f" in {file}")
    return settings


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
    for other in ROBOTS:
        for name in load_robot(other).loopback(graph.folder, domain):
            graph.settings.pop(name, None)
            if arguments.get(name) and str(arguments[name]) != str(loopback.get(name)):
                raise BiddableError(f"{name} leads to a real robot, so a simulation cannot take it")
    graph.settings = {"sim_control": str(graph.folder / "control.sock")} | graph.settings | loopback


def _process(graph: Graph, part: Part) -> Process:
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
    return Process(
        part.name, part.module, True, ["--ros-args", "-r", remap, "--params-file", str(file)]
    )


def _write_summary(graph: Graph) -> None:
    summary = {
        "title": f"{graph.mode} graph of a {graph.robot}",
        "address": graph.address,
        "nodes": [process.name for process in graph.processes if process.is_node],
    }
    Path(graph.announcer.arguments[0]).write_text(json.dumps(summary))


def _only(values: Mapping[str, object], names: Collection[str]) -> dict[str, object]:
    return {name: value for name, value in values.items() if name in names}
