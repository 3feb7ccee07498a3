import math
import re
from datetime import datetime
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biddable.actions.catalogue import STANDING, Action, Argument, Call, Catalogue
from biddable.actions.plan import LANGUAGES, Outcome, Result, Rule
from biddable.actions.state import Posture
from biddable.brain.menu import Menu
from biddable.brain.persona import OwnLine, Persona, load_persona, shipped_personas
from biddable.brain.wording import Wording, reply_file
from biddable.brain.words import answer_in, is_stop
from biddable.errors import BiddableError
from biddable.robots.registry import ROBOTS, load_robot

GO2 = load_robot("go2").catalogue
every_language = pytest.mark.parametrize("language", LANGUAGES)


def words_in(language, catalogue=GO2):
    return Wording(catalogue, language, Persona())


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@every_language
def test_every_rule_outcome_and_posture_has_words(language):
    words = reply_file(language)
    assert set(words["rules"]) == set(get_args(Rule))
    assert [rule for rule, text in words["rules"].items() if not text] == ["stop"]
    assert set(words["outcomes"]) == set(get_args(Outcome)) - {"done"}
    assert set(words["postures"]) == set(get_args(Posture))
    for section, entries in reply_file("en").items():
        assert not isinstance(entries, dict) or set(entries) == set(words[section]), section


@every_language
@pytest.mark.parametrize("robot", ROBOTS)
def test_every_action_has_its_own_words_and_states_each_amount(language, robot):
    catalogue = load_robot(robot).catalogue
    words, said = words_in(language, catalogue), []
    for action in catalogue.actions.values():
        assert action.name == "stop" or action.name in reply_file(language)["actions"]
        assert bool(action.withheld) == (action.name in reply_file(language)["withheld"])
        calls = [Call(action.name, {a.name: v}) for a in action.arguments for v in (a.low, a.high)]
        said += [words.plan([call]) for call in calls or [Call(action.name)]]
    assert len(said) == len(set(said))


@every_language
def test_the_robot_never_says_a_stop_or_an_answer(language):
    words = reply_file(language)
    sections = [words[name] for name in ("lines", "rules", "outcomes", "withheld", "postures")]
    sections += [load_persona(name).lines[language] for name in shipped_personas()]
    texts = [text for section in sections for text in section.values()]
    sentences = [part for text in texts for part in re.split(r"(?<=[.!?。！？])", text)]
    assert [each for each in sentences if is_stop(each) or answer_in(each)] == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "walk 1.5 metres back, then turn 90 degrees to the left, then wave 2 times"),
        ("ja", "後ろに1.5メートル下がり、それから左に90度回り、それから2回手を振り"),
        ("zh", "后退1.5米，然后向左转90度，然后连续2次挥手"),
    ],
)
def test_a_plan_is_worded_in_order(language, text):
    calls = [Call("walk", {"distance": -1.5}), Call("turn"), Call("hello"), Call("hello")]
    assert words_in(language).plan(calls) == text


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.floats(-5, 5))
def test_a_stated_distance_is_the_real_one(distance):
    _, number, unit, way = words_in("en").plan([Call("walk", {"distance": distance})]).split()
    stated = (
        float(number) * (0.01 if unit.startswith("centi") else 1) * (-1 if way == "back" else 1)
    )
    assert stated == pytest.approx(distance, abs=0.0051)


def test_an_action_with_no_words_falls_back_on_its_summary():
    angle = Argument("angle", "left is positive", "rad", -1, 1, 0)
    wag = Action("wag", "Wag the tail.", STANDING, arguments=(angle,))
    words = words_in("ja", Catalogue("cat", [wag], GO2.gait, "lying"))
    assert words.plan([Call("wag", {"angle": -math.pi / 6})]) == "wag the tail (angle -30度)"


@every_language
def test_only_a_result_that_shows_it_is_called_done_or_at_rest(language):
    words = words_in(language)
    for outcome in set(get_args(Outcome)) - {"done"}:
        for rule in get_args(Rule):
            text = words.result(Result(outcome, rule, steps=(Call("sit"),)))
            assert text.startswith(words.outcome(outcome))
            assert words.line("at_rest") not in text
    stops = [
        ("stopped", "uninterruptible"),
        ("failed", "still_moving"),
        ("unknown", "state_unknown"),
    ]
    for outcome, rule in stops:
        text = words.result(Result(outcome, rule))
        assert words.rule(rule) in text
        assert words.line("at_rest") not in text


def test_a_plan_that_broke_off_says_how_far_it_got():
    result = Result("failed", "fallen", steps=(Call("hello"), Call("sit")), completed=1)
    assert (
        words_in("en").result(result) == "That didn't work. I've fallen over. I did 1 of 2 steps."
    )


def test_time_and_unknown_state():
    noon = datetime(2027, 1, 1, 12, 5)
    times = [words_in(language).time(noon) for language in LANGUAGES]
    assert times == ["It's 12:05 PM.", "午後0時5分です。", "现在是下午12点5分。"]
    assert "no fresh readings" in words_in("en").status(None, latched=False)


@pytest.mark.parametrize("robot", ROBOTS)
def test_a_models_menu_has_every_enabled_motion_and_keeps_its_sign(robot):
    catalogue = load_robot(robot).catalogue
    menu = Menu(catalogue)
    offered = {call.action for name in menu.names for call in menu.choice([(name, [])]).calls}
    assert offered == {action.name for action in catalogue.motions}
    for amount in (0.4, -0.4):
        calls = menu.choice([("walk_back", [amount]), ("turn_left", [90])]).calls
        assert calls == (Call("walk", {"distance": -0.4}), Call("turn", {"angle": math.pi / 2}))
        assert menu.words_for(calls) == ["walk_back 0.4", "turn_left 90"]


def test_five_personas_speak_three_languages():
    assert set(shipped_personas()) == {"duckling", "zen", "scholar", "grumpy", "narrator"}
    for name in shipped_personas():
        persona = load_persona(name.upper())
        for language in LANGUAGES:
            assert set(persona.lines[language]) == set(get_args(OwnLine))
            assert blanks(persona.lines[language]["accepted"]) == {"plan"}


def test_a_persona_file_as_windows_saves_it(start_brain, tmp_path):
    path = tmp_path / "pirate.yaml"
    path.write_bytes("\ufeffmanner: Arr.\r\nlines:\r\n  en:\r\n    done: Arr, done.\r\n".encode())
    assert start_brain(persona=str(path)).say("sit").text == "Arr, done."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "choose from plain, duckling"),
        ("lines: {en: {ask: Go!}}", "lines.en.ask"),
        ("lines: {en: {done: '{plan.__class__}'}}", "cannot use"),
        ("lines: {en: {done: '{'}}", "bad persona"),
        ("manner: [", "line 1"),
    ],
)
def test_a_bad_persona_is_named(tmp_path, content, cause):
    path = tmp_path / "persona.yaml"
    if content:
        path.write_text(content)
    with pytest.raises(BiddableError, match=cause):
        load_persona(str(path))


@every_language
@pytest.mark.parametrize("robot", ROBOTS)
def test_what_it_says_that_it_can_do_works_as_an_order(start_brain, robot, language):
    rig = start_brain(robot=robot)
    for name, label in reply_file(language)["offers"].items():
        if name in rig.catalogue.actions:
            assert rig.interpreter.phrasebook.match(label).calls, label
