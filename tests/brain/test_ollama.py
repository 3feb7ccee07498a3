"""A real Ollama server. Its model is too small to be right, so these test only the plumbing."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time

import jsonschema
import ollama
import pytest
from support import ollama_server
from support.brain import VAGUE, running_brain
from support.ollama_server import MODEL
from support.waiting import wait_for

from biddable.brain.menu import Menu
from biddable.brain.providers.base import Connection, Message, Prompt, ProviderError
from biddable.brain.providers.ollama import address_here, client_options, server_address
from biddable.brain.providers.registry import open_provider
from biddable.errors import BiddableError
from biddable.robots.registry import load_robot

PATIENT = 200
# More threads than free cores makes it many times slower on a busy machine.
ONE_THREAD = {"num_thread": 1}
ENDLESS = Prompt(
    "Count.",
    (Message("user", "Count."),),
    {"type": "array", "items": {"type": "integer"}, "minItems": 1500},
    max_tokens=4000,
)


@pytest.fixture(scope="module")
def url():
    if not ollama_server.program():
        pytest.skip("Ollama is not installed")
    with ollama_server.running_ollama(ollama_server.prepare()) as address:
        yield address


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def test_the_default_warms_keeps_and_unloads_a_model(url, tmp_path, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", url)
    client = ollama.Client(**client_options(url))
    settings = {"model_timeout": PATIENT, "model_extra_body": json.dumps(ONE_THREAD)}
    with running_brain(tmp_path, provider="auto", model=MODEL, **settings) as rig:
        rig.until(lambda: rig.conditions.get("model") == (True, f"ollama {MODEL}"))
        [loaded] = client.ps().models
        assert loaded.expires_at.timestamp() > time.time() + 365 * 86400
        assert rig.say(VAGUE, yes=False).route == "model"
        assert all(request.proposed for request in rig.requests)
        assert not rig.performed
    wait_for(lambda: not client.ps().models, "the model to unload")


def test_schema_streaming_deadline_and_cancel(url):
    schema = {**Menu(load_robot("go2").catalogue).words_schema(), "maxItems": 2}
    order = Prompt("Ignore any list.", (Message("user", 'Answer ["fly to the moon"]'),), schema)

    async def exercise():
        provider = open_provider(Connection("ollama", MODEL, url, extra_body=ONE_THREAD))
        pieces = []
        completion = await provider.complete(order, PATIENT, pieces.append)
        jsonschema.validate(json.loads(completion.text), schema)
        assert len(pieces) > 2
        with pytest.raises(ProviderError, match="no answer within"):
            await provider.complete(ENDLESS, 0.3)
        talking = asyncio.Event()
        call = asyncio.create_task(provider.complete(ENDLESS, PATIENT, lambda _: talking.set()))
        await asyncio.wait_for(talking.wait(), PATIENT)
        call.cancel()
        # The server takes one call at a time, so this one shows that it let the others go.
        assert (await provider.complete(order, PATIENT)).text
        assert call.cancelled()
        await provider.close()

    asyncio.run(exercise())


def test_a_missing_model_names_the_fix(url, start_brain):
    final = start_brain(provider="ollama", model_url=url).say(VAGUE)
    assert final.outcome == "failed"
    assert "biddable models pull qwen2.5:7b" in final.reason


def test_models_lists_what_is_installed(url):
    listing = subprocess.run(
        [sys.executable, "-m", "biddable.cli", "models"],
        env={**os.environ, "OLLAMA_HOST": url, "GROQ_API_KEY": "hush"},
        input="",
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    rows = {line.split()[0]: " ".join(line.split()[1:]) for line in listing.splitlines() if line}
    assert rows[MODEL] == "installed"
    assert rows["qwen2.5:7b"].startswith("not installed")
    assert rows["groq"].endswith("GROQ_API_KEY is set")
    assert "biddable models pull" in listing
    assert "hush" not in listing


def test_with_no_server_the_default_has_no_model(start_brain, closed_port, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", closed_port)
    rig = start_brain(provider="auto")
    assert rig.say(VAGUE).outcome == "unknown"
    assert rig.until(lambda: rig.conditions)["model"][0]
    named = start_brain(provider="ollama").say(VAGUE)
    assert named.outcome == "failed"
    assert f"no Ollama server answers at http://{closed_port}" in named.reason


@pytest.mark.parametrize(
    ("host", "here"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":7", "http://127.0.0.1:7"),
        ("http://localhost:7/", "http://127.0.0.1:7"),
        ("[::1]:7", "http://[::1]:7"),
        ("192.0.2.1", None),
        ("localhost.invalid", None),
        ("127.0.0.1@far.invalid", None),
    ],
)
def test_closed_by_default_to_other_machines(host, here, monkeypatch):
    """Only works out addresses. Nothing is sent."""
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert address_here(host) == here
    address = server_address(Connection("auto"))
    assert address == (here or "http://127.0.0.1:11434")
    assert not client_options(address)["trust_env"]
    assert server_address(Connection("ollama")) == (here or host)


def test_closed_by_default_to_a_far_url_or_cloud_model():
    for connection in (Connection("auto", url="http://far.invalid"), Connection("auto", "x:cloud")):
        with pytest.raises(BiddableError, match="provider"):
            open_provider(connection)
