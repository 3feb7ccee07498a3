import os
import signal
from pathlib import Path

import pytest
from support.ssh import piped_host
from support.waiting import wait_for

from biddable.errors import BiddableError
from biddable.robots.duck.settings import DuckLinkSettings
from biddable.settings import validate


@pytest.fixture
def host(bench, monkeypatch):
    return piped_host(bench.folder, monkeypatch)


def test_both_sockets_are_forwarded_and_a_dead_ssh_is_replaced(bench, host):
    duck = bench.simulate().connect(duck_host=host)
    wait_for(lambda: duck.driver.state().clearance > 0, "depth to arrive")
    os.kill(int((bench.folder / "pid").read_text()), signal.SIGKILL)
    wait_for(lambda: len(duck.sent(name="robot.subscribe")) == 2, "a second session")
    duck.until(stance="standing")
    duck.do("sit")
    assert duck.truth("posture") == "sitting"

    stops = len(duck.sent("stop"))
    duck.driver.close()
    wait_for(lambda: len(duck.sent("stop")) > stops, "the last stop")
    ssh = Path("/proc", (bench.folder / "pid").read_text().strip())
    wait_for(lambda: not ssh.exists(), "ssh to end")


def test_a_refused_key_is_named(bench, host):
    (bench.folder / "user.pub").write_text("")
    with pytest.raises(BiddableError, match="Permission denied"):
        bench.connect(duck_host=host)


def test_a_socket_that_is_missing_on_the_duck_is_named(bench, host):
    with pytest.raises(BiddableError, match=r"duck\.invalid:.*duck\.sock.*open failed"):
        bench.connect(duck_host=host)


@pytest.mark.parametrize("text", ["-oProxyCommand=x", "me@-oX", "-v", "a b", "a;b", "duck\n", "@a"])
def test_a_host_is_never_an_option_or_a_command(text):
    with pytest.raises(BiddableError, match="duck_host"):
        validate(DuckLinkSettings, {"duck_host": text})
