"""Connects a robot's driver to the graph. Each robot's bridge node is this, under its own name."""

from functools import partial

from std_msgs.msg import String

from biddable import msg
from biddable.actions.plan import Outcome
from biddable.errors import BiddableError
from biddable.nodes import claims, convert, topics
from biddable.nodes.graph_node import ERROR, OK, WARN, GraphNode
from biddable.nodes.parameters import declare_settings
from biddable.nodes.stop_listener import StopListener
from biddable.nodes.telemetry import FRESH, TelemetryPublisher
from biddable.robots.bridge import Bridge
from biddable.robots.latch import Latch

STATE_PERIOD = 0.05
CUES = ("idle", "listening", "thinking", "done", "error")


class BridgeNode(GraphNode):
    def __init__(self, name: str, robot: str) -> None:
        super().__init__(name, default_robot=robot)
        if self.robot.bridge_node != name:
            raise BiddableError(f"{name} cannot drive a {self.robot.catalogue.robot}")
        link = declare_settings(self, self.robot.link_settings)
        # Both claims come first, because opening a link halts the robot.
        self._claims = [
            claims.claim_role("bridge", self.address),
            claims.claim_link(self.robot.endpoint(link)),
        ]
        self._driver = self.robot.open_driver(link)
        self._latch = Latch(self.data_dir)
        self._bridge = Bridge(self.robot.catalogue, self._driver, self._latch)
        self._reports = topics.publisher(self, topics.STEP_REPORT)
        self._telemetry = TelemetryPublisher(self, self._driver)
        self._stops = StopListener(self, self._on_stop)
        self._steps = topics.subscribe(self, topics.STEP, self._on_step)
        topics.subscribe(self, topics.GATE_STATE, self._on_gate_state)
        topics.subscribe(self, topics.CUE, self._on_cue)
        topics.subscribe(self, topics.SPEAKING, lambda message: self._driver.talk(message.active))
        self._states = topics.publisher(self, topics.ROBOT_STATE)
        self.create_timer(STATE_PERIOD, self._tick)

    def close(self) -> None:
        self._bridge.close()
        self._stops.close()

    def _on_stop(self, emergency: bool) -> None:
        self._bridge.stop()
        if emergency:
            self._latch.set()
        # The compiler counts the new epoch as a stop, which must not land on the next command.
        self.call_soon(self._publish_state)

    def _on_gate_state(self, message: msg.GateState) -> None:
        self._bridge.heartbeat(convert.token_from(message.token))

    def _on_cue(self, message: String) -> None:
        if message.data in CUES:
            self._driver.show(message.data)

    def _on_step(self, step: msg.Step) -> None:
        token, twist = convert.token_from(step.origin.token), convert.velocity_from(step.twist)
        done = partial(self._report, step)
        if step.kind not in (msg.Step.PERFORM, msg.Step.DRIVE):
            self._bridge.halt()
        elif intruders := self._other_commanders():
            self._bridge.halt()
            done("failed", f"only the compiler may publish steps, but so does {intruders}")
        elif step.kind == msg.Step.DRIVE:
            self._bridge.drive(twist, token, step.epoch)
        else:
            self._bridge.perform(convert.call_from(step.call), twist, token, step.epoch, done)

    def _other_commanders(self) -> str:
        publishers = self.get_publishers_info_by_topic(self._steps.topic_name)
        return ", ".join({each.node_name for each in publishers} - {topics.COMPILER_NODE})

    def _report(self, step: msg.Step, outcome: Outcome, reason: str) -> None:
        self._reports.publish(
            msg.StepReport(origin=step.origin, number=step.number, outcome=outcome, reason=reason)
        )
        # The compiler waits for the state to agree.
        self.call_soon(self._publish_state)

    def _tick(self) -> None:
        self._bridge.tick()
        self._publish_state()

    def _publish_state(self) -> None:
        state, stamp = self._driver.state(), self.get_clock().now().to_msg()
        robot = self.robot.catalogue.robot
        self._states.publish(convert.state_message(state, robot, self._bridge.epoch, stamp))
        self._telemetry.publish(state, stamp)
        if state.age <= FRESH:
            self.report("link", WARN if state.detail else OK, state.detail or "up")
        else:
            self.report("link", ERROR, state.detail or "no state is arriving from the robot")
