"""The declared dependencies, the pins and the installed programs agree with the source."""

import ast
import os
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from xml.etree import ElementTree

import pytest
from ament_index_python.packages import get_package_prefix
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from biddable.graph.description import file_settings
from biddable.graph.parts import parts
from biddable.robots.registry import ROBOTS, load_robot

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROJECT = PYPROJECT["project"]
# Released in step with a package that is declared.
COMPANIONS = {"pydantic_core"}


def pins(file):
    lines = (ROOT / "requirements" / file).read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def imported_packages():
    names = set()
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.split(".")[0] for name in names} - sys.stdlib_module_names - {"biddable"}


def test_every_import_is_declared():
    lines = sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"])
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    ros = {element.text for element in ElementTree.parse(ROOT / "package.xml").getroot()}
    providers = packages_distributions()
    undeclared = {
        name
        for name in imported_packages() - ros - COMPANIONS
        if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))
    }
    assert not undeclared


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("runtime.txt", PROJECT["dependencies"]),
        ("ros.txt", PROJECT["optional-dependencies"]["standalone"]),
        ("tools.txt", PYPROJECT["dependency-groups"]["tools"]),
        ("test.txt", PYPROJECT["dependency-groups"]["test"]),
    ],
)
def test_the_pins_are_plain_versions_that_meet_the_requirements(file, wanted):
    versions = {}
    for line in pins(file):
        pin = re.fullmatch(r"([\w.-]+)==([\w.]+)( ; [^/]+)?", line)
        assert pin, line
        versions.setdefault(pin[1], []).append(pin[2])
    for requirement in map(Requirement, wanted):
        pinned = versions.get(canonicalize_name(requirement.name))
        assert pinned, f"{requirement} is not pinned: run scripts/pin"
        assert all(map(requirement.specifier.contains, pinned)), requirement


@pytest.mark.parametrize("robot", ROBOTS)
def test_each_node_is_installed_as_a_program(robot):
    programs = Path(get_package_prefix("biddable")) / "lib" / "biddable"
    for part in parts("hardware", load_robot(robot)):
        assert os.access(programs / part.name, os.X_OK), part.name


def test_the_example_settings_are_accepted():
    assert file_settings({"params_file": ROOT / "docker/robot.yaml"})["robot"] == "go2"
