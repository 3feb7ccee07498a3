"""The real Anthropic and OpenAI SDKs, against a loopback server that enforces the request rules."""

import asyncio
import json
import math

import pytest
from support.brain import VAGUE
from support.model_server import ALWAYS_THINK, KEY, RESPONSES_ONLY, Play, decides
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.brain import model_tier
from biddable.brain.providers.base import Connection, Message, Prompt
from biddable.brain.providers.presets import PRESETS
from biddable.brain.providers.registry import open_provider
from biddable.brain.settings import BrainSettings
from biddable.errors import BiddableError
from biddable.settings import validate

every_api = pytest.mark.parametrize("api", ["claude", "chat", "responses"])


@every_api
def test_a_choice_is_proposed_and_asked_about(start_hosted, server, api):
    rig = start_hosted(api)
    server.plays.append(decides(("turn_right", 45), "hello", text="I have waved already!"))
    question = rig.say(VAGUE)
    [request] = rig.requests
    assert request.proposed
    assert request.calls == (Call("turn", {"angle": -math.pi / 4}), Call("hello"))
    assert question.text == "Shall I turn 45 degrees to the right, then wave?"
    final = rig.outcome(request.origin.id, yes=True)
    assert (final.outcome, final.route) == ("done", "model")
    assert not any("already" in reply.text for reply in rig.replies)
    assert rig.cues == ["thinking", "done"]
    assert [key for _, _, key in server.requests] == [KEY]


@every_api
def test_talk_comes_a_sentence_at_a_time_before_the_stream_ends(start_hosted, server, api):
    rig = start_hosted(api)
    server.plays += [decides("chat"), Play("Tea is a leaf. It has 2.5 percent caff", ending="hang")]
    key = rig.send(VAGUE)
    [reply] = rig.until(lambda: rig.about(key))
    assert (reply.text, reply.final, reply.fixed) == ("Tea is a leaf.", False, False)


@every_api
def test_an_answer_with_no_call_is_talk(start_hosted, server, api):
    rig = start_hosted(api)
    server.plays += [Play("Hmm."), Play("お茶は葉です。おいしいですよ。")]
    assert rig.say("量子力学について教えて").outcome == "answered"
    assert [reply.text for reply in rig.replies] == ["お茶は葉です。", "おいしいですよ。", ""]
    assert "Answer in Japanese" in json.dumps(server.requests[1][1])
    assert not rig.requests


@every_api
def test_no_broken_answer_moves_the_robot(start_hosted, server, api):
    rig = start_hosted(api, limits={"trust": True})
    cases = [
        ([Play(status=429)] * 2, "failed", "429"),
        ([Play(status=500)] * 2, "failed", "500"),
        ([Play(status=529)] * 2, "failed", "529"),
        ([Play(status=401)], "failed", "credentials"),
        ([decides("sit", ending="refusal")], "failed", "refused"),
        ([decides("sit", ending="cut")], "failed", "stream ended"),
        ([decides("sit", ending="error")], "failed", "Overloaded"),
        ([decides("sit", ending="length")], "failed", "limit of tokens"),
        ([Play(calls=[("decide", {"steps": "sit"})])], "failed", "schema"),
        ([decides(("walk_forward", "far"))], "failed", "schema"),
        ([decides("chat"), Play("")], "failed", "empty"),
        ([decides("sit", "fly")], "refused", "'fly'"),
        ([decides("back_flip")], "refused", "'back_flip'"),
        ([decides(("walk_forward", 50))], "refused", "distance"),
        ([decides(("walk_forward", math.nan))], "refused", "distance"),
        ([decides(("sit", 3))], "refused", "too many amounts"),
        ([decides("sit", "cannot")], "refused", "no action"),
        ([Play(calls=[("sit", {})])], "refused", "not a tool"),
    ]
    if api == "claude":
        cases.append(([decides("sit", ending="schema_enforcement_failed")], "failed", "schema_enf"))
    for plays, outcome, cause in cases:
        server.plays += plays
        final = rig.say(VAGUE)
        assert (final.outcome, final.route) == (outcome, "model"), cause
        assert cause in final.reason
        assert KEY not in final.reason
        assert final.text
        assert not server.plays
    assert not rig.requests
    assert not server.broken_rules
    assert rig.say("sit").outcome == "done"


@every_api
def test_one_failure_is_retried(start_hosted, server, api):
    server.plays += [Play(status=429), decides("sit")]
    assert start_hosted(api).say(VAGUE, yes=True).outcome == "done"


@every_api
def test_the_deadline_ends_a_call(start_hosted, server, api):
    rig = start_hosted(api, model_timeout=0.2)
    server.plays.append(decides("sit", ending="hang"))
    final = rig.say(VAGUE)
    assert (final.outcome, rig.requests) == ("failed", [])
    assert "no answer within 0.2 s" in final.reason


@every_api
def test_stop_always_works_on_a_call_in_flight(start_hosted, server, api):
    rig = start_hosted(api, model_timeout=300)
    server.plays.append(decides("sit", ending="hang"))
    key = rig.send(VAGUE)
    wait_for(server.hanging.is_set)
    rig.gate.stop(rig.origin(id=""), rig.now)
    rig.brain.token(rig.token)
    assert rig.outcome(key).outcome == "stopped"
    wait_for(server.abandoned.is_set, "the connection to close")
    assert not rig.requests


@pytest.mark.parametrize("model", ["", *ALWAYS_THINK])
def test_claude_caches_its_prompt_and_suits_each_model(start_hosted, server, model):
    rig = start_hosted(model=model)
    for _ in range(2):
        server.plays.append(decides("sit"))
        assert rig.say(VAGUE, yes=True).outcome == "done"
    first, second = (body for _, body, _ in server.requests)
    assert first["model"] == (model or "claude-haiku-5-5")
    assert first["system"][-1]["cache_control"] == {"type": "ephemeral"}
    assert (first["system"], first["tools"]) == (second["system"], second["tools"])


def test_claude_finds_credentials_as_its_sdk_does(start_hosted, server, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for name in ("API_KEY", "AUTH_TOKEN", "PROFILE", "CONFIG_DIR", "FEDERATION_RULE_ID"):
        monkeypatch.delenv(f"ANTHROPIC_{name}", raising=False)
    with pytest.raises(BiddableError, match="set ANTHROPIC_API_KEY"):
        start_hosted(model_key_variable="")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "a-token")
    server.plays.append(decides("sit"))
    start_hosted(model_key_variable="").say(VAGUE)
    assert server.requests[0][2] == "a-token"


def test_a_model_that_demands_the_responses_api_gets_it_from_then_on(start_hosted, server):
    rig = start_hosted("chat", model=RESPONSES_ONLY)
    for _ in range(2):
        server.plays.append(decides("sit"))
        assert rig.say(VAGUE, yes=True).outcome == "done"
    paths = [path for path, _, _ in server.requests]
    assert paths == ["/v1/chat/completions", "/v1/responses", "/v1/responses"]
    assert all(body["store"] is False for _, body, _ in server.requests)


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "openai"])
def test_each_preset_sends_only_its_own_key(start_hosted, server, monkeypatch, name):
    preset = PRESETS[name]
    monkeypatch.setenv("OPENAI_API_KEY", "not-theirs")
    monkeypatch.setenv(preset.key_variable or "UNUSED", "theirs")
    rig = start_hosted(name, model="m", model_key_variable="", model_extra_body='{"top_k": 1}')
    if preset.local:
        server.plays += [Play('["chat"]'), Play('["walk_back 0.3"]')]
        rig.until(lambda: rig.conditions.get("model") == (True, f"{name} m"))
    else:
        server.plays.append(decides(("walk_back", 0.3)))
    assert rig.say(VAGUE).steps == (Call("walk", {"distance": -0.3}),)
    _, body, key = server.requests[-1]
    assert (key, body["top_k"]) == ("none" if preset.local else "theirs", 1)


def test_a_local_model_is_warmed_again_after_a_failure(start_hosted, server, monkeypatch):
    monkeypatch.setattr(model_tier, "RECHECK_PERIOD", 0.01)
    server.plays += [Play('["chat"]'), Play(ending="cut"), Play('["chat"]')]
    rig = start_hosted("llamacpp")
    rig.until(lambda: rig.conditions.get("model") == (True, "llamacpp default"))
    assert rig.say(VAGUE).outcome == "failed"
    wait_for(lambda: not server.plays)
    assert server.requests[2] == server.requests[0]


def test_a_local_model_decides_before_it_talks(start_hosted, server):
    server.plays += [Play('["chat"]'), Play('["chat"]'), Play('{"say": "Tea \\"time\\"! Enjoy."}')]
    rig = start_hosted("llamacpp")
    rig.until(lambda: rig.conditions.get("model") == (True, "llamacpp default"))
    assert rig.say(VAGUE).outcome == "answered"
    assert [reply.text for reply in rig.replies] == ['Tea "time"!', "Enjoy.", ""]
    _, decide, talk = (body["messages"] for _, body, _ in server.requests)
    assert decide[:-1] == talk[:-1], "the two calls must share the server's one cached prompt"


@every_api
def test_a_schema_constrains_the_text(server, api):
    schema = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
    name = "claude" if api == "claude" else "openai"
    provider = open_provider(Connection(name, "", server.url, "BIDDABLE_TEST_KEY", api))
    server.plays.append(Play("{}"))

    async def complete():
        completion = await provider.complete(
            Prompt("Be brief.", (Message("user", "Hi"),), schema), 60
        )
        await provider.close()
        return completion

    assert asyncio.run(complete()).text == "{}"
    assert json.dumps(schema) in json.dumps(server.requests[0][1])


def test_a_shadow_is_logged_and_never_acted_on(start_brain, server, monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    rig = start_brain(shadow_provider="claude", shadow_model_url=server.url, limits={"trust": True})
    server.plays.append(decides("sit"))
    assert rig.say(VAGUE).outcome == "unknown"
    log = tmp_path / "shadow.jsonl"
    record = json.loads(wait_for(lambda: log.exists() and log.read_text()))
    assert (record["format"], record["text"], record["steps"]) == (1, VAGUE, [])
    assert record["shadow"]["steps"] == [{"action": "sit", "args": {}}]
    assert not rig.requests


@pytest.mark.parametrize(
    ("connection", "cause"),
    [
        (Connection("groq"), "no default model"),
        (Connection("groq", "m"), "set GROQ_API_KEY"),
        (Connection("vllm", "m", "localhost:8000"), "must look like"),
        (Connection("vllm", "m", "http://me:secret@localhost"), "no credentials"),
    ],
)
def test_a_provider_that_cannot_work_is_refused_at_the_start(connection, cause, monkeypatch):
    monkeypatch.delenv("GROQ_API_KEY", raising=False)
    with pytest.raises(BiddableError, match=cause) as caught:
        open_provider(connection)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    "bad", [{"provider": "hal"}, {"model_extra_body": "[1]"}, {"model_extra_body": "{"}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(BiddableError, match=next(iter(bad))):
        validate(BrainSettings, bad)
