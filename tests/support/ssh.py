"""Real ssh and a real sshd, joined by a pipe, so that nothing touches the network."""

import getpass
import os
import shutil
import subprocess
from pathlib import Path

import pytest

SSH = shutil.which("ssh")
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


def piped_host(folder, monkeypatch, sshd_config=""):
    """A user@host that `ssh` now reaches. `folder / "pid"` holds the newest ssh's process id."""
    if not (SSH and SSHD):
        pytest.skip("needs openssh-client and openssh-server")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "sshd_config").write_text(
        f"HostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nStrictModes no\n"
        + sshd_config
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
