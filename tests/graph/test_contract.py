"""What every bridge must do, on the real graph, judged by its simulator's ground truth."""

import math
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, Imu, JointState
from std_srvs.srv import Trigger
from support.waiting import wait_for

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.actions.state import Pose, wrap_angle
from biddable.nodes import convert, topics
from biddable.robots.registry import load_robot

COMPILER = topics.COMPILER_NODE


def bridge(graph):
    return load_robot(graph.description.robot).bridge_node


def pose(graph):
    truth = graph.simulator.truth()
    return Pose(truth["x"], truth["y"], truth["yaw"])


def homeward(graph):
    """A long walk that keeps the robot near the clear middle of its world."""
    return 1.5 if pose(graph).offset_to(Pose()).x > 0 else -1.5


def confirm(graph, *calls):
    exchange = graph.client.request(calls)
    wait_for(lambda: graph.client.asks(exchange) or exchange.result, "the question")
    assert not graph.client.answer(exchange.id, yes=True), exchange
    return exchange


def wait_until_walking(graph):
    wait_for(lambda: graph.simulator.truth()["moving"] and graph.client.state.moving, "the walk")


def start_walking(graph):
    exchange = confirm(graph, Call("walk", {"distance": homeward(graph)}), Call("sit"))
    wait_until_walking(graph)
    return exchange


def wait_until_halted(graph):
    wait_for(lambda: not graph.simulator.truth()["moving"], "the robot to halt")
    return time.monotonic()


@contextmanager
def halts_for_good(graph):
    """The robot halts short of the end of its walk, and nothing moves it afterwards."""
    start, halted = pose(graph), []
    yield lambda: halted.append(wait_until_halted(graph))
    graph.let_pass(0.6)
    assert graph.simulator.wire(halted[0], "motion") == []
    truth = graph.simulator.truth()
    assert (truth["moving"], bool(truth["held"])) == (False, False)
    assert truth["posture"] != "sitting"
    assert start.distance_to(pose(graph)) < 1.2


@contextmanager
def publishing(graph, topic):
    publisher = topics.publisher(graph.client.node, topic)
    wait_for(publisher.get_subscription_count, f"a subscriber to {topic.name}")
    yield publisher
    graph.client.node.destroy_publisher(publisher)


def hold(publisher, message, until):
    wait_for(lambda: publisher.publish(message) or until(), "the stick to have its effect")


def test_honest_reports_postures_are_measured_and_prerequisites_inserted(graph):
    assert graph.client.finish(graph.client.request([Call("sit")])).outcome == "done"
    assert graph.simulator.truth()["posture"] == "sitting"
    graph.wait_until_idle()
    start = pose(graph)
    walked = graph.client.finish(confirm(graph, Call("walk", {"distance": 0.2})))
    assert (walked.outcome, [step.inserted for step in walked.steps]) == ("done", [True, False])
    assert start.offset_to(pose(graph)).x == pytest.approx(0.2, abs=0.08)


def test_moves_end_on_odometry(graph):
    start = pose(graph)
    calls = Call("strafe", {"distance": -0.15}), Call("turn", {"angle": 0.5})
    assert graph.client.finish(confirm(graph, *calls)).outcome == "done"
    moved = start.offset_to(pose(graph))
    assert (moved.y, wrap_angle(moved.yaw)) == pytest.approx((-0.15, 0.5), abs=0.12)
    assert graph.client.finish(confirm(graph, Call("turn", {"angle": -0.5}))).outcome == "done"


def test_the_standard_topics_carry_the_measured_state(graph):
    seen, node = {}, graph.client.node
    kinds = {
        "battery_state": BatteryState,
        "odom": Odometry,
        "joint_states": JointState,
        "imu": Imu,
    }
    subscriptions = [
        node.create_subscription(kind, name, lambda m, name=name: seen.update({name: m}), 5)
        for name, kind in kinds.items()
    ]
    wait_for(lambda: len(seen) == len(kinds), "each topic")
    for subscription in subscriptions:
        node.destroy_subscription(subscription)
    assert seen["battery_state"].percentage == pytest.approx(0.9, abs=0.05)
    assert (seen["odom"].header.frame_id, seen["odom"].child_frame_id) == ("odom", "base_link")
    assert seen["odom"].pose.pose.position.x == pytest.approx(graph.client.state.x, abs=0.05)
    assert len(seen["joint_states"].position) >= 12
    assert abs(seen["imu"].orientation.w) > 0.9


@pytest.mark.parametrize("way", ["word", "command", "service", "global topic"])
def test_stop_always_works_by(graph, way):
    with publishing(graph, topics.STOP_ALL) as everyone, halts_for_good(graph) as halted:
        exchange = start_walking(graph)
        if way == "word":
            assert graph.say("あ、ちょっと止まって").outcome == "stopped"
        elif way == "command":
            assert graph.cli("stop").returncode == 0
        elif way == "service":
            assert graph.client.call(Trigger, "stop", Trigger.Request()).success
        else:
            everyone.publish(msg.Stop())
        halted()
    assert graph.client.finish(exchange).outcome == "stopped"


def test_a_prohibition_stops_only_a_robot_at_work(graph):
    stops = graph.client.input.gate.token.stops
    assert graph.say("don't walk forward").route != "stop"
    asked = graph.client.request([Call("walk")])
    wait_for(lambda: graph.client.asks(asked) and graph.client.input.gate.question, "the question")
    assert graph.say("don't").outcome == "unconfirmed"
    assert graph.client.input.gate.token.stops == stops
    with halts_for_good(graph) as halted:
        exchange = start_walking(graph)
        wait_for(lambda: graph.client.input.gate.running, "the plan")
        forbidden = graph.say("don't")
        halted()
    assert (forbidden.route, forbidden.outcome) == ("stop", "stopped")
    assert graph.client.finish(exchange).outcome == "stopped"


def test_stop_always_works_an_emergency_stop_latches_through_restarts(graph):
    with halts_for_good(graph) as halted:
        start_walking(graph)
        with graph.restarting(COMPILER), graph.restarting(bridge(graph)):
            # Frozen, then killed: only the bridge ever hears this stop.
            os.kill(graph.pid(COMPILER), signal.SIGSTOP)
            graph.client.call(Trigger, "emergency_stop", Trigger.Request())
            halted()
            for node in (COMPILER, bridge(graph)):
                os.kill(graph.pid(node), signal.SIGKILL)
        assert graph.client.finish(graph.client.request([Call("sit")])).rule == "latched"
        assert graph.cli("reset").returncode == 0
        wait_for(lambda: not graph.client.input.gate.latched, "the reset")


@pytest.mark.parametrize(
    ("node", "number"),
    [
        ("bridge", signal.SIGKILL),
        ("compiler", signal.SIGKILL),
        ("bridge", signal.SIGHUP),
        ("compiler", signal.SIGINT),
    ],
)
def test_silence_stops_the_robot_when_a_node_dies(graph, node, number):
    name = COMPILER if node == "compiler" else bridge(graph)
    with halts_for_good(graph) as halted, graph.restarting(name):
        exchange = start_walking(graph)
        os.kill(graph.pid(name), number)
        halted()
    assert graph.client.finish(exchange).outcome in ("stopped", "unknown")


@pytest.mark.parametrize("node", ["compiler", "bridge"])
def test_silence_stops_the_robot_when_a_node_freezes(graph, node):
    pid = graph.pid(COMPILER if node == "compiler" else bridge(graph))
    with halts_for_good(graph) as halted:
        exchange = start_walking(graph)
        os.kill(pid, signal.SIGSTOP)
        try:
            halted()
        finally:
            os.kill(pid, signal.SIGCONT)
    assert graph.client.finish(exchange).outcome in ("stopped", "unknown")


def test_silence_stops_the_robot_when_its_input_dies(graph):
    direction = "forward" if homeward(graph) > 0 else "backward"
    command = graph.command("do", "--yes", f"walk {direction} 1.5 meters")
    with halts_for_good(graph) as halted, subprocess.Popen(command, env=graph.environment) as do:
        wait_until_walking(graph)
        do.kill()
        halted()
    assert [e.rule for e in graph.events if isinstance(e, msg.Result)] == ["input_lost"]


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ({"silent": True}, "unknown"),
        ({"nan_state": True}, "unknown"),
        ({"battery": 5}, "stopped"),
        ({"motor_temperature": 85}, "stopped"),
        ({"posture": "fallen"}, "failed"),
        ({"jump": [0.0, 3.0]}, "failed"),
    ],
    ids=str,
)
def test_unknown_is_unsafe_mid_walk(graph, fault, outcome):
    with halts_for_good(graph) as halted:
        exchange = start_walking(graph)
        graph.simulator.set(**fault)
        wait_for(lambda: exchange.result, "the result")
        halted()
        # The result can reach us before the compiler's halt reaches the bridge.
        graph.let_pass(0.3)
        graph.restore()
    # The bridge may see NaN odometry a moment before the compiler does.
    assert exchange.result.outcome in (outcome, *(["failed"] if "nan_state" in fault else []))


def test_stop_always_works_without_replies(graph):
    with halts_for_good(graph) as halted:
        exchange = start_walking(graph)
        graph.simulator.set(drop_replies=True)
        graph.client.stop()
        halted()
        graph.simulator.set(drop_replies=False)
    assert graph.client.finish(exchange).outcome == "stopped"


@pytest.mark.parametrize("kind", [TwistStamped, Twist])
def test_hands_beat_words_cmd_vel(graph, kind):
    def message(speed):
        twist = convert.twist_message((0.0, 0.0, speed))
        return twist if kind is Twist else TwistStamped(twist=twist)

    def gate():
        return graph.client.input.gate

    with publishing(graph, topics.CMD_VEL._replace(type=kind)) as stick:
        exchange = start_walking(graph)
        until = time.monotonic() + 0.3
        hold(stick, message(0.0), lambda: gate().token.time > until)
        assert gate().running == exchange.id
        start = pose(graph)
        spin = math.copysign(50.0, -start.yaw)
        hold(stick, message(spin), lambda: abs(pose(graph).yaw - start.yaw) > 0.1)
        assert (exchange.result.rule, gate().driving) == ("takeover", True)
        stop = graph.client.stop()
        hold(stick, message(spin), lambda: stop.result)
        halted = time.monotonic()
        hold(stick, message(spin), lambda: gate().token.time > halted + 0.3)
        assert (stop.result.outcome, graph.simulator.wire(halted, "motion")) == ("stopped", [])
        until = time.monotonic() + 0.2
        hold(stick, message(0.0), lambda: gate().token.time > until)
        hold(stick, message(-spin), lambda: graph.simulator.truth()["moving"])
    wait_until_halted(graph)


def test_hands_beat_words_the_remote(graph):
    exchange = start_walking(graph)
    graph.simulator.set(remote=[0.0, 0.0, math.copysign(0.3, -pose(graph).yaw)])
    assert graph.client.finish(exchange).outcome == "stopped"
    wait_for(lambda: graph.client.state.manual, "the remote to show")
    assert graph.client.dry_run([Call("sit")]).rule == "manual"


def test_one_gate_a_bridge_takes_steps_only_from_the_compiler(graph):
    reports, began = [], time.monotonic()
    listener = topics.subscribe(graph.client.node, topics.STEP_REPORT, reports.append)
    with publishing(graph, topics.STEP) as steps:

        def forge():
            step = msg.Step(
                kind="perform", epoch=graph.client.state.epoch, call=msg.Call(action="sit")
            )
            step.origin.token, step.twist = (
                graph.client.input.gate.token,
                convert.twist_message((1, 1, 1)),
            )
            steps.publish(step)

        wait_for(lambda: reports or forge(), "the bridge's report")
    graph.client.node.destroy_subscription(listener)
    assert "only the compiler" in reports[0].reason
    assert graph.simulator.wire(began, "motion") == []


@pytest.mark.parametrize("node", ["compiler", "bridge", "bridge in another namespace"])
def test_one_gate_a_second_one_refuses_to_start(graph, node):
    name = COMPILER if node == "compiler" else bridge(graph)
    process = next(each for each in graph.description.processes if each.name == name)
    arguments = [
        a.replace("__ns:=/", "__ns:=/b") if "another" in node else a for a in process.arguments
    ]
    second = subprocess.run(
        [sys.executable, "-m", process.module, *arguments],
        env=graph.environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (second.returncode, "may have only one" in second.stderr) == (78, True)


def test_a_dry_run_moves_nothing_and_asks_nothing(graph):
    began = time.monotonic()
    assert graph.client.dry_run([Call("sit")]).decision == "accepted"
    assert graph.client.dry_run([Call("sit")], proposed=True).decision == "ask"
    graph.let_pass(0.2)
    assert (graph.events, graph.simulator.wire(began, "motion")) == ([], [])
