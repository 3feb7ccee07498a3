"""`biddable demo`: synthetic speech moves a simulated robot, through the whole graph."""

import argparse
from typing import Any

import yaml

from biddable import paths
from biddable.cli import display
from biddable.errors import BiddableError
from biddable.graph.description import describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes.client import ASR, BRAIN, Client
from biddable.settings import parse_assignments
from biddable.speech.audio import RATE, to_pcm
from biddable.speech.synthesis.synthetic import synthetic_speech

# The demo needs no device, key or model server.
SELF_CONTAINED = {
    "microphone": "none",
    "tts": False,
    "web": False,
    "camera": "none",
    "provider": "none",
    "similar_meaning": False,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--robot", default="go2", help="go2 (the default) or duck")
    parser.add_argument("settings", nargs="*", metavar="name:=value", help="as for `biddable up`")


def run(args: argparse.Namespace) -> int:
    settings = {**SELF_CONTAINED, "robot": args.robot, **parse_assignments(args.settings)}
    graph = describe("sim", settings, private=True)
    with Supervisor(graph, display.show_problems) as supervisor:
        print(f"Starting a simulated {graph.robot} and its graph...", flush=True)
        scenes = _scenes(graph.robot)
        speech = [to_pcm(synthetic_speech(s["say"], s["language"])).tolist() for s in scenes]
        supervisor.wait_until_started()
        with Client(graph.address) as client:
            client.connect(ASR, BRAIN)
            client.listeners.append(display.show)
            obeyed = [_play(client, scene, pcm) for scene, pcm in zip(scenes, speech, strict=True)]
    print(f"\nThe robot did as it should in {sum(obeyed)} of {len(obeyed)} scenes.")
    return 0 if all(obeyed) else 1


def _scenes(robot: str) -> list[dict[str, Any]]:
    scenes = yaml.safe_load((paths.config_dir() / "demo" / "scenes.yaml").read_bytes())
    if robot not in scenes:
        raise BiddableError(f"there is no demo for a {robot}")
    return list(scenes[robot])


def _play(client: Client, scene: dict[str, Any], pcm: list[int]) -> bool:
    print(f'\nSynthetic speech ({scene["language"]}): "{scene["say"]}"', flush=True)
    exchange = client.finish(client.hear(pcm, RATE), or_ask=True)
    state = client.fresh_state()
    posture = state.posture if state else "unknown"
    asked = [step.action for step in exchange.steps if not step.inserted]
    expected = ("done", [scene["do"]]) if "do" in scene else ("refused", [])
    obeyed = (exchange.outcome, asked) == expected and posture == scene["posture"]
    print(f"{'measured':>8}  {posture}{'' if obeyed else '; this scene FAILED'}")
    return obeyed
