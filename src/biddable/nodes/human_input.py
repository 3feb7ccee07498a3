"""A person's way into the graph. Stops and answers go straight to the compiler."""

import os
import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from rclpy.task import Future
from std_msgs.msg import String

from biddable import msg, srv
from biddable.actions.plan import Origin
from biddable.brain.words import answer_in, is_emergency, is_prohibition, is_stop, language_of
from biddable.nodes import convert, topics

PRESENCE_PERIOD = 0.2
Sent = Literal["stop", "answer", "utterance"]


def _client_if_allowed(node: Any, service: str) -> Any:
    """Under SROS2, a process that may not call a service cannot even make a client of it."""
    try:
        return node.create_client(srv.Confirm, service)
    except RuntimeError:
        if os.environ.get("ROS_SECURITY_ENABLE") != "true":
            raise
        return None


class HumanInput:
    """Adds one input to a node. `begin`, `submit`, `stop` and `answer` suit any thread."""

    def __init__(
        self, node: Any, kind: str, on_gate: Callable[[], None] | None = None, *, idle: bool = False
    ) -> None:
        """An `idle` one neither announces itself nor follows the gate: its owner does both."""
        self.name = f"{kind}-{uuid.uuid4().hex[:8]}"
        # While this is false, such as with the microphone unplugged, its plans are ended.
        self.alive = True
        self.gate = msg.GateState()
        self._stops = {
            False: topics.publisher(node, topics.STOP),
            True: topics.publisher(node, topics.STOP_ALL),
        }
        self.utterance_publisher = topics.publisher(node, topics.UTTERANCE)
        self._on_gate = on_gate
        self._presence = topics.publisher(node, topics.PRESENCE)
        self._confirm = {
            False: _client_if_allowed(node, topics.CONFIRM_SERVICE),
            True: _client_if_allowed(node, topics.CONFIRM_SPOKEN_SERVICE),
        }
        # The word lists compile on first use, which a real stop should not wait for.
        is_stop("")
        is_prohibition("")
        if not idle:
            topics.subscribe(node, topics.GATE_STATE, self.take_gate)
            node.create_timer(PRESENCE_PERIOD, self._announce)

    def begin(self) -> Origin:
        """Call when speech or typing begins: a stop after this moment cancels the utterance."""
        token = convert.token_from(self.gate.token)
        return Origin(uuid.uuid4().hex[:16], self.name, token=token).passed("begun")

    def submit(self, origin: Origin, text: str, *, spoken: bool, scripted: bool = False) -> Sent:
        """Send what was said or typed, and tell which way it went."""
        origin = replace(origin, language=origin.language or language_of(text))
        gate = self.gate
        question = gate.question
        answer = answer_in(text) if question else None
        at_work = bool(gate.running or gate.driving or (gate.goal and not question))
        if is_stop(text) or (at_work and answer is None and is_prohibition(text)):
            self.stop(origin, emergency=is_emergency(text))
            self.publish(origin, text, spoken=spoken, handled=True)
            return "stop"
        self.publish(origin, text, spoken=spoken, handled=answer is not None)
        if question and text:
            # Anything but a yes ends the question.
            self.answer(question, origin, yes=answer is True, spoken=spoken or scripted)
        return "utterance" if answer is None else "answer"

    def publish(self, origin: Origin, text: str, *, spoken: bool, handled: bool) -> None:
        origin = replace(origin.passed("heard"), sent=self.gate.token.time)
        self.utterance_publisher.publish(
            msg.Utterance(
                origin=convert.origin_message(origin), text=text, spoken=spoken, handled=handled
            )
        )

    def stop(self, origin: Origin, *, emergency: bool = False, everyone: bool = True) -> None:
        """Whoever cries stop does not say to which robot, so it goes to all of them."""
        message = msg.Stop(origin=convert.origin_message(origin), emergency=emergency)
        self._stops[everyone].publish(message)

    def answer(self, question: str, origin: Origin, *, yes: bool, spoken: bool) -> Any:
        """Returns the future of the Confirm response."""
        token = convert.token_message(origin.token)
        request = srv.Confirm.Request(question=question, token=token, yes=yes)
        if client := self._confirm[spoken]:
            return client.call_async(request)
        refused = Future()
        refused.set_result(srv.Confirm.Response(reason="the security policy bars this input"))
        return refused

    def take_gate(self, message: msg.GateState) -> None:
        self.gate = message
        if self._on_gate:
            self._on_gate()

    def _announce(self) -> None:
        if self.alive:
            self._presence.publish(String(data=self.name))
