"""The commands, as a person runs them, against one simulated Go2."""

import json
import os
import pty
import select
import subprocess
import time
from pathlib import Path

import pytest
from support.graph import running_graph
from support.waiting import wait_for

from biddable.audit.replay import read_records
from biddable.nodes.claims import find_graphs


@pytest.fixture(scope="module")
def shared_graph():
    with running_graph(sim_speed=8, allow_high_risk=True, fence_radius=2, namespace="rex") as graph:
        yield graph


@pytest.fixture
def graph(shared_graph):
    shared_graph.restore()
    return shared_graph


def actions(report):
    return [step["action"] for step in report["steps"]]


def motions(graph, since):
    return [entry["name"] for entry in graph.simulator.wire(since, "motion")]


def test_do_and_status(graph):
    report = graph.do("座って")
    assert (report["outcome"], report["steps"]) == ("done", [{"action": "sit", "args": {}}])
    assert report["reply"]
    status = json.loads(graph.cli("status", "--json").stdout)
    assert (status["posture"], status["readiness"], status["latched"]) == (
        "sitting",
        "ready",
        False,
    )
    assert (set(status["pose"]), status["battery"] > 80) == ({"x", "y", "yaw"}, True)
    assert actions(graph.do("say hello")) == ["rise_sit", "hello"]


def test_only_a_person_says_yes_and_the_flag_is_not_enough_for_high_risk(graph):
    began = time.monotonic()
    unanswered = graph.cli("do", "walk forward 20 centimeters")
    assert (unanswered.returncode, "--yes" in unanswered.stdout) == (1, True)
    assert graph.do("--yes", "do a front flip")["outcome"] == "unconfirmed"
    assert graph.say("yes").outcome != "done"
    assert motions(graph, began) == []
    assert graph.do("--yes", "walk forward 20 centimeters")["outcome"] == "done"


def test_honest_reports_status_shows_no_old_reading(graph):
    graph.simulator.set(silent=True)
    wait_for(lambda: not graph.client.input.gate.state_known)
    finished = graph.cli("status", "--json")
    status = json.loads(finished.stdout)
    assert (finished.returncode, status["posture"], status["battery"]) == (1, "unknown", None)
    refused = graph.say("sit")
    assert (refused.outcome, refused.rule) == ("refused", "state_unknown")


def test_stop_always_works_during_a_trick_whose_call_has_not_returned(graph):
    graph.simulator.set(speed=1)
    dance = graph.client.say("do dance one and then sit")
    wait_for(lambda: graph.simulator.truth()["activity"])
    began = time.monotonic()
    stopped = graph.cli("stop")
    assert "cannot be interrupted" in stopped.stdout
    assert graph.simulator.truth()["activity"]
    assert graph.simulator.wire(began, "stop")
    assert graph.client.finish(dance).rule == "uninterruptible"
    graph.simulator.set(speed=8, posture="standing")
    graph.wait_until_idle()
    assert motions(graph, began) == []


def test_chat_takes_piped_lines(graph):
    lines = "\ufeffsit\r\n\r\n后退二十厘米\r\n好的\r\nturn left\r\nno\r\ndo a front flip\r\nyes\r\n"
    began = time.monotonic()
    shown = graph.cli("chat", stdin=lines).stdout
    assert "heard  sit" in shown
    assert "verdict  ask [consequential]: rise_sit, walk(distance=-0.2)" in shown
    assert "result  done: rise_sit, walk" in shown
    assert "result  unconfirmed" in shown
    assert set(motions(graph, began)) == {"Sit", "RiseSit", "Move"}


def test_stop_always_works_by_key_in_the_console(graph):
    ours, theirs = pty.openpty()
    environment = {**graph.environment, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    console = subprocess.Popen(
        graph.command("chat"), env=environment, stdin=theirs, stdout=theirs, stderr=theirs
    )
    screen = bytearray()

    def shows(text):
        while select.select([ours], [], [], 0)[0]:
            screen.extend(os.read(ours, 4096))
        return text.encode() in screen

    try:
        wait_for(lambda: shows("Ctrl-D") and shows(">"), "the prompt")
        os.write(ours, b"walk forward 1.5 meters\r")
        wait_for(lambda: shows("[consequential]"), "the question")
        os.write(ours, b"yes\r")
        wait_for(lambda: graph.simulator.truth()["moving"], "the walk")
        os.write(ours, b"\x1b")
        wait_for(lambda: shows("the robot is at rest"), "the stop")
        assert not graph.simulator.truth()["moving"]
        os.write(ours, b"\x04")
        wait_for(lambda: shows("") and console.poll() is not None, "the console to end")
        assert console.returncode == 0
    finally:
        console.kill()


def test_the_fence_survives_a_restart_of_the_compiler(graph):
    graph.simulator.set(place=[0.0, 0.0, 0.0])
    graph.simulator.set(remote=[0.01, 0.0, 0.0])
    wait_for(lambda: graph.client.state.manual)
    graph.restore()
    assert graph.say("walk forward 50 centimeters", yes=True).outcome == "done"
    with graph.restarting("safety_compiler_node"):
        os.kill(graph.pid("safety_compiler_node"), 9)
    graph.wait_until_idle()
    assert graph.say("walk forward 1.8 meters").rule == "fence"
    assert graph.say("walk backward 2.2 meters").rule == "declined"


def test_the_audit_log_replays_and_holds_no_memory(graph):
    assert graph.say("remember that the code is swordfish").outcome == "done"
    last = graph.say("sit")
    folder = Path(graph.settings["data_dir"]) / "audit"
    wait_for(lambda: any(r.type == "result" and r.id == last.id for r in read_records(folder, [])))
    assert not any(b"swordfish" in file.read_bytes() for file in folder.iterdir())
    assert graph.cli("replay", folder).stdout.endswith(" 0 changed\n")
    changed = graph.cli("replay", folder, "disabled_actions:=sit").stdout
    assert f"{last.id} sit: accepted [allowed] sit -> refused [allow_list]" in changed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["do"], "TEXT or --audio"),
        (["do", "x" * 2001], "the limit is 2000"),
        (["do", "--audio", __file__], Path(__file__).name),
        (["do", "--audio", "missing.wav"], "missing.wav"),
    ],
)
def test_bad_input_is_named(graph, words, cause):
    finished = graph.cli(*words)
    assert (finished.returncode, cause in finished.stderr, finished.stdout) == (2, True, "")


def test_closed_by_default_commands_find_a_private_graph_only_by_its_domain(graph, monkeypatch):
    address = graph.description.address
    monkeypatch.setenv("ROS_DOMAIN_ID", str(address.domain))
    assert find_graphs() == find_graphs("rex") == [address]
    monkeypatch.delenv("ROS_DOMAIN_ID")
    with pytest.raises(Exception, match="no graph is running"):
        find_graphs("rex")
