"""Which processes of a graph run on this machine, and which other machines it is open to."""

from collections.abc import Mapping

from biddable.errors import BiddableError
from biddable.graph.parts import GraphSettings, Mode, Part, parts
from biddable.nodes.peers import Peer, find_peers
from biddable.robots.robot import Robot

NETWORK_SETTINGS = ("peers", "host_role")


def parts_here(
    mode: Mode, robot: Robot, switches: GraphSettings, given: Mapping[str, object]
) -> list[Part]:
    chosen = {**given, **switches.model_dump()}
    with_robot = {robot.bridge_node, "safety_compiler_node", "camera_node", "recorder_node"}
    if switches.speech_host == "robot":
        with_robot |= {"asr_node", "tts_node"}
    return [
        part
        for part in parts(mode, robot)
        if chosen.get(part.switch) not in (False, "none")
        and switches.host_role in ("all", "robot" if part.name in with_robot else "server")
    ]


def peers_of(mode: Mode, switches: GraphSettings) -> list[Peer]:
    """Empty for a closed graph."""
    if not switches.peers and switches.host_role == "all":
        return []
    if mode == "sim":
        raise BiddableError("a simulation stays on this machine: it takes no peers or host_role")
    if not switches.peers:
        raise BiddableError(f"host_role:={switches.host_role} needs peers:=THE_OTHER_MACHINE")
    return find_peers(switches.peers)
