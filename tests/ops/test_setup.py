import io
import os
import pty
import subprocess
import sys
import threading
from argparse import Namespace
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.hosts import BIDDABLE
from support.simulators import simulated
from support.waiting import wait_for

from biddable.cli import questions, setup
from biddable.errors import BiddableError
from biddable.graph.description import describe
from biddable.graph.parameter_file import read_parameter_file, write_parameter_file
from biddable.nodes import claims, network
from biddable.terminal import plain

FORMAT_1 = """/**:
  ros__parameters:
    format_version: 1
    robot: go2
    network_interface: eth0
    microphone: auto
    provider: auto
    model: ''
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config" / "robot.yaml"


@pytest.fixture
def answer(file, monkeypatch):
    monkeypatch.setattr(questions, "_microphones", lambda: ["Wireless GO II RX: USB Audio"])

    def run(text, first_run=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert setup.run(Namespace(params_file=file, first_run=first_run)) == 0
        return read_parameter_file(str(file))

    return run


def existing(file, text):
    file.parent.mkdir()
    file.write_text(text)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_piped_answers_make_a_file_that_a_graph_takes(answer, file, ending):
    lines = ["\ufeffGo2", " enp3s0 ", "3", "Claude", "", "ポチ,Pochi"]
    assert answer(ending.join(lines)) == {
        "robot": "go2",
        "network_interface": "enp3s0",
        "microphone": "Wireless GO II RX: USB Audio",
        "provider": "claude",
        "model": "",
        "wake_word": "ポチ,Pochi",
    }
    assert "format_version: 1" in file.read_text(encoding="utf-8")
    with closing(describe("hardware", {"params_file": str(file)}, private=True)) as graph:
        assert graph.settings["wake_word"] == "ポチ,Pochi"


def test_an_earlier_file_loses_nothing(answer, file):
    earlier = "# mine\nrobot: duck\nduck_host: me@duck\nbattery_low: 25\nwake_word: Quackers\n"
    existing(file, earlier)
    first = answer("\n\nnone\n")
    assert first.items() >= {"duck_host": "me@duck", "battery_low": 25}.items()
    assert (first["microphone"], first["wake_word"]) == ("none", "Quackers")
    assert answer("") == first
    assert answer("\n-\n")["duck_host"] == ""
    backups = sorted(file.parent.glob("*.bak"))
    assert (len(backups), backups[0].read_text()) == (2, earlier)


def test_one_providers_address_and_key_do_not_pass_to_the_next(answer, file):
    existing(file, "provider: vllm\nmodel: m\nmodel_url: http://127.0.0.1:1\n")
    assert "model_url" not in answer("duck\n\n\nclaude\n")


@pytest.mark.parametrize(
    ("earlier", "answers", "cause"),
    [
        ("", "cat\n", "robot: unknown robot"),
        ("", "9\n", "from 1 to 2"),
        ("", "go2\n-\n", "a Go2 needs one"),
        ("", "duck\n-oProxyCommand=x\n", "duck_host"),
        ("", "duck\n\n\nnobody\n", "provider"),
        ("", "duck\n\n\ngemini\n\n", "no default model"),
        ("", "duck\n\n\n\n\na\n", "too short"),
        ("", "x" * 5000, "1000 bytes"),
        ("robot: [", "", "cannot read"),
        ("format_version: 2\nnovelty: 1", "", "format_version 2.*upgrade"),
        ("/duck/**:\n  ros__parameters:\n    robot: duck\n", "", "other namespaces"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_named_and_changes_nothing(answer, file, earlier, answers, cause):
    existing(file, earlier)
    with pytest.raises(BiddableError, match=cause):
        answer(answers)
    assert [each.read_text() for each in file.parent.iterdir()] == [earlier]


def test_the_first_format_still_opens(file):
    existing(file, FORMAT_1)
    assert read_parameter_file(str(file)).keys() == {
        *("robot", "network_interface", "microphone", "provider", "model")
    }


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text(max_size=30).map(plain) | st.sampled_from(["no", "1.0", "~", "a: b", "#"]))
def test_any_answer_is_read_back_as_it_was_written(tmp_path_factory, text):
    file = tmp_path_factory.mktemp("setup") / "robot.yaml"
    write_parameter_file(file, {"microphone": text})
    assert read_parameter_file(str(file)) == {"microphone": text}


def test_only_a_person_says_yes_to_the_first_run(answer):
    with pytest.raises(BiddableError, match="terminal"):
        answer("y\n" * 9, first_run=True)


def test_the_first_run_asks_before_each_step(file):
    domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
    keyboard, terminal = pty.openpty()
    screen = bytearray()

    def watch():
        with suppress(OSError):
            while text := os.read(keyboard, 4096):
                screen.extend(text)

    with holder, simulated("go2", sim_speed=20, sim_posture="lying") as (simulator, link):
        write_parameter_file(file, link)
        process = subprocess.Popen(
            [*BIDDABLE, "setup", "--first-run", "--params-file", file],
            env={**os.environ, "ROS_DOMAIN_ID": str(domain)},
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
        )
        os.close(terminal)
        threading.Thread(target=watch, daemon=True).start()
        # Typed ahead, so it answers nothing.
        os.write(keyboard, b"y\n")
        postures = []
        try:
            for number in range(1, 7):
                wait_for(
                    lambda n=number: screen.count(b"[y/N]") == n or process.poll(), "it to ask", 60
                )
                assert process.poll() is None, screen.decode()
                postures.append(simulator.truth()["posture"])
                assert number > 1 or not simulator.wire(kind="motion")
                os.write(keyboard, b"y\n")
            assert process.wait(60) == 0
        finally:
            process.terminate()
            process.wait()
            os.close(keyboard)
        assert postures == ["lying", "standing", "sitting", "standing", "lying", "standing"]
        assert simulator.truth()["x"] == pytest.approx(0.3, abs=0.1)
