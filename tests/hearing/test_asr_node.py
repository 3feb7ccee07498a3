"""The real graph, listening in a virtual room where the robot's own voice loops back."""

import time

import pytest
from support.graph import running_graph
from support.listening import joined
from support.sound import DEVICE, virtual_room
from support.waiting import wait_for

from biddable import msg
from biddable.nodes import topics
from biddable.speech.audio import RATE, to_pcm
from biddable.speech.settings import USUAL_NAMES
from biddable.speech.synthesis.synthetic import synthetic_speech as say

NAME = USUAL_NAMES["go2"].split(",")[0]


@pytest.fixture(scope="module")
def place():
    sound = {"microphone": DEVICE, "speaker": DEVICE, "voice_zh": "espeak:cmn"}
    with (
        virtual_room() as room,
        running_graph(
            asr=True, tts=True, require_wake_word=True, speaking_volume=0.3, sim_speed=10, **sound
        ) as graph,
    ):
        graph.speaking = []
        topics.subscribe(graph.client.node, topics.SPEAKING, graph.speaking.append)
        wait_for(lambda: "is on" in hearing_health(graph), "the microphone")
        graph.wait_until_idle()
        yield room, graph


def hearing_health(graph):
    return graph.client.health["asr_node"].message


def utterances(graph):
    return [event for event in graph.events if isinstance(event, msg.Utterance)]


def tell(room, graph, text, language, worked):
    """As a person would, says it again if a starved sound server has dropped some of it."""
    for _ in range(3):
        room.play(joined(0.7, say(text, language), 0.1))
        if graph.client.wait(worked, 5):
            return
    wait_for(worked, f"the effect of {text!r}")


def test_a_whole_conversation_by_voice(place):
    room, graph = place
    began = time.monotonic()

    def asked():
        return graph.client.input.gate.question

    room.play(joined(say("sit down", "en"), 1.0))
    tell(room, graph, f"{NAME}, walk forward two meters", "en", asked)
    wait_for(lambda: any(each.question for each in graph.speaking), "the spoken question")
    wait_for(lambda: not graph.speaking[-1].asking, "the end of the question")
    assert asked()
    assert not graph.simulator.wire(began, "motion")

    tell(room, graph, "yes, go ahead", "en", lambda: not asked())
    wait_for(lambda: graph.simulator.truth()["x"] > 0.02, "the walk")
    assert not any(each.text == "stop" for each in utterances(graph))
    room.play(joined(say("stop", "en"), 0.1))
    wait_for(lambda: any(each.text == "stop" for each in utterances(graph)), "the stop")
    graph.wait_until_idle()

    command = [each for each in utterances(graph) if not each.handled][-1]
    assert command.text.lower().startswith("walk forward")
    assert not any("sit" in each.text.lower() for each in utterances(graph))
    results = {e.origin.id: e.outcome for e in graph.events if isinstance(e, msg.Result)}
    assert results[command.origin.id] == "stopped"
    assert graph.simulator.wire(began, "stop")


def test_a_recording_needs_no_name_and_is_always_answered(place):
    _, graph = place
    graph.wait_until_idle()
    client = graph.client
    exchange = client.finish(client.hear(to_pcm(say("座って", "ja")).tolist(), RATE))
    assert (exchange.outcome, graph.simulator.truth()["posture"]) == ("done", "sitting")
    assert client.finish(client.hear([0] * RATE, RATE)).outcome == "unknown"


def test_a_stream_on_the_topic_is_heard_like_the_microphone(place):
    _, graph = place
    publisher = topics.publisher(graph.client.node, topics.AUDIO)
    wait_for(publisher.get_subscription_count, "asr_node")
    wait_for(lambda: not (graph.speaking and graph.speaking[-1].active), "the robot's silence")
    before = len(utterances(graph))
    pcm = to_pcm(joined(say("the secret is out so stop", "en"))).repeat(2)
    for start in range(0, len(pcm), RATE):
        samples, last = pcm[start : start + RATE].tolist(), start + RATE >= len(pcm)
        publisher.publish(msg.Audio(sample_rate=RATE, channels=2, samples=samples, last=last))
    assert wait_for(lambda: utterances(graph)[before:], "the stop")[0].text == "stop"


def test_an_unplugged_microphone_is_reported_and_recovers(place):
    room, graph = place
    room.unplug()
    wait_for(lambda: "is on" not in hearing_health(graph), "the report")
    assert graph.client.health["asr_node"].level == msg.Health.WARN
    room.plug_in()
    wait_for(lambda: "is on" in hearing_health(graph), "the recovery")
    before = len(utterances(graph))
    tell(room, graph, "止まって", "ja", lambda: utterances(graph)[before:])
    assert utterances(graph)[before].handled
