"""Keys, the joystick and presence, order by order."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cockpit import Recorder, show

from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin, Result, Verdict
from biddable.camera.mount import mounted
from biddable.robots.registry import load_robot
from biddable.web.cockpit import Cockpit
from biddable.web.graph import Readings
from biddable.web.orders import ORDERS


class Rig:
    def __init__(self, robot="duck", **news):
        self.out, self.readings = Recorder(), Readings()
        self.cockpit = Cockpit(load_robot(robot).catalogue, self.out, self.readings)
        self.transcript = self.cockpit.transcript
        self.page = self.cockpit.open()
        self.show(**news)

    @property
    def token(self):
        return self.readings.gate.token

    def show(self, **news):
        show(self.readings, **news)
        self.cockpit.review()

    def elapse(self, seconds=0.0, stops=0, **news):
        now = self.token
        self.show(token=now._replace(stops=now.stops + stops, time=now.time + seconds), **news)

    def send(self, do, page=None, **fields):
        order = json.dumps({"do": do, "token": self.token, **fields})
        self.cockpit.take(page or self.page, ORDERS.validate_json(order))

    def push(self, do, **fields):
        self.send(do, hand="W", shares=[1, 0, 0], **fields)

    def run(self, action="walk", by="console-1", **news):
        self.transcript.note(Origin("plan", by), steps=(Call(action),))
        self.show(running="plan", **news)

    def come_to_rest(self, stops=2):
        self.transcript.result(self.out.of("stop")[0][0], Result("stopped", "stop"))
        self.elapse(0.3, stops, running="")

    def ask(self, steps, risk="consequential"):
        origin = self.out.of("request")[-1][0]
        self.transcript.verdict(origin, Verdict("ask", "consequential", "", "", steps, risk))
        self.elapse(0.01, question=origin.id)

    def speeds(self):
        return [velocity.x for (velocity,) in self.out.of("drive")]

    def requested(self):
        return [call.action for _, call in self.out.of("request")]


def test_a_press_passes_through_neutral_and_only_heartbeats_repeat_it():
    rig = Rig()
    rig.push("press")
    rig.elapse(0.1)
    assert rig.speeds() == [0, 0.4]
    rig.push("hold")
    rig.send("release")
    assert rig.speeds() == [0, 0.4, 0.4, 0]


def test_a_hand_that_stalled_must_press_again():
    rig = Rig()
    rig.push("press")
    rig.elapse(0.6)
    rig.push("hold")
    rig.push("hold")
    assert rig.speeds() == [0, 0.4, 0]
    assert rig.page.let_go


@pytest.mark.parametrize("meanwhile", [{"seconds": 0.6}, {"stops": 1}, {"latched": True}])
def test_a_press_that_was_overtaken_moves_nothing(meanwhile):
    rig = Rig()
    pressed = rig.token
    rig.elapse(**meanwhile)
    rig.push("press", token=pressed)
    assert rig.speeds() == []


EVENTS = st.tuples(
    st.sampled_from(["press", "hold", "release", "blur", "stop", "heard"]), st.booleans()
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(EVENTS, max_size=25))
def test_a_page_drives_only_while_its_press_is_the_latest_and_no_stop_has_come(events):
    rig = Rig()
    pages, driver = (rig.page, rig.cockpit.open()), None
    for event, which in events:
        page = pages[which]
        rig.out.calls.clear()
        if event == "heard":
            rig.cockpit.stopped(Origin(), False)
        elif event in ("press", "hold"):
            rig.push(event, page=page)
        else:
            rig.send(event, page=page)
        if event == "press":
            expected, driver = [0, 0.4], page
        elif event == "hold":
            expected = [0.4] if driver is page else []
        elif driver is page or (driver and event in ("stop", "heard")):
            expected, driver = [0], None
        else:
            expected = []
        assert rig.speeds() == expected


@pytest.mark.parametrize(
    ("robot", "key", "posture", "running", "action"),
    [
        ("duck", "K", "standing", "walk", "kick_right"),
        ("duck", "Q", "standing", "walk", "look_left"),
        ("duck", "R", "sitting", "nod", "stand_up"),
        ("duck", "R", "standing", "walk", None),
        ("duck", "G", "standing", "walk", None),
        ("go2", "E", "standing", "walk", "euler"),
        ("go2", "G", "busy", "euler", "balance_stand"),
        ("go2", "G", "standing", "walk", None),
        ("go2", "K", "standing", "walk", None),
        ("go2", "R", "sitting", "sit", "rise_sit"),
    ],
)
def test_a_key_takes_over_if_and_only_if_it_would_move_the_robot(
    robot, key, posture, running, action
):
    rig = Rig(robot)
    rig.run(running, posture=posture)
    rig.send("key", key=key)
    stops = [keywords for name, _, keywords in rig.out.calls if name == "stop"]
    assert stops == ([{"emergency": False, "everyone": False}] if action else [])
    assert any(entry.took_over for entry in rig.transcript.entries.values()) == bool(action)
    assert rig.requested() == []
    if action:
        rig.come_to_rest()
        assert rig.requested() == [action]
        assert rig.out.of("request")[0][0].token == rig.token


def test_keys_that_cannot_move_it_leave_a_plan_alone():
    rig = Rig()
    rig.run("nod", posture="sitting")
    rig.push("press")
    rig.send("log")
    assert (rig.speeds(), rig.out.of("stop")) == ([], [])
    assert rig.page.notice[1] == "posture"


@pytest.mark.parametrize(("yaw", "requested"), [(0.0, []), (0.9, ["recenter"])])
def test_g_centres_a_head_that_is_turned(yaw, requested):
    rig = Rig()
    mount = mounted(0, 0, 0, yaw=yaw)
    rig.readings.eye = (*mount.position, *mount.orientation)
    rig.send("key", key="G")
    assert rig.requested() == requested


@pytest.mark.parametrize("cause", ["stop", "counted stop", "restart", "blur", "drive", "time"])
def test_a_key_that_waits_for_rest_is_dropped_by(cause):
    rig = Rig()
    rig.run()
    rig.send("key", key="K")
    {
        "stop": lambda: rig.cockpit.stopped(Origin("voice"), False),
        "counted stop": lambda: rig.elapse(stops=1),
        "restart": lambda: rig.show(token=rig.token._replace(boot="another")),
        "blur": lambda: rig.send("blur"),
        "drive": lambda: rig.push("press"),
        "time": lambda: rig.elapse(5),
    }[cause]()
    rig.come_to_rest()
    assert rig.requested() == []
    assert "superseded" in [entry.rule for entry in rig.transcript.entries.values()]


KICK = Call("kick_right")


@pytest.mark.parametrize(
    ("steps", "risk", "answers"),
    [
        ((KICK,), "consequential", 1),
        ((KICK,), "high", 0),
        ((Call("stand_up", inserted=True), KICK), "consequential", 0),
        ((Call("dance"),), "consequential", 0),
    ],
)
def test_a_key_is_a_yes_to_its_own_action_and_nothing_else(steps, risk, answers):
    rig = Rig()
    rig.send("key", key="K")
    rig.ask(steps, risk)
    rig.elapse(0.1)
    assert len(rig.out.of("answer")) == answers


def test_a_button_is_never_a_yes():
    rig = Rig()
    rig.send("button", action="kick_right")
    rig.ask((KICK,))
    assert rig.out.of("answer") == []


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("leaving", ["blur", "close"])
def test_leaving_a_page_stops_only_what_it_started(own, leaving):
    rig = Rig()
    rig.run(by=rig.page.name if own else rig.cockpit.open().name)
    rig.send("blur") if leaving == "blur" else rig.cockpit.close(rig.page)
    assert len(rig.out.of("stop")) == own


def test_orders_that_were_held_up_are_dropped_unless_they_stop():
    rig = Rig()
    then = rig.token
    rig.elapse(3)
    rig.out.calls.clear()
    rig.send("beat", token=then)
    rig.send("reset", token=then)
    rig.send("button", token=then, action="sit")
    rig.send("key", token=then, key="K")
    rig.send("answer", token=then, question="q", yes=True)
    rig.send("say", token=then, begun=then, text="sit")
    assert rig.out.calls == []
    rig.send("say", token=then, begun=then, text="止まって")
    rig.send("emergency", token=then)
    assert [name for name, _, _ in rig.out.calls] == ["say", "stop"]


def test_a_reset_does_not_undo_a_later_emergency_stop():
    rig = Rig(latched=True)
    clicked = rig.token
    rig.elapse(stops=1)
    rig.send("reset", token=clicked)
    assert rig.out.of("reset") == []


def test_text_carries_the_token_from_when_typing_began():
    rig = Rig()
    begun = rig.token
    rig.elapse(9, stops=1)
    rig.send("say", begun=begun, text="sit")
    ((origin, _),) = rig.out.of("say")
    assert replace(origin, id="", stages=()) == Origin("", rig.page.name, "", begun, 109.0)
