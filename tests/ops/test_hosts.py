"""Which machine runs what. No peer here needs a route or a name server."""

from contextlib import closing

import pytest

from biddable.errors import BiddableError
from biddable.graph.description import Choices, describe

ROBOT = {"go2_bridge_node", "safety_compiler_node", "camera_node"}


@pytest.mark.parametrize(
    ("speech_host", "on_robot"), [("server", ROBOT), ("robot", ROBOT | {"asr_node", "tts_node"})]
)
def test_each_node_runs_on_exactly_one_machine(speech_host, on_robot):
    def names(role):
        choices = Choices("hardware", {"host_role": role, "speech_host": speech_host})
        return {part.name for part in choices.parts}

    assert names("robot") == on_robot
    assert names("server") == names("all") - on_robot


@pytest.mark.parametrize(
    ("mode", "arguments", "cause"),
    [
        ("sim", {"peers": "127.0.0.1"}, "a simulation stays on this machine"),
        ("sim", {"host_role": "server"}, "a simulation stays on this machine"),
        ("hardware", {"host_role": "robot"}, "needs peers"),
        ("hardware", {"peers": "127.0.0.1"}, "only this machine"),
        ("hardware", {"peers": "0.0.0.0"}, "not one machine"),
        ("hardware", {"peers": "239.255.0.1"}, "not one machine"),
    ],
)
def test_closed_by_default_and_opened_only_to_named_machines(mode, arguments, cause):
    with pytest.raises(BiddableError, match=cause):
        describe(mode, arguments, private=True)


def test_closed_by_default_a_robots_file_does_not_open_a_simulation(tmp_path):
    file = tmp_path / "robot.yaml"
    file.write_text("peers: [127.0.0.1]\nhost_role: robot\n")
    with closing(describe("sim", {"params_file": str(file)}, private=True)) as graph:
        assert graph.environment["FASTRTPS_DEFAULT_PROFILES_FILE"].endswith("_local.xml")
        assert "brain_node" in [process.name for process in graph.processes]
