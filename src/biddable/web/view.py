"""The readings as a page shows them."""

import math
import time
from collections.abc import Iterable
from typing import Any

from biddable.web.graph import NODE_SILENCE, NodeHealth, Readings

LEVELS = ("good", "warn", "bad")


def view_of(readings: Readings, bridge_node: str) -> dict[str, Any]:
    gate, state, health = readings.gate, readings.fresh_state(), readings.health
    compiler = health.get("safety_compiler_node")
    driving = compiler.part("cmd_vel") if compiler else ""
    lamps = {
        "link": bridge_node,
        "safety": "safety_compiler_node",
        "microphone": "asr_node",
        "model": "brain_node",
        "camera": "camera_node",
        "voice": "tts_node",
    }
    angles = _rounded(readings.joints.values())
    return {
        "token": gate.token,
        "gate": {
            "live": gate.live,
            "latched": gate.latched,
            "question": gate.question if gate.live else "",
            "risk": gate.question_risk,
            "running": [gate.running, gate.goal] if gate.live else [],
            "driving": gate.driving,
            "refusal": "" if driving == "accepted" else driving,
        },
        "robot": {
            "posture": state.posture,
            "readiness": state.readiness,
            "battery": round(state.battery) if math.isfinite(state.battery) else None,
            "unavailable": dict(state.unavailable),
        },
        "health": {lamp: _lamp(lamp, health.get(node)) for lamp, node in lamps.items()},
        "body": _rounded(readings.body or ()),
        "eye": _rounded(readings.eye or ()),
        "joints": dict(zip(readings.joints, angles, strict=False)),
    }


def _lamp(lamp: str, health: NodeHealth | None) -> tuple[str, str]:
    if health is None:
        return "absent", ""
    if time.monotonic() - health.heard_at > NODE_SILENCE:
        return "silent", ""
    own = health.part("speaker" if lamp == "voice" else lamp)
    unused = own.startswith(("none", "switched off")) or (lamp == "model" and not own)
    if unused and not health.level:
        return "off", own
    return LEVELS[min(health.level, len(LEVELS) - 1)], health.message


def _rounded(numbers: Iterable[float]) -> list[float]:
    """To what an eye can tell apart, so that a robot at rest is not drawn again. NaN: nothing."""
    numbers = list(numbers)
    return [round(number, 3) for number in numbers] if all(map(math.isfinite, numbers)) else []
