"""Connects the cockpit to the graph. The robot's readings are taken only while a page is open."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from geometry_msgs.msg import PoseStamped, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, JointState
from std_msgs.msg import String
from std_srvs.srv import Trigger

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin
from biddable.actions.state import Velocity
from biddable.errors import BiddableError
from biddable.nodes import convert, topics
from biddable.nodes.graph_node import ERROR, OK, WARN, GraphNode, run_node
from biddable.nodes.human_input import HumanInput
from biddable.nodes.parameters import declare_settings
from biddable.nodes.topics import Topic
from biddable.web import listening
from biddable.web.access import Access
from biddable.web.graph import Gate, NodeHealth, Placement
from biddable.web.server import Server
from biddable.web.settings import TOKEN_VARIABLE, WebSettings

# Best effort, so that no publisher ever waits for this node.
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# A picture is many datagrams, and losing one would lose it.
PICTURES = Topic("image_raw/compressed", CompressedImage, QoSProfile(depth=1))


class WebNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("web_node")
        settings = declare_settings(self, WebSettings)
        access = Access(settings, os.environ.get(TOKEN_VARIABLE, ""))
        encryption = listening.encryption(settings.web_certificate)
        self._server = Server(self.robot, self.get_namespace(), settings.web_world, access, self)
        self._readings = self._server.readings
        self._watched: dict[str, Any] = {}
        self._connect()

        port = settings.web_port
        listener = listening.listen(str(access.address), port)
        if listener is None:
            self.report("page", ERROR, f"none, as port {port} and the next are taken: set web_port")
            return
        self._server.serve(listener, encryption)
        url = listening.url_of(listener, encrypted=bool(encryption))
        moved = port not in (0, listener.getsockname()[1])
        self.report(
            "page", WARN if moved else OK, f"{url} (port {port} is taken)" if moved else url
        )

    def _connect(self) -> None:
        self._input = HumanInput(self, "web", self._on_gate, idle=True)
        self._presence = topics.publisher(self, topics.PRESENCE)
        self._requests = topics.publisher(self, topics.REQUEST)
        self._velocities = topics.publisher(self, topics.CMD_VEL_STAMPED)
        self._audio = topics.publisher(self, topics.AUDIO)
        self._cues = topics.publisher(self, topics.CUE)
        self._reset = self.create_client(Trigger, topics.RESET_SERVICE)
        for topic in (topics.STOP, topics.STOP_ALL):
            topics.subscribe(self, topic, self._on_stop)
        for topic in (topics.UTTERANCE, topics.VERDICT, topics.RESULT, topics.REPLY):
            topics.subscribe(self, topic, self._on_event)

    def close(self) -> None:
        self._server.close()

    def stop(self, origin: Origin, *, emergency: bool, everyone: bool) -> None:
        self._input.stop(origin, emergency=emergency, everyone=everyone)

    def say(self, origin: Origin, text: str) -> None:
        self._input.submit(origin, text, spoken=False)

    def hear(self, origin: Origin, pcm: Sequence[int], rate: int) -> None:
        if not self._audio.get_subscription_count():
            raise BiddableError("asr_node is not running, so speech cannot be heard")
        origin = replace(origin, sent=self._readings.gate.token.time)
        for chunk in convert.recording_messages(origin, pcm, rate):
            self._audio.publish(chunk)

    def request(self, origin: Origin, call: Call) -> None:
        calls = [convert.call_message(call)]
        self._requests.publish(
            msg.ActionRequest(origin=convert.origin_message(origin), calls=calls)
        )

    def answer(self, question: str, origin: Origin, yes: bool, fail: Callable[[str], None]) -> None:
        future = self._input.answer(question, origin, yes=yes, spoken=False)
        self._on_failure(future, fail, lambda response: response.reason)

    def reset(self, fail: Callable[[str], None]) -> None:
        if not self._reset.service_is_ready():
            fail("the safety compiler is not running")
            return
        future = self._reset.call_async(Trigger.Request())
        self._on_failure(future, fail, lambda reply: "" if reply.success else reply.message)

    def drive(self, velocity: Velocity) -> None:
        message = TwistStamped(twist=convert.twist_message(velocity))
        message.header.stamp = self.get_clock().now().to_msg()
        self._velocities.publish(message)

    def announce(self, input_name: str) -> None:
        self._presence.publish(String(data=input_name))

    def hush(self) -> None:
        self._cues.publish(String(data="listening"))

    def note(self, line: str) -> None:
        self.get_logger().info(line)

    def watch_robot(self, watched: bool) -> None:
        watches = (
            (topics.GATE_STATE, self._input.take_gate),
            (topics.ROBOT_STATE._replace(qos=NEWEST), self._on_state),
            (topics.EVERYONES_HEALTH, self._on_health),
            (Topic("odom", Odometry, NEWEST), self._on_odometry),
            (Topic("joint_states", JointState, NEWEST), self._on_joints),
            (Topic("camera_pose", PoseStamped, NEWEST), self._on_camera_pose),
        )
        for topic, callback in watches:
            self.call_soon(partial(self._watch, topic, callback, watched))

    def watch_camera(self, watched: bool) -> None:
        self.call_soon(partial(self._watch, PICTURES, self._on_picture, watched))

    def _watch(self, topic: Topic, callback: Callable[[Any], None], watched: bool) -> None:
        if watched and topic.name not in self._watched:
            self._watched[topic.name] = topics.subscribe(self, topic, callback)
        elif not watched and topic.name in self._watched:
            self.destroy_subscription(self._watched.pop(topic.name))

    def _on_failure(
        self, future: Any, fail: Callable[[str], None], problem_in: Callable[[Any], str]
    ) -> None:
        def check(done: Any) -> None:
            if problem := problem_in(done.result()):
                self._server.tell(fail, problem)

        future.add_done_callback(check)

    def _on_gate(self) -> None:
        gate = self._input.gate
        self._readings.gate = Gate(
            convert.token_from(gate.token),
            gate.latched,
            gate.question,
            gate.question_risk,
            gate.running,
            gate.goal,
            gate.driving,
            time.monotonic(),
        )
        self._server.tell(self._server.cockpit.review)

    def _on_stop(self, message: msg.Stop) -> None:
        origin = convert.origin_from(message.origin)
        self._server.tell(self._server.cockpit.stopped, origin, message.emergency)

    def _on_event(self, event: Any) -> None:
        origin, transcript = convert.origin_from(event.origin), self._server.cockpit.transcript
        tell = self._server.tell
        if isinstance(event, msg.Utterance):
            tell(transcript.utterance, origin, event.text, event.spoken)
        elif isinstance(event, msg.Verdict):
            tell(transcript.verdict, origin, convert.verdict_from(event))
        elif isinstance(event, msg.Result):
            tell(transcript.result, origin, convert.result_from(event))
        else:
            ending = (event.outcome, event.reason)
            tell(transcript.reply, origin, event.text, event.route, event.question, *ending)

    def _on_state(self, message: msg.RobotState) -> None:
        self._readings.state = convert.state_from(message)
        self._readings.state_at = time.monotonic()

    def _on_health(self, message: msg.Health) -> None:
        health = NodeHealth(message.level, message.message, time.monotonic())
        self._readings.health = {**self._readings.health, message.node: health}

    def _on_odometry(self, message: Odometry) -> None:
        self._readings.body = _placement(message.pose.pose)

    def _on_joints(self, message: JointState) -> None:
        self._readings.joints = dict(zip(message.name, message.position, strict=False))

    def _on_camera_pose(self, message: PoseStamped) -> None:
        self._readings.eye = _placement(message.pose)

    def _on_picture(self, message: CompressedImage) -> None:
        self._server.tell(self._server.pictures.add, message.data.tobytes())


def _placement(pose: Any) -> Placement:
    at, turn = pose.position, pose.orientation
    return at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w


def main() -> None:
    run_node(WebNode)


if __name__ == "__main__":
    main()
