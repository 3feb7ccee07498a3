import pytest
from support.model_server import KEY, ModelServer


@pytest.fixture(scope="module")
def model_server():
    with pytest.MonkeyPatch.context() as patch, ModelServer() as running:
        patch.setenv("BIDDABLE_TEST_KEY", KEY)
        patch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture
def server(model_server):
    model_server.plays.clear()
    model_server.requests.clear()
    model_server.hanging.clear()
    model_server.abandoned.clear()
    return model_server
