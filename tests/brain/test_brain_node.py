"""The node's own wiring, in a real graph."""

from std_msgs.msg import String
from support.brain import VAGUE
from support.graph import running_graph
from support.model_server import decides
from support.waiting import wait_for

from biddable import msg
from biddable.nodes import topics


def test_text_phrases_proposals_and_memory(server):
    with running_graph(
        robot="duck",
        provider="claude",
        model_url=server.url,
        model_key_variable="BIDDABLE_TEST_KEY",
        model_timeout=120,
        confirm_timeout=120,
        input_timeout=5,
        state_timeout=2,
    ) as graph:
        text = topics.publisher(graph.client.node, topics.TEXT)
        wait_for(text.get_subscription_count)
        graph.wait_until_idle()

        def finals():
            return [e for e in graph.events if isinstance(e, msg.Reply) and e.final]

        def remembered():
            if not finals():
                text.publish(String(data="remember that the bowl is blue"))
            return graph.client.wait(finals, 5)

        # The first message may be sent before the node has discovered this publisher.
        wait_for(remembered)
        assert (finals()[0].outcome, finals()[0].origin.input[:5]) == ("done", "text-")
        assert "the bowl is blue" in graph.say("what do you remember?").replies[0]
        assert "battery" in graph.say("how much battery do you have left").replies[0]

        server.plays.append(decides("nod"))
        asked = graph.say(VAGUE, yes=False)
        assert (asked.verdict.rule, asked.question) == ("proposed", "Shall I nod?")
        assert (asked.outcome, asked.route) == ("unconfirmed", "model")

        server.plays.append(decides("nod", ending="hang"))
        thinking = graph.client.say(VAGUE)
        wait_for(server.hanging.is_set)
        graph.client.stop()
        assert graph.client.finish(thinking).outcome == "stopped"
        wait_for(server.abandoned.is_set)
