"""A Go2 and a duck in one domain. The Go2 is recorded, and both are held to the SROS2 policy."""

import os
import signal
import sys
import time
from contextlib import ExitStack
from fnmatch import fnmatchcase
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from mcap.reader import make_reader
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from support.graph import QUIET, LiveGraph
from support.listening import joined
from support.waiting import wait_for

from biddable import msg, paths
from biddable.actions.catalogue import Call
from biddable.graph.description import describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes import claims, network, topics
from biddable.nodes.client import Client
from biddable.speech.audio import RATE, to_pcm
from biddable.speech.settings import USUAL_NAMES
from biddable.speech.synthesis.synthetic import synthetic_speech

POLICY = ElementTree.parse(paths.config_dir() / "sros2" / "policy.xml")
HEARING = {"asr": True, "require_wake_word": True, "asr_careful_model": "none"}
EXTRAS = {"go2": {"record": True, "camera": "auto"}, "duck": {}}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    domain, holder = claims.claim_domain(network.PRIVATE_DOMAINS)
    with ExitStack() as stack, holder, patch.dict(os.environ, ROS_DOMAIN_ID=str(domain)):
        supervisors, graphs = [], []
        for robot, extras in EXTRAS.items():
            own = {"robot": robot, "namespace": robot, "data_dir": tmp_path_factory.mktemp(robot)}
            own["data_dir"] = str(own["data_dir"])
            graph = describe("sim", {**QUIET, **HEARING, **extras, **own, "sim_speed": 20})
            supervisors.append(stack.enter_context(Supervisor(graph, show)))
        for supervisor in supervisors:
            supervisor.wait_until_started()
            client = stack.enter_context(Client(supervisor.graph.address))
            graphs.append(LiveGraph(supervisor, client, []))
            graphs[-1].wait_for_nodes()
            graphs[-1].wait_until_idle()
        yield graphs


def show(*line):
    print(*line, file=sys.stderr)


def speak(graphs, text):
    """Both robots hear the same sound."""
    pcm = to_pcm(joined(0.3, synthetic_speech(text, "en"), 0.3)).tolist()
    for graph in graphs:
        publisher = graph.client._audio
        for start in range(0, len(pcm), RATE):
            samples, last = pcm[start : start + RATE], start + RATE >= len(pcm)
            publisher.publish(msg.Audio(sample_rate=RATE, channels=1, samples=samples, last=last))


def walk(graph, distance):
    exchange = graph.client.request([Call("walk", {"distance": distance})])
    wait_for(lambda: graph.client.asks(exchange) or exchange.result, "the question")
    assert not graph.client.answer(exchange.id, yes=True), exchange
    wait_for(lambda: graph.simulator.truth()["moving"], "the walk")
    return exchange


def test_stop_always_works_for_both_unless_one_is_named(pair):
    go2, duck = pair
    walks = [walk(duck, 1.5), walk(go2, 3.0)]
    assert go2.say("stop").outcome == "stopped"
    for graph, exchange in zip((duck, go2), walks, strict=True):
        assert graph.client.finish(exchange).outcome == "stopped"
        graph.wait_until_idle()

    began = time.monotonic()
    assert go2.cli("stop", "--namespace", "go2").returncode == 0
    assert go2.simulator.wire(began, "stop")
    assert not duck.simulator.wire(began, "stop")
    assert go2.cli("stop").stdout.count("stopped (") == 2
    assert duck.simulator.wire(began, "stop")


def test_each_answers_to_its_own_name_without_crosstalk(pair):
    for addressed, other in (pair, pair[::-1]):
        addressed.wait_until_idle()
        began = time.monotonic()
        other.events.clear()
        name = USUAL_NAMES[addressed.description.robot].split(",")[0]
        speak(pair, f"{name}, sit down.")
        wait_for(lambda a=addressed: a.client.state.posture == "sitting", f"{name} to sit", 60)
        addressed.wait_until_idle()
        assert addressed.say(f"{name}, sit").outcome == "done"
        assert other.simulator.wire(began, "motion") == []
        assert [e for e in other.events if isinstance(e, msg.Utterance | msg.Verdict)] == []


def test_doctor_reads_a_running_graph_and_moves_nothing(pair):
    go2, _ = pair
    go2.client.finish(go2.client.stop(emergency=True, everyone=False))
    go2.simulator.set(camera=False)
    os.kill(go2.pid("brain_node"), signal.SIGSTOP)
    go2.let_pass(0.5)
    began = time.monotonic()
    try:
        done = go2.cli("doctor", "namespace:=go2", *(f"{k}:={v}" for k, v in QUIET.items()))
    finally:
        os.kill(go2.pid("brain_node"), signal.SIGCONT)
    for report in (
        "no answer from brain_node",
        "fix: biddable reset",
        "FAIL  camera",
        "ok    state",
    ):
        assert report in done.stdout
    assert done.returncode == 1
    assert go2.simulator.wire(began, "motion") + go2.simulator.wire(began, "stop") == []


def allowed(enclave, verb, name):
    rules = POLICY.findall(f".//enclave[@path='{enclave}']//*[@{verb}='ALLOW']/*")
    return any(fnmatchcase(name, f"/{rule.text}") for rule in rules)


@pytest.mark.parametrize("namespace", ["", "/go2"])
@pytest.mark.parametrize(
    ("verb", "name", "holders"),
    [
        ("publish", "step", {"compiler"}),
        ("publish", "gate_state", {"compiler"}),
        ("publish", "robot_state", {"bridge"}),
        ("publish", "cmd_vel", {"person"}),
        ("request", "confirm", {"person"}),
        ("request", "reset", {"person"}),
        ("request", "confirm_spoken", {"person", "hearing"}),
        ("reply", "confirm", {"compiler"}),
    ],
)
def test_one_gate_in_the_policy(namespace, verb, name, holders):
    enclaves = [each.get("path") for each in POLICY.iter("enclave")]
    found = [each for each in enclaves if allowed(each, verb, f"{namespace}/{name}")]
    assert set(found) == {f"/biddable/{holder}" for holder in holders}


def test_the_policy_covers_all_that_the_nodes_do_but_answering(pair):
    node, denied = pair[0].client.node, set()
    listings = {
        "publish": node.get_publisher_names_and_types_by_node,
        "reply": node.get_service_names_and_types_by_node,
        "request": node.get_client_names_and_types_by_node,
    }
    seen = node.get_node_names_and_namespaces_with_enclaves()
    for name, namespace, enclave in seen:
        # Commands that have ended can linger in the graph.
        if name.startswith("_") and not name.endswith(("_stop", str(os.getpid()))):
            continue
        for verb, listing in listings.items():
            for used, _ in listing(name, namespace):
                if not allowed(enclave, verb, used):
                    denied.add((name, used.rpartition("/")[2]))
    assert ("_go2_bridge_node_stop", "/go2", "/biddable/bridge") in seen
    barred = {("brain_node", "confirm"), ("brain_node", "confirm_spoken"), ("asr_node", "confirm")}
    assert denied == barred


def test_the_transform_follows_odometry(pair):
    tf2 = pytest.importorskip("tf2_msgs.msg", reason="tf2_msgs is not installed")
    go2, seen = pair[0], {}

    def take(message):
        seen.update(
            {(t.header.frame_id, t.child_frame_id): t.transform for t in message.transforms}
        )

    go2.client.node.create_subscription(tf2.TFMessage, "/tf", take, 10)
    wait_for(lambda: len(seen) == 2, "both robots' transforms")
    place = seen["go2/odom", "go2/base_link"].translation
    assert place.x == pytest.approx(go2.client.state.x, abs=0.05)
    assert ("duck/odom", "duck/base_link") in seen


def test_a_bag_holds_no_sound_and_nothing_that_a_node_would_act_on(pair):
    go2, _ = pair
    go2.wait_for_nodes()
    speak([go2], "stop")
    go2.say("what time is it")
    with go2.restarting("recorder_node"):
        os.kill(go2.pid("recorder_node"), signal.SIGTERM)
    with open(f"{go2.settings['data_dir']}/bags/bag-000001.mcap", "rb") as file:  # noqa: PTH123
        last = {c.topic: (s, m.data) for s, c, m in make_reader(file).iter_messages()}
    assert deserialize_message(last["/go2/odom"][1], Odometry).child_frame_id == "go2/base_link"
    assert {"/recorded/go2/utterance", "/recorded/go2/robot_state", "/diagnostics"} <= set(last)
    ours = [each.name for each in vars(topics).values() if isinstance(each, topics.Topic)]
    assert not {go2.client.node.resolve_topic_name(name) for name in ours} & set(last)
    assert not [name for name, (schema, _) in last.items() if "Audio" in schema.name]
    assert not [name for name in last if "duck" in name]
