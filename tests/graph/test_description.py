import json
from contextlib import closing
from pathlib import Path

import pytest

from biddable.errors import BiddableError
from biddable.graph.description import describe
from biddable.graph.parts import MODES, all_fields


def parameters(node, mode="sim", **arguments):
    with closing(describe(mode, arguments, private=True)) as graph:
        process = next(each for each in graph.processes if each.name == node)
        return json.loads(Path(process.arguments[-1]).read_text())["/**"]["ros__parameters"]


def limits(tmp_path, text, encoding="utf-8", **arguments):
    file = tmp_path / "params.yaml"
    file.write_bytes(text.encode(encoding))
    return parameters("safety_compiler_node", params_file=str(file), **arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"alow_high_risk": "true"}, "did you mean allow_high_risk"),
        ({"max_speed": "9"}, "max_speed:='9'.*less than or equal to 0.6"),
        ({"fence_radius": "nan"}, "fence_radius"),
        ({"confirm": "never"}, "'auto' or 'always'"),
        ({"robot": "spot"}, "choose from go2, duck"),
        ({"namespace": "9 lives"}, "namespace"),
        ({"params_file": "missing.yaml"}, "missing.yaml"),
        ({"network_interface": "eth0"}, "real robot"),
        ({"robot": "duck", "duck_host": "duck@pond"}, "real robot"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(BiddableError, match=cause):
        describe("sim", arguments, private=True)


@pytest.mark.parametrize(
    "text",
    [
        "/**:\n  ros__parameters:\n    fence_radius: 2\n    confirm: always\n",
        "safety_compiler_node:\r\n\r\n  ros__parameters:\r\n"
        "    Fence_Radius: 2.0\r\n    confirm: ALWAYS\r\n",
        "fence_radius: '2'\nconfirm: Always\n",
        "/rex/safety_compiler_node:\n  ros__parameters: {fence_radius: 2}\n"
        "/**:\n  ros__parameters: {fence_radius: 9, confirm: always}\n"
        "/other/**:\n  ros__parameters: {fence_radius: 50}\n",
    ],
)
def test_a_parameter_file_as_people_write_it(tmp_path, text):
    read = limits(tmp_path, text, "utf-8-sig", namespace="rex")
    assert (read["fence_radius"], read["confirm"]) == (2.0, "always")


def test_an_argument_overrides_the_file(tmp_path):
    read = limits(tmp_path, "max_steps: 2", max_steps="3", disabled_actions="[sit, hello]")
    assert (read["max_steps"], read["disabled_actions"]) == (3, ["sit", "hello"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fence_radus: 2", "fence_radus.* in .*params.yaml: did you mean fence_radius"),
        ("compiler:\n  ros__parameters: {fence_radius: 2}", "not one of our nodes"),
        ("a: b\n\tc: d", "line 2"),
        ("- fence_radius", "names and values"),
    ],
)
def test_a_bad_parameter_file_is_named(tmp_path, text, cause):
    with pytest.raises(BiddableError, match=cause):
        limits(tmp_path, text)


def test_closed_by_default_a_shared_file_cannot_lead_a_simulation_to_the_robot(tmp_path):
    file = tmp_path / "params.yaml"
    file.write_text("network_interface: eth0\nrobot_domain: 0\nduck_host: duck@pond\n")
    go2 = parameters("go2_bridge_node", params_file=str(file))
    assert (go2["network_interface"], go2["robot_domain"] > 0) == ("lo", True)
    assert parameters("tts_node", params_file=str(file), robot="duck")["duck_host"] == ""
    assert not parameters("tts_node", params_file=str(file)).get("duck_host")


def test_only_the_hardware_graph_needs_the_wake_word():
    assert parameters("asr_node")["require_wake_word"] is False
    assert all_fields("hardware")["require_wake_word"].default is True


@pytest.mark.parametrize("mode", MODES)
def test_every_parameter_has_a_description_and_every_number_a_range(mode):
    for name, field in all_fields(mode).items():
        assert field.description, name
        if field.annotation in (int, float):
            assert len(field.metadata) >= 2, name
