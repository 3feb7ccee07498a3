import pytest
from support.graph import running_graph


@pytest.fixture(scope="module", params=["go2", "duck"])
def either_robot(request):
    """One graph for each robot, shared by the tests that must hold on both."""
    with running_graph(robot=request.param, sim_speed=4, allow_high_risk=True) as graph:
        yield graph


@pytest.fixture
def graph(either_robot):
    either_robot.restore()
    return either_robot
