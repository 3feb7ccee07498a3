"""The transcript, the readings and the page's words."""

import json
import math
import re
import time
from itertools import permutations

import pytest
from support.cockpit import show

from biddable.actions.catalogue import Call
from biddable.actions.plan import LANGUAGES, Origin, Result, Verdict
from biddable.robots.registry import load_robot
from biddable.web.graph import NodeHealth, Readings
from biddable.web.server import STATIC, three_js
from biddable.web.setup import setup_for, words_in
from biddable.web.transcript import ENTRIES_KEPT, Transcript
from biddable.web.view import view_of


def at(**milliseconds):
    return Origin("id", "page-1", stages=tuple((k, v * 10**6) for k, v in milliseconds.items()))


def test_an_entry_is_the_same_in_whatever_order_the_topics_arrive():
    walk, early = (Call("walk", {"distance": 1}),), {"begun": 0, "heard": 300, "understood": 302}

    def verdicts(transcript):
        transcript.verdict(at(**early, judged=305), Verdict("ask", "consequential", "", "", walk))
        transcript.verdict(at(**early, judged=905), Verdict("accepted", "confirmed", "", "", walk))

    topics = (
        lambda t: t.utterance(at(begun=0, heard=300), "walk", True),
        verdicts,
        lambda t: t.result(at(**early, judged=905, finished=2905), Result("done", "allowed")),
        lambda t: t.reply(at(**early, judged=905), "Done.", "phrase", False, "done", ""),
    )
    for order in permutations(topics):
        transcript = Transcript()
        for deliver in order:
            deliver(transcript)
        (entry,) = transcript.since(0)
        assert (entry["text"], entry["route"], entry["replies"]) == ("walk", "phrase", ["Done."])
        assert (entry["verdict"][1], entry["result"][0]) == ("confirmed", "done")
        stretches = {"hearing": 300, "understanding": 2, "judging": 3, "waiting": 600}
        assert dict(entry["times"]) == {**stretches, "acting": 2000}


def test_it_is_bounded_but_keeps_the_running_goal():
    transcript = Transcript()
    transcript.pinned = ("0",)
    for number in range(3 * ENTRIES_KEPT):
        transcript.utterance(Origin(str(number)), "x" * 10**5, False)
        transcript.reply(Origin("0"), "y" * 10**5, "model", False, "", "")
    assert len(transcript.entries) == ENTRIES_KEPT
    assert transcript.entries["0"].text
    assert len(json.dumps(transcript.since(0))) < 400_000


def test_stale_or_invalid_readings_show_as_unknown():
    readings = Readings(body=(math.nan,) * 7, joints={"knee": math.inf})
    show(readings)
    readings.state_at = time.monotonic() - 2
    view = json.loads(json.dumps(view_of(readings, "bridge"), allow_nan=False))
    assert (view["robot"]["posture"], view["body"], view["joints"]) == ("unknown", [], {})


@pytest.mark.parametrize(
    ("level", "message", "age", "shown"),
    [
        (0, "similar meaning: loaded; model: ollama qwen", 0, "good"),
        (0, "model: none (no Ollama)", 0, "off"),
        (0, "running", 0, "off"),
        (1, "model: no key", 0, "warn"),
        (0, "model: ollama qwen", 9, "silent"),
    ],
)
def test_the_model_lamp(level, message, age, shown):
    readings = Readings(health={"brain_node": NodeHealth(level, message, time.monotonic() - age)})
    assert view_of(readings, "bridge")["health"]["model"][0] == shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_is_in_every_language(language):
    words, english = words_in(language), words_in("en")
    sections = [name for name in english if name != "examples"]
    assert {s: set(words[s]) for s in sections} == {s: set(english[s]) for s in sections}
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.iterdir())
    used = re.findall(r'(?:data-word="|data-label="|words\.page\.)(\w+)', source)
    assert set(used) == set(words["page"])
    for name in ("go2", "duck"):
        robot = load_robot(name)
        buttons = setup_for(robot, "/", simulated=True)["buttons"]
        assert {b["action"] for b in buttons} == {a.name for a in robot.catalogue.motions}
        for button in buttons:
            assert isinstance(words["actions"][button["action"]], list) == bool(button["args"])
            assert not robot.catalogue.actions[button["action"]].argument_problem(button["args"])


def test_three_js_is_where_nicegui_is_known_to_keep_it():
    assert " as THREE" in three_js().read_text(encoding="utf-8")
