"""The bridge's own checks, on orders that a faulty compiler might give."""

import math
import queue
import time

import pytest
from support.bench import state, walk
from support.waiting import wait_for

from biddable.actions.catalogue import Call
from biddable.actions.plan import Token
from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.robots import bridge as bridge_module
from biddable.robots.bridge import Bridge
from biddable.robots.go2.catalogue import CATALOGUE
from biddable.robots.latch import Latch

TOKEN = Token("boot", 3, 100.0)
SPEED = Velocity(9, 9, 9)


class RecordingDriver:
    def __init__(self):
        self.wire = []

    def state(self):
        return state()

    def halt(self):
        self.wire.append("halt")

    def drive(self, velocity):
        self.wire.append(velocity)

    def perform(self, call, speed, permit):
        with permit.sending():
            self.wire.append((call, speed))
        if call.action == "walk":
            permit.pause(60)
        if call.action == "hello":
            raise KeyError("a fault in the driver")


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(bridge_module, "SILENCE", 30.0)
    driver, latch, reports = RecordingDriver(), Latch(tmp_path), queue.Queue()
    bridge = Bridge(CATALOGUE, driver, latch)
    bridge.heartbeat(TOKEN)

    def order(call, token=TOKEN, epoch=None, speed=SPEED):
        bridge.perform(call, speed, token, epoch or bridge.epoch, lambda *r: reports.put(r))

    yield bridge, driver.wire, latch, order, lambda: reports.get(timeout=30)[0]
    bridge.stop()


@pytest.mark.parametrize(
    "call", [Call("back_flip"), Call("fly"), Call("remember"), walk(6), walk(math.nan)], ids=str
)
def test_one_gate_a_bridge_checks_bounds_again(rig, call):
    _, wire, _, order, outcome = rig
    order(call)
    assert (outcome(), wire) == ("failed", [])


def test_one_gate_a_bridge_clamps_speeds_again(rig):
    bridge, wire, _, order, outcome = rig
    order(Call("sit"), speed=Velocity(math.nan, 1, 1))
    assert outcome() == "failed"
    order(Call("sit"))
    assert outcome() == "done"
    bridge.drive(Velocity(-9, 0, 0), TOKEN, bridge.epoch)
    bridge.drive(Velocity(math.inf, 0, 0), TOKEN, bridge.epoch)
    assert wire == [(Call("sit"), CATALOGUE.gait.top), Velocity(-0.6, 0, 0), "halt"]


@pytest.mark.parametrize("change", [{"boot": "other"}, {"stops": 2}, {"time": 60.0}])
def test_nothing_unasked_an_old_step_is_dropped(rig, change):
    _, wire, _, order, outcome = rig
    order(Call("sit"), token=TOKEN._replace(**change))
    assert (outcome(), wire) == ("stopped", [])


def test_stop_always_works_a_step_overtaken_by_a_direct_stop_never_starts(rig):
    bridge, wire, _, order, outcome = rig
    epoch = bridge.epoch
    bridge.stop()
    order(Call("sit"), epoch=epoch)
    bridge.drive(Velocity(0.1), TOKEN, epoch)
    assert (outcome(), wire) == ("stopped", ["halt"])


@pytest.mark.parametrize("token", [TOKEN._replace(stops=4), Token("restarted", 0, 1.0)])
def test_stop_always_works_through_the_heartbeat_alone(rig, token):
    bridge, wire, _, order, outcome = rig
    order(walk(1))
    wait_for(lambda: wire)
    order(Call("sit"))
    assert outcome() == "failed"
    bridge.heartbeat(token)
    assert (outcome(), wire[1:]) == ("stopped", ["halt"])


def test_silence_stops_the_robot_when_velocities_end(rig, monkeypatch):
    bridge, wire, *_ = rig
    bridge.drive(Velocity(0.1), TOKEN, bridge.epoch)
    later = time.monotonic()
    for _ in range(2):
        later += 20
        monkeypatch.setattr(bridge_module.time, "monotonic", lambda later=later: later)
        bridge.heartbeat(TOKEN)
        bridge.tick()
    monkeypatch.undo()
    assert wire == [Velocity(0.1), Velocity(0.1), "halt"]


def test_honest_reports_a_fault_in_the_driver_halts_and_is_unknown(rig):
    _, wire, _, order, outcome = rig
    order(Call("hello"))
    assert (outcome(), wire[-1]) == ("unknown", "halt")


def test_stop_always_works_the_bridge_obeys_the_latch_itself(rig):
    _, wire, latch, order, outcome = rig
    latch.set()
    order(Call("sit"))
    assert (outcome(), wire) == ("stopped", [])


@pytest.mark.parametrize("damage", ["empty", "garbage", "dangling", "folder", "no folder"])
def test_stop_always_works_an_unreadable_latch_is_latched(tmp_path, damage):
    folder = tmp_path / "data"
    file = folder / "emergency-stop.json"
    folder.touch() if damage == "no folder" else folder.mkdir()
    {
        "empty": file.touch,
        "garbage": lambda: file.write_bytes(b"\xff\x00"),
        "dangling": lambda: file.symlink_to("nowhere"),
        "folder": file.mkdir,
        "no folder": lambda: None,
    }[damage]()
    latch = Latch(folder)
    assert latch.is_set()
    if "folder" in damage:
        with pytest.raises(BiddableError, match="cannot remove"):
            latch.clear()
    else:
        latch.clear()
        assert not latch.is_set()
