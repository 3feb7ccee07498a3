import json
import signal
import subprocess
import sys

import pytest
from support.waiting import wait_for

from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.robots.go2 import ROBOT, api
from biddable.robots.go2.settings import Go2SimulatorSettings
from biddable.settings import validate
from biddable.sim.go2.robot import SimulatedGo2
from biddable.sim.go2.services import Services, read_call

# Unitree's own clients, with none of our code in the process.
STOCK_SDK = """
import json, sys
from unitree_sdk2py.core.channel import ChannelFactoryInitialize, ChannelSubscriber
from unitree_sdk2py.go2.sport.sport_client import SportClient
from unitree_sdk2py.go2.video.video_client import VideoClient
from unitree_sdk2py.idl.unitree_go.msg.dds_ import SportModeState_
ChannelFactoryInitialize(int(sys.argv[1]), "lo")
state = ChannelSubscriber("rt/sportmodestate", SportModeState_)
state.Init()
sport, video = SportClient(), VideoClient()
for client in (sport, video):
    client.SetTimeout(20)
    client.Init()
seen = [sport.GetServerApiVersion(), sport.Sit(), sport.StandDown(), sport.RiseSit()]
seen += [sport.SpeedLevel(1), sport.Move(0.25, 0.0, 0.0), video.GetImageSample()[1][:2]]
seen += [sport.Pose(True), sport.Euler(0.1, 0.2, 0.3), state.Read(20).mode]
print(json.dumps(seen))
"""


class Go2(SimulatedGo2):
    """On its own clock, without DDS."""

    def __init__(self, **settings):
        super().__init__(Go2SimulatorSettings(**settings))

    def call(self, api_id, parameter="{}", then=0.0, service=api.SPORT):
        code, _ = Services(self).handle(read_call(service, api_id, parameter))
        self.advance(then)
        return code


FORWARD = '{"x": 0.5, "y": 0, "z": 0}'


def test_the_unmodified_sdk_drives_it_and_a_new_driver_ends_its_pose(bench):
    run = subprocess.run(
        [sys.executable, "-c", STOCK_SDK, str(bench.domain)], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == [[0, "1.0.0.1"], 0, -1, 0, 0, 0, [255, 216], 0, 0, 0]
    sent = {entry["name"]: entry["args"] for entry in bench.simulator.wire(bench.since, "motion")}
    # The same words as the driver's, in the tests of steps and stops.
    assert sent["Move"] == {"x": 0.25, "y": 0, "z": 0}
    assert sent["Euler"] == {"x": 0.1, "y": 0.2, "z": 0.3}
    assert (sent["SpeedLevel"], sent["Pose"]) == ({"data": 1}, {"data": True})
    assert bench.truth()["held"] == ["pose"]
    with bench.open():
        wait_for(lambda: not bench.truth()["held"])


@pytest.mark.parametrize("action", api.ACTIONS)
def test_the_drivers_ids_mean_the_same_to_the_simulator(action):
    call = read_call(*api.ACTIONS[action][:2], "{}")
    assert call.name.lower() == action.replace("_", "")


def test_a_move_is_accepted_but_ignored_after_stand_up():
    robot = Go2(sim_posture="lying")
    assert [robot.call(1004, then=3), robot.call(1008, FORWARD, then=1)] == [0, 0]
    assert robot.truth()["x"] == 0
    robot.call(1002, then=1)
    robot.call(1008, FORWARD, then=3)
    # One Move holds for one second.
    assert robot.truth()["x"] == pytest.approx(0.5, abs=0.03)
    assert not robot.truth()["moving"]


def test_damp_drops_a_standing_robot():
    robot = Go2()
    robot.call(1001, then=1)
    assert (robot.truth()["stance"], robot.truth()["collapses"]) == ("limp", 1)


def test_a_plain_walk_bumps_into_the_wall():
    robot = Go2()
    robot.apply({"place": [6, 0, 0]})
    robot.call(1008, FORWARD, then=1)
    assert robot.truth()["last_collision"] == "front wall"


def test_the_remote_is_dead_while_avoidance_control_is_held():
    robot = Go2()
    robot.apply({"remote": [0.5, 0, 0]})
    robot.call(1004, '{"is_remote_commands_from_api": true}', then=1, service=api.AVOID)
    assert robot.truth()["x"] == 0
    robot.call(1004, '{"is_remote_commands_from_api": false}', then=1, service=api.AVOID)
    assert robot.truth()["x"] > 0.4


@pytest.mark.parametrize(
    "parameter",
    ["", "[", "[1]", "null", '{"x": NaN, "y": 0, "z": 0}', '{"x": "a", "y": [], "z": 0}'],
)
def test_a_bad_parameter_gets_its_code(parameter):
    assert Go2().call(1008, parameter) == 3204


def test_the_firmware_generations_differ():
    assert [Go2(sim_firmware=name).call(1033) for name in ("mcf", "legacy")] == [3203, 0]
    assert Go2(sim_posture="lying").controller.report()[:2] == (0, 1004)
    assert Go2(sim_posture="lying", sim_firmware="legacy").controller.report()[:2] == (5, 0)


@pytest.mark.parametrize("change", [{"posture": "flying"}, {"batery": 1}, {"push": [0, 1, 0]}])
def test_the_side_door_refuses_what_it_cannot_do(change):
    with pytest.raises(BiddableError, match=next(iter(change))):
        Go2().apply(change)


def test_it_cannot_be_told_to_leave_loopback():
    with pytest.raises(BiddableError, match="bad parameter network_interface"):
        validate(ROBOT.simulator_settings, {"network_interface": "nowhere0"})


def test_signals_end_it_quietly_and_a_driver_outlives_it(new_bench):
    bench = new_bench()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        bench.process.send_signal(number)
    assert (bench.process.wait(30), bench.process.stderr.read()) == (0, "")
    bench.driver.drive(Velocity(0.2))
    bench.driver.halt()
