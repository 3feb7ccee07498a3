"""Understands utterances, and words what the safety compiler reports."""

from std_msgs.msg import String

from biddable import msg
from biddable.actions.plan import Origin, Request
from biddable.actions.state import RobotState
from biddable.brain.conversation import Conversation
from biddable.brain.goals.errands import Brief
from biddable.brain.goals.runner import Runner
from biddable.brain.interpreter import Interpreter
from biddable.brain.reporter import Reply
from biddable.brain.settings import BrainSettings
from biddable.nodes import convert, topics
from biddable.nodes.goal_port import GoalPort
from biddable.nodes.graph_node import OK, WARN, GraphNode, run_node
from biddable.nodes.human_input import HumanInput
from biddable.nodes.parameters import declare_settings


class BrainNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("brain_node")
        settings = declare_settings(self, BrainSettings)
        self._state = msg.RobotState()
        self._requests = {
            False: topics.publisher(self, topics.REQUEST),
            True: topics.publisher(self, topics.PROPOSAL),
        }
        self._replies = topics.publisher(self, topics.REPLY)
        self._cues = topics.publisher(self, topics.CUE)
        interpreter = Interpreter(
            self.robot.catalogue, settings, self.data_dir, self._body, lambda: self._port.picture()
        )
        self._conversation = Conversation(interpreter, self)
        # Only what people publish on `text` goes through this input.
        self._input = HumanInput(self, "text", self._on_gate)
        self._port: GoalPort = GoalPort(self, self._input, self.request, self.reply)
        self._goals = Runner(interpreter.errands, self._port, self._conversation.worker)
        topics.subscribe(self, topics.ERRAND, self._on_errand)
        topics.subscribe(self, topics.UTTERANCE, self._on_utterance)
        topics.subscribe(self, topics.TEXT, self._on_text)
        topics.subscribe(self, topics.VERDICT, self._on_verdict)
        topics.subscribe(self, topics.RESULT, self._on_result)
        topics.subscribe(self, topics.ROBOT_STATE, self._on_state)
        self.create_timer(1.0, self._conversation.reporter.tick)
        self._lean = not settings.similar_meaning
        self._warm_up_timer = self.create_timer(1.0, self._warm_up)

    def request(self, request: Request) -> None:
        self._requests[request.proposed].publish(convert.request_message(request))

    def pursue(self, origin: Origin, brief: Brief) -> None:
        self._goals.start(origin, brief)

    def stop(self, origin: Origin, *, emergency: bool) -> None:
        self._input.stop(origin, emergency=emergency)

    def reply(self, reply: Reply) -> None:
        self._replies.publish(
            msg.Reply(
                origin=convert.origin_message(reply.origin),
                text=reply.text,
                question=reply.question,
                final=reply.final,
                fixed=reply.fixed,
                route=reply.route,
                outcome=reply.outcome,
                reason=reply.reason,
                rule=reply.rule,
                steps=convert.call_messages(reply.steps),
            )
        )

    def cue(self, cue: str) -> None:
        self._cues.publish(String(data=cue))

    def condition(self, part: str, well: bool, message: str) -> None:
        self.report(part, OK if well else WARN, message)

    def close(self) -> None:
        self._conversation.close()

    def _warm_up(self) -> None:
        """A lean brain loads the large dictionaries ahead only once a recogniser has joined."""
        if not self._lean or self.count_subscribers(self.resolve_topic_name(topics.AUDIO.name)):
            self._warm_up_timer.cancel()
            self._conversation.load_dictionaries()

    def _on_utterance(self, message: msg.Utterance) -> None:
        origin = convert.origin_from(message.origin)
        self._conversation.hear(
            origin, message.text, spoken=message.spoken, handled=message.handled
        )

    def _on_errand(self, message: msg.Errand) -> None:
        origin = convert.origin_from(message.origin)
        self._conversation.errand(origin, message.kind, message.text, message.source)

    def _on_text(self, message: String) -> None:
        self._input.submit(self._input.begin(), message.data, spoken=False)

    def _on_verdict(self, message: msg.Verdict) -> None:
        origin, verdict = convert.origin_from(message.origin), convert.verdict_from(message)
        if not self._goals.take(origin, verdict):
            self._conversation.reporter.verdict(origin, verdict)

    def _on_result(self, message: msg.Result) -> None:
        origin, result = convert.origin_from(message.origin), convert.result_from(message)
        if not self._goals.take(origin, result):
            self._conversation.reporter.result(origin, result)

    def _on_gate(self) -> None:
        self._conversation.token(convert.token_from(self._input.gate.token))

    def _on_state(self, message: msg.RobotState) -> None:
        self._state = message

    def _body(self) -> tuple[RobotState | None, bool]:
        gate = self._input.gate
        fresh = gate.state_known and self._conversation.reporter.gate_is_live and self._state.robot
        return convert.state_from(self._state) if fresh else None, gate.latched


def main() -> None:
    run_node(BrainNode)


if __name__ == "__main__":
    main()
