"""A malformed contract is refused with the file, the line and the cause."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.goals import SOURCE

from biddable.actions.contract import Budget, Contract
from biddable.brain.goals.files import parse_goal, read_source, shipped_goal
from biddable.brain.goals.scripted import compile_script
from biddable.brain.goals.tools import load_tools
from biddable.errors import BiddableError
from biddable.paths import config_dir
from biddable.robots.registry import load_robot

GO2 = load_robot("go2").catalogue


def checked(source):
    goal = parse_goal(source, "my.yaml")
    compile_script(goal, load_tools(()))
    return goal


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("version: 1", "version: 2", 1, "version: Input should be '1'"),
        ("allow:", "alow:", 4, "alow: there is no such key"),
        ("[turn, walk]", "turn", 4, "allow: Input should be a valid list"),
        ("[turn, walk]", "[turn, walk", 5, "expected ',' or ']'"),
        ("ask: [sit]", "allow: [sit]", 5, "allow is given twice"),
        ("ask: [sit]", "trust: true", 5, "trust: there is no such key"),
        ("acted", "hoped", 3, "success: Input should be 'looked'"),
        ("  steps: 5\n", "", 6, "budget.steps: it is missing"),
        ("  steps: 5", "\tsteps: 5", 7, "cannot start any token"),
        ("steps: 5", "steps: 2.5", 7, "budget.steps: Input should be a valid integer"),
        ("seconds: 60", "seconds: nan", 8, "budget.seconds: Input should be a finite number"),
        ("metres: 1", "metres: -1", 9, "budget.metres: Input should be greater than or equal"),
        ("- act:", "- fly:", 12, "script: there is no tool 'fly'"),
        ("action: turn, ", "", 12, "script.act.action: it is missing"),
        ("[turn, walk]\nask: [sit]", "&a [turn]\nask: *a", 4, "alias"),
        ("Turn on", "Turn\x00on", 2, "special characters are not allowed"),
        (SOURCE, "", 1, "goal: it is missing"),
        (SOURCE, "just words", 1, "it must hold `name: value` entries"),
        (SOURCE, "[" * 5000, 1, "nested too deeply"),
        (SOURCE, "#" * 20_001, 1, "at most 20000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(BiddableError, match=rf"^my\.yaml:{line}: .*{re.escape(cause)}"):
        checked(SOURCE.replace(old, new))


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    messy = "\n\n".join(SOURCE.upper().replace("SIT", "ＳＩＴ").splitlines()).replace(
        "\n", "  \r\n"
    )
    (tmp_path / "goal.yaml").write_text(messy, encoding="utf-8-sig", newline="")
    goal = checked(read_source(tmp_path / "goal.yaml"))
    assert goal.contract(GO2) == Contract(("turn", "walk"), ("sit",), Budget(5, 60, 1, 3))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.integers(0, len(SOURCE)), st.integers(0, 9), st.text(":-[]{}&*!?|>#'\"\n ,a1", max_size=4)
)
def test_no_edit_gives_anything_but_a_goal_or_a_located_error(at, cut, added):
    try:
        checked(SOURCE[:at] + added + SOURCE[at + cut :])
    except BiddableError as error:
        message = str(error)
    else:
        return
    assert re.match(r"my\.yaml:\d+: \S", message)


@pytest.mark.parametrize("path", sorted((config_dir() / "goals").glob("*.yaml")), ids=str)
def test_the_shipped_goals_are_sound(path):
    goal = shipped_goal(path.stem)
    assert bool(compile_script(goal, load_tools(()))) == (path.stem != "open")
    assert not goal.lacking(load_robot("duck").catalogue)
    assert bool(goal.lacking(GO2)) == (path.stem == "find-and-kick")


def test_the_command_refuses_it_before_it_looks_for_a_graph(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_bytes(SOURCE.replace("acted", "é").encode("latin-1"))
    command = [sys.executable, "-m", "biddable.cli", "goal", str(path)]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 2
    assert finished.stderr == f"biddable goal: {path}:3: it is not UTF-8 text\n"
