"""What the set-up decides before it installs anything."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAGES = ("interpreter", "dependencies", "tests", "messages", "package")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "a clone"
    for name in ("scripts", "requirements", "cmake", "msg", "srv", "launch"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("CMakeLists.txt", "package.xml"):
        shutil.copy(ROOT / name, folder)
    (folder / "config").mkdir()
    (folder / "src").mkdir()
    (folder / "src/old.py").touch()
    return folder


def run(clone, *command, **variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)


def digests(clone):
    script = f"source scripts/lib/environment.sh; for s in {' '.join(STAGES)}; do digest $s; done"
    return dict(zip(STAGES, run(clone, "bash", "-c", script).stdout.splitlines(), strict=True))


def assert_refused(finished, *phrases):
    assert finished.returncode == 1
    assert not finished.stdout
    for phrase in phrases:
        assert phrase in finished.stderr


@pytest.mark.parametrize("script", ["scripts/run", "scripts/test"])
def test_foxy_is_pointed_to_the_container(clone, script):
    finished = run(clone, script, ROS_DISTRO="foxy", AMENT_PREFIX_PATH="/opt/ros/foxy")
    assert_refused(finished, "foxy", "container")


def test_arm_without_ros_is_pointed_to_the_container(clone):
    uname = clone / "uname"
    uname.write_text('#!/bin/sh\n[ "$1" = -m ] && echo aarch64 || echo Linux\n')
    uname.chmod(0o755)
    finished = run(clone, "scripts/run", PATH=f"{clone}:{os.environ['PATH']}")
    assert_refused(finished, "aarch64", "container")


def test_a_python_that_cannot_be_used_is_named(clone):
    sourced = {"ROS_DISTRO": "jazzy", "AMENT_PREFIX_PATH": "/opt/ros/jazzy"}
    finished = run(clone, "scripts/run", BIDDABLE_PYTHON="python2.0", **sourced)
    assert_refused(finished, "python2.0", "3.10")


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("src/old.py", set()),
        ("src/__pycache__/old.pyc", set()),
        ("src/new.py", {"package"}),
        ("config/new.yaml", {"package"}),
        ("CMakeLists.txt", {"package"}),
        ("msg/Stop.msg", {"messages"}),
        ("srv/New.srv", {"messages"}),
        ("requirements/runtime.txt", {"dependencies"}),
        ("requirements/ros.txt", {"dependencies", "messages"}),
        ("requirements/test.txt", {"tests"}),
    ],
)
def test_a_change_redoes_only_the_stages_made_from_it(clone, file, stale):
    before = digests(clone)
    (clone / file).parent.mkdir(exist_ok=True)
    with (clone / file).open("a") as changed:
        changed.write("# changed\n")
    after = digests(clone)
    assert {stage for stage in STAGES if before[stage] != after[stage]} == stale


def test_a_stop_does_not_wait_for_a_rebuild(clone):
    state = clone / ".setup/wheels"
    (state / "install/bin").mkdir(parents=True)
    (state / "install/bin/biddable").symlink_to(shutil.which("echo"))
    (state / "dependencies.sh").touch()
    (state / "package.sh").write_text(f'PATH="{state}/install/bin:$PATH"')
    finished = run(clone, "scripts/run", "stop", "--emergency", BIDDABLE_PYTHON="python2.0")
    assert (finished.stdout, finished.stderr) == ("stop --emergency\n", "")
