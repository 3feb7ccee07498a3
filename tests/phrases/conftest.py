import runpy
from pathlib import Path

import pytest

from biddable.brain.phrases import Phrasebook
from biddable.robots.registry import ROBOTS, load_robot

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def catalogues():
    return {robot: load_robot(robot).catalogue for robot in ROBOTS}


@pytest.fixture(scope="session")
def books(catalogues):
    return {robot: Phrasebook(catalogue) for robot, catalogue in catalogues.items()}


@pytest.fixture(scope="session")
def benchmark_script():
    return runpy.run_path(str(HERE.parents[1] / "benchmarks" / "understanding.py"))


@pytest.fixture(scope="session")
def judge(benchmark_script):
    return benchmark_script["judge"]


@pytest.fixture(scope="session")
def labelled(benchmark_script):
    tables = sorted((HERE / "data").glob("*.tsv"))
    return [case for table in tables for case in benchmark_script["read_cases"](table)]
