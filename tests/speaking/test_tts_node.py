"""A whole graph that speaks into a virtual room."""

from types import SimpleNamespace

import pytest
from std_msgs.msg import String
from support.graph import running_graph
from support.sound import DEVICE, loud_seconds, virtual_room
from support.waiting import wait_for

from biddable import msg
from biddable.nodes import convert, topics

SPEECH = "This speech goes on and on, and it will not end until somebody interrupts it. " * 20
VOICES = {"voice_en": "espeak:en-us", "voice_ja": "espeak:ja", "voice_zh": "espeak:cmn"}


@pytest.fixture(scope="module")
def stage():
    settings = {"tts": True, "speaker": DEVICE.upper(), "speaking_rate": 2.0, **VOICES}
    with virtual_room() as room, running_graph(**settings) as graph:
        node, states = graph.client.node, []
        speaking = topics.subscribe(node, topics.SPEAKING, states.append)
        replies, cues = topics.publisher(node, topics.REPLY), topics.publisher(node, topics.CUE)

        def reply(text, **fields):
            origin = convert.origin_message(graph.client.input.begin())
            replies.publish(msg.Reply(origin=origin, text=text, **fields))
            return lambda: [state for state in states if state.origin.id == origin.id]

        def linked():
            told = reply("A.")
            return graph.client.wait(lambda: len(told()) == 2, 2)

        wait_for(linked, "tts_node's first word")
        graph.wait_until_idle()
        yield SimpleNamespace(room=room, graph=graph, states=states, reply=reply, cues=cues)
        node.destroy_subscription(speaking)


def test_a_question_is_heard_in_the_room_and_ends_once(stage):
    with stage.room.recording() as heard:
        told = stage.reply("Shall I walk? Say so.", question=True)
        wait_for(lambda: told() and not told()[-1].asking, "the question's end")
        wait_for(lambda: loud_seconds(heard()) > 0.5, "its sound")
    assert [(state.text, state.active, state.asking) for state in told()] == [
        ("", False, True),
        ("Shall I walk?", True, True),
        ("Shall I walk?", False, True),
        ("Say so.", True, True),
        ("Say so.", False, False),
    ]
    assert all(state.question for state in told())


@pytest.mark.parametrize("event", ["stop", "utterance", "listening"])
def test_it_falls_silent_and_still_says_what_comes_next(stage, event):
    told = stage.reply(SPEECH)
    wait_for(told, "the speech")
    if event == "listening":
        stage.cues.publish(String(data="listening"))
        wait_for(lambda: not told()[-1].active, "silence")
        stage.reply("Yes?")
        wait_for(lambda: stage.states[-1].text == "Yes?", "the next reply")
    else:
        client = stage.graph.client
        following = client.stop() if event == "stop" else client.say("what time is it")
        wait_for(lambda: stage.states[-1].origin.id == following.id, "the reply to it")
    assert len(told()) < 10
    assert not told()[-1].active


def test_an_unplugged_speaker_is_reported(stage):
    def health():
        return stage.graph.client.health["tts_node"]

    assert f"speaker: {DEVICE}" in health().message
    told = stage.reply(SPEECH)
    wait_for(told, "the speech")
    stage.room.unplug()
    wait_for(lambda: "replies are not spoken" in health().message, "the report")
    assert health().level == msg.Health.WARN
    wait_for(lambda: not told()[-1].active, "the end of the sentence")
