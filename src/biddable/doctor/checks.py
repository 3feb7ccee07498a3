"""Which checks a graph needs. Each is imported in its own process, so all load at once."""

import math
from collections.abc import Iterable
from importlib import import_module

from biddable.brain.settings import BrainSettings
from biddable.doctor.finding import Check, Finding
from biddable.graph.description import Choices
from biddable.nodes import claims
from biddable.speech.voice_settings import VoiceSettings

# A model in a folder is converted at its first use.
MODEL_SECONDS = 300.0
ROS_ADVICE = "unset RMW_IMPLEMENTATION, or install the one that it names"


def checks_for(choices: Choices, *, fetch: bool) -> list[Check]:
    graphs = [
        address
        for role, address in sorted(claims.roles())
        if role == f"{choices.mode} graph"
        and address.domain == choices.address.domain
        and (address == choices.address or "namespace" not in choices.given)
    ]
    # A running graph knows its robot better than defaults do.
    link_given = bool(choices.robot.link_settings.model_fields.keys() & choices.given.keys())
    direct = choices.starts(choices.robot.bridge_node) and (
        not graphs or (choices.mode == "hardware" and link_given)
    )
    patience = math.inf if fetch else MODEL_SECONDS

    checks = [
        _check("ROS", "system.check_ros")._replace(advice=ROS_ADVICE),
        _check("data folder", "system.check_storage", choices),
        _check("network", "system.check_peers", choices),
    ]
    if direct:
        checks.append(_check("robot", "robot.check_robot", choices, camera=not graphs))
    checks += [
        _check("graph", "running.check_graph", address, choices, with_state=not direct)
        for address in graphs
    ]
    if choices.starts("asr_node"):
        checks.append(_check("microphone", "sound.check_microphone", choices, shared=bool(graphs)))
        hearing = _check("speech model", "models.check_hearing_models", choices, fetch=fetch)
        checks.append(hearing._replace(seconds=patience))
    if choices.starts("tts_node") and choices.settings(VoiceSettings).speaker.lower() != "none":
        checks.append(_check("speaker", "sound.check_speaker", choices, shared=bool(graphs)))
        voices = _check("voice", "models.check_voices", choices, fetch=fetch)
        checks.append(voices._replace(seconds=patience))
    if choices.starts("brain_node"):
        brain = choices.settings(BrainSettings)
        if brain.similar_meaning:
            embedder = _check("meaning model", "models.check_embedder", fetch=fetch)
            checks.append(embedder._replace(seconds=patience))
        provider = _check("provider", "models.check_provider", choices)
        checks.append(provider._replace(seconds=provider.seconds + brain.model_timeout))
    return checks


def _check(subject: str, where: str, *arguments: object, **options: bool) -> Check:
    def examine() -> Iterable[Finding]:
        module, _, function = where.partition(".")
        check = getattr(import_module(f"{__package__}.{module}"), function)
        yield from check(*arguments, **options)

    return Check(subject, examine)
