from contextlib import ExitStack

import pytest
from support.brain import running_brain
from support.model_server import KEY, ModelServer

KEY_VARIABLE = "BIDDABLE_TEST_KEY"


@pytest.fixture
def start_brain(tmp_path):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(running_brain(tmp_path, **settings))


@pytest.fixture
def rig(start_brain):
    return start_brain()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ModelServer() as running:
        yield running


@pytest.fixture
def start_hosted(start_brain, server):
    """Starts a brain whose provider is the loopback server."""

    def start(api="claude", **settings):
        provider = {"chat": "openai", "responses": "openai"}.get(api, api)
        return start_brain(
            **{
                "provider": provider,
                "model_url": server.url if api == "claude" else f"{server.url}/v1",
                "model_key_variable": KEY_VARIABLE,
                "model_api": "responses" if api == "responses" else "auto",
                **settings,
            }
        )

    return start
