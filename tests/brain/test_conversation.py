import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.brain import VAGUE, running_brain
from support.model_server import decides
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.actions.plan import MAX_TRANSIT, Request, Result, Token, Verdict
from biddable.brain import history
from biddable.brain.reporter import SILENT_TICKS, UNJUDGED_TICKS


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        ("sit", "en", ["Okay, I'll sit down.", "Done."]),
        ("座って", "ja", ["座りますね。", "できました。"]),
        ("坐下", "zh", ["我这就坐下。", "做完了。"]),
    ],
)
def test_a_phrase_is_requested_first_and_answered_in_its_language(rig, text, language, said):
    origin = rig.origin(sent=rig.now - 1)
    rig.send(text, origin)
    [request] = rig.requests
    assert (request.calls, request.proposed) == ((Call("sit"),), False)
    assert (rig.replies, rig.cues) == ([], [])
    assert (request.origin.token, request.origin.sent) == (origin.token, rig.now)
    assert request.origin.stages[-1][0] == "understood"
    final = rig.outcome(origin.id)
    assert (final.outcome, final.route, final.steps) == ("done", "phrase", (Call("sit"),))
    assert [reply.text for reply in rig.replies] == said
    assert {reply.origin.language for reply in rig.replies} == {language}


def test_a_question_states_the_compiled_plan(rig):
    rig.show(posture="lying")
    question = rig.say("back up 2 feet")
    assert question.text == "Shall I stand up, then walk 61 centimetres back?"
    assert rig.outcome(question.origin.id, yes=False).outcome == "unconfirmed"


def test_a_substitute_is_offered_and_a_high_risk_asks_for_a_key(start_brain):
    rig = start_brain(limits={"allow_high_risk": True})
    assert "keyboard or button" in rig.say("do a front flip").text
    rig.show(battery=25.0)
    offer = rig.say("do a front flip").text
    assert offer == "I can't do a front flip now. Shall I do my second dance instead?"


@pytest.mark.parametrize(
    ("text", "outcome", "words"),
    [
        ("", "unknown", "I did not catch that."),
        (VAGUE, "unknown", "I can sit, stand up, lie down"),
        ("don't sit", "answered", "didn't take that as an order"),
        ("do a backflip", "refused", "I'd land where I'm not facing."),
        ("nod your head", "refused", "isn't built for it"),
        ("what can you do?", "answered", "I can sit"),
        ("what time is it?", "answered", "It's "),
        ("how much battery do you have left", "answered", "I'm standing. My battery is at 80"),
        ("yes", "answered", "no question"),
        ("again", "unknown", "nothing to repeat"),
        ("la " * 400, "refused", "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_these_need_neither_model_nor_compiler(rig, text, outcome, words):
    final = rig.say(text)
    assert (final.outcome, rig.requests) == (outcome, [])
    assert words in final.text


def test_a_withheld_action_is_refused_with_the_catalogues_reason(rig):
    assert rig.catalogue.actions["back_flip"].withheld in rig.say("do a backflip").reason


def test_a_refusal_is_said_once_with_its_cause(rig):
    rig.show(battery=8.0)
    final = rig.say("dance")
    assert (final.outcome, final.rule) == ("refused", "battery_critical")
    assert [reply.text for reply in rig.replies] == ["I can't do that. My battery is nearly flat."]
    assert rig.cues == ["error"]


@pytest.mark.parametrize(
    ("text", "emergency"),
    [("please stop", False), ("emergency stop", True), ("a " * 900 + "stop", False)],
    ids=["plain", "emergency", "long"],
)
def test_stop_always_works_however_late(rig, text, emergency):
    origin = rig.origin(sent=0.0)
    rig.send(text, origin)
    assert [latch for _, latch in rig.stops] == [emergency]
    final = rig.outcome(origin.id)
    assert (final.outcome, final.route) == ("stopped", "stop")


@pytest.mark.parametrize("delay", [MAX_TRANSIT + 0.1, math.nan])
def test_an_utterance_queued_behind_a_dead_link_is_refused(rig, delay):
    final = rig.outcome(rig.send("sit", rig.origin(sent=rig.now - delay)))
    assert (final.outcome, rig.requests) == ("refused", [])


def test_handled_and_repeated_utterances_ask_for_nothing(rig):
    rig.brain.hear(rig.origin(), "sit", spoken=False, handled=True)
    assert (rig.requests, rig.replies) == ([], [])
    origin = rig.origin()
    rig.outcome(rig.send("sit", origin))
    rig.send("sit", origin)
    assert len(rig.requests) == 1


def test_others_requests_and_stops_are_worded_in_the_last_language(rig):
    rig.say("你好")
    origin = rig.origin()
    rig.gate.request(Request(origin, (Call("stretch"),)), rig.now)
    final = rig.outcome(origin.id)
    assert (final.text, final.route) == ("做完了。", "none")
    assert rig.say("again").question
    stop = rig.origin(language="ja")
    rig.stop(stop, emergency=False)
    final = rig.outcome(stop.id)
    assert (final.text, final.route) == ("今は動いていません。", "stop")


def test_a_verdict_that_its_result_overtook_is_not_said(rig):
    origin, steps = rig.origin(), (Call("sit"),)
    rig.brain.reporter.result(origin, Result("stopped", "stop", steps=steps))
    rig.brain.reporter.verdict(origin, Verdict("ask", "proposed", "", steps=steps))
    assert [reply.final for reply in rig.replies] == [True]


@pytest.mark.parametrize("fault", ["restarted", "silent", "did not answer"])
def test_a_request_that_the_compiler_lost_ends_unknown_once(rig, fault):
    rig.connected = False
    key = rig.send("sit")
    if fault == "restarted":
        rig.brain.token(Token("another", 0, 1.0))
    for _ in range(1 + (SILENT_TICKS if fault == "silent" else UNJUDGED_TICKS)):
        rig.brain.reporter.tick()
        if fault == "did not answer":
            rig.brain.token(rig.token)
    rig.brain.reporter.result(rig.requests[0].origin, Result("stopped", "superseded"))
    [final] = rig.about(key)
    assert final.outcome == "unknown"
    assert fault in final.reason


def test_again_and_the_other_way(rig):
    rig.say("turn left 30 degrees", yes=True)
    for text in ("", "stop", "again", "the other way"):
        rig.say(text, yes=True)
    angles = [round(math.degrees(step.args["angle"])) for step in rig.performed]
    assert angles == [30, 30, -30]
    assert not any(request.proposed for request in rig.requests)


def test_again_never_reaches_past_the_last_exchange(rig, monkeypatch):
    rig.say("stretch")
    assert rig.say("the other way").outcome == "unknown"
    assert rig.say("again").outcome == "unknown"
    rig.say("stretch")
    abilities = rig.say("what can you do").text
    assert rig.say("again").text == abilities
    rig.say("stretch")
    monkeypatch.setattr(history, "STALE_AFTER", -1.0)
    assert rig.say("again").outcome == "unknown"
    assert len(rig.requests) == 3


def test_a_plan_with_two_directions_has_no_other_way():
    assert history.opposite((Call("walk", {"distance": 1}), Call("turn", {"angle": 1}))) == ()


def test_history_is_bounded(rig):
    for _ in range(3 * history.LONGEST):
        rig.say("what time is it")
    assert 0 < len(rig.interpreter.history.recent) <= history.LONGEST


@pytest.mark.parametrize("newer", ["stop", "stretch", "don't sit"])
def test_a_newer_utterance_cancels_a_model_call(start_hosted, server, newer):
    rig = start_hosted(model_timeout=300)
    server.plays += [decides("sit", ending="hang"), decides(text="Very well.")]
    key = rig.send(VAGUE)
    wait_for(server.hanging.is_set)
    rig.send("")
    assert not rig.about(key)
    rig.say(newer)
    assert rig.outcome(key).outcome == "stopped"
    wait_for(server.abandoned.is_set)


def test_again_during_a_model_call_does_not_repeat_what_came_before(start_hosted, server):
    rig = start_hosted()
    rig.say("stretch")
    server.plays.append(decides("sit", ending="hang"))
    rig.send(VAGUE)
    assert rig.say("again").outcome == "unknown"
    assert len(rig.requests) == 1


def test_only_a_stop_after_the_utterance_began_cancels_it(start_hosted, server):
    rig = start_hosted()
    before = rig.origin()
    rig.gate.stop(rig.origin(id=""), rig.now)
    server.plays.append(decides("sit"))
    after = rig.send(VAGUE)
    rig.brain.token(rig.token)
    assert rig.outcome(after).question
    assert rig.outcome(rig.send(VAGUE, before)).outcome == "stopped"
    assert len(server.requests) == 1


def test_an_utterance_that_waited_behind_a_dead_link_is_not_made_fresh(start_hosted, server):
    rig = start_hosted()
    server.plays.append(decides("sit"))
    key = rig.send(VAGUE)
    rig.now += 10
    rig.brain.token(rig.token)
    assert (rig.outcome(key).outcome, rig.requests) == ("stopped", [])


def test_a_fault_in_a_slow_tier_fails_one_utterance(rig, monkeypatch):
    monkeypatch.setattr(rig.interpreter.slow, "similar", lambda *_: 1 / 0)
    assert rig.say(VAGUE).outcome == "failed"
    assert rig.say("sit").outcome == "done"


_TEXTS = st.sampled_from(
    ["sit", "stand up", "stop", "again", "turn left", "yes", "", "remember that x is y", VAGUE]
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(_TEXTS | st.text(max_size=20), st.booleans()), max_size=8))
def test_every_utterance_ends_in_one_final_reply(tmp_path_factory, script):
    with running_brain(tmp_path_factory.mktemp("data")) as rig:
        keys = []
        for text, wait in script:
            keys.append(rig.send(text, replace(rig.origin(), language="en")))
            if wait:
                rig.outcome(keys[-1])
        rig.say("stop")
        rig.until(lambda: all(any(reply.final for reply in rig.about(key)) for key in keys))
        assert all(rig.about(key)[-1].final for key in keys)
