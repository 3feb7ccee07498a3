"""Real ssh and a real sshd, joined by a pipe, so that nothing touches the network."""

import getpass
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support.waiting import wait_for

from biddable.errors import BiddableError
from biddable.robots.duck.settings import DuckLinkSettings
from biddable.settings import validate

SSH = shutil.which("ssh")
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def host(bench, monkeypatch):
    if not (SSH and SSHD):
        pytest.skip("needs openssh-client and openssh-server")
    folder = bench.folder
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "sshd_config").write_text(
        f"HostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nStrictModes no\n"
    )
    if os.geteuid() == 0:
        # Run by root, sshd wants the empty folder that its service would have made.
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    check = subprocess.run([SSHD, "-tf", folder / "sshd_config"], capture_output=True, text=True)
    if check.returncode:
        pytest.skip(f"sshd cannot run here: {check.stderr}")
    (folder / "known_hosts").write_text(f"duck.invalid {(folder / 'host.pub').read_text()}")
    (folder / "ssh_config").write_text(
        f"ProxyCommand {SSHD} -i -f {folder}/sshd_config\nIdentityFile {folder}/user\n"
        f"IdentitiesOnly yes\nUserKnownHostsFile {folder}/known_hosts\n"
    )
    wrapper = folder / "ssh"
    wrapper.write_text(
        f'#!/bin/sh\necho $$ >{folder}/pid\nexec {SSH} -F {folder}/ssh_config "$@"\n'
    )
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return f"{getpass.getuser()}@duck.invalid"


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
