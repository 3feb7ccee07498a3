"""What a page is told once: which robot this is, its buttons and keys, and the page's words."""

from typing import Any

import yaml

from biddable.actions.catalogue import Action
from biddable.actions.plan import LANGUAGES, Language
from biddable.brain.wording import reply_file
from biddable.paths import config_dir
from biddable.robots.robot import Robot
from biddable.web import keys
from biddable.web.orders import MAX_TEXT

LONGEST_SPEECH = 29


def setup_for(robot: Robot, namespace: str, *, simulated: bool) -> dict[str, Any]:
    catalogue = robot.catalogue
    mount = robot.camera.mount if robot.camera else None
    return {
        "robot": catalogue.robot,
        "namespace": namespace,
        "simulated": simulated,
        "eye": mount and [*mount.position, *mount.orientation],
        "buttons": [button for action in catalogue.motions for button in _buttons(action)],
        "idle_keys": [key for key in keys.CHOICES if not keys.choices(catalogue, key)],
        "max_text": MAX_TEXT,
        "longest_speech": LONGEST_SPEECH,
        "words": {language: words_in(language) for language in LANGUAGES},
    }


def words_in(language: Language) -> dict[str, Any]:
    words = yaml.safe_load((config_dir() / "cockpit" / f"{language}.yaml").read_bytes())
    return {**words, "rules": reply_file(language)["rules"]}


def _buttons(action: Action) -> list[dict[str, Any]]:
    """An amount that can go either way gets a button for each, positive first."""
    variants: list[dict[str, float]] = [{}]
    if action.arguments and (first := action.arguments[0]).low < 0:
        amount = first.default or (first.high if first.whole else first.high / 2)
        variants = [{first.name: amount}, {first.name: -amount}]
    group = "posture" if action.energy == "posture" else "move" if action.walks else "trick"
    about = {"action": action.name, "summary": action.summary, "risk": action.risk, "group": group}
    return [{**about, "args": args, "side": side} for side, args in enumerate(variants)]
