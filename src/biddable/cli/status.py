"""`biddable status`: the robot's measured state."""

import argparse
import json
import math
from typing import Any

from biddable.actions.state import RobotState
from biddable.cli.connection import add_graph_option, open_client
from biddable.cli.display import plain
from biddable.nodes import convert
from biddable.nodes.client import Client

STATE_SECONDS = 2.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_graph_option(parser)


def run(args: argparse.Namespace) -> int:
    with open_client(args) as client:
        client.connect()
        client.wait(client.fresh_state, STATE_SECONDS)
        status = status_of(client)
    print(json.dumps(status, ensure_ascii=False) if args.json else describe(status))
    return 0 if status["known"] else 1


def status_of(client: Client) -> dict[str, Any]:
    gate, message = client.input.gate, client.fresh_state()
    known = bool(message and gate.state_known)
    # Old readings are not shown as if they were today's.
    state = convert.state_from(message) if known else RobotState()
    detail = message.detail if message else "the bridge is not answering"
    return {
        "robot": message.robot if message else None,
        "known": known,
        "posture": state.posture,
        "readiness": state.readiness if known else None,
        "battery": _number(state.battery),
        "motor_temperature": _number(state.motor_temperature),
        "pose": {name: _number(value) for name, value in state.pose._asdict().items()},
        "moving": state.moving if known else None,
        "manual": state.manual or gate.driving,
        "latched": gate.latched,
        "detail": detail or ("" if known else "the robot's state is stale or invalid"),
        "problems": {name: h.message for name, h in dict(client.health).items() if h.level},
    }


def describe(status: dict[str, Any]) -> str:
    lines = [f"posture   {status['posture']}"]
    if status["known"]:
        pose = status["pose"]
        lines[0] += f" ({status['readiness']}{', moving' if status['moving'] else ''})"
        lines += [
            f"battery   {status['battery']:.0f}%",
            f"motors    {status['motor_temperature']:.0f} C at the hottest",
            f"pose      x {pose['x']:.2f} m, y {pose['y']:.2f} m, yaw {pose['yaw']:.2f} rad",
        ]
    lines.append(f"stop      {'latched: `biddable reset`' if status['latched'] else 'not latched'}")
    lines += [f"note      {status['detail']}"] if status["detail"] else []
    lines += [f"note      {node}: {text}" for node, text in status["problems"].items()]
    return "\n".join(map(plain, lines))


def _number(value: float) -> float | None:
    return round(value, 3) if math.isfinite(value) else None
