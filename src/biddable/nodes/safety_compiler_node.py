"""Connects the gate to the graph."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from std_srvs.srv import Trigger

from biddable import msg, srv
from biddable.actions.plan import Origin
from biddable.actions.state import Velocity
from biddable.audit.log import AuditLog, AuditSettings
from biddable.audit.records import EventRecord, SettingsRecord
from biddable.errors import BiddableError
from biddable.nodes import claims, convert, topics, velocity_inputs
from biddable.nodes.fence_store import FenceStore
from biddable.nodes.gate_outputs import GateOutputs
from biddable.nodes.graph_node import ERROR, OK, WARN, GraphNode, run_node
from biddable.nodes.parameters import declare_settings
from biddable.robots.latch import Latch
from biddable.safety.compiler import Compiler
from biddable.safety.gate import Gate
from biddable.safety.limits import Limits

HEARTBEAT_PERIOD = 0.1
HOUSEKEEPING_PERIOD = 0.25
# A compiler younger than this gives way to one that it hears on another machine.
NEWCOMER_SECONDS = 5.0


class SafetyCompilerNode(GraphNode):
    def __init__(self) -> None:
        super().__init__(topics.COMPILER_NODE)
        self._claim = claims.claim_role("compiler", self.address)
        limits = declare_settings(self, Limits)
        catalogue = self.robot.catalogue
        for name in set(limits.disabled_actions) - set(catalogue.actions):
            raise BiddableError(f"bad parameter disabled_actions: there is no action {name!r}")
        header = SettingsRecord(robot=catalogue.robot, limits=limits)
        self._audit = AuditLog(
            self.data_dir / "audit", header, declare_settings(self, AuditSettings)
        )
        self._latch = Latch(self.data_dir)
        self._fence_store = FenceStore(self.data_dir, self.launch_id)
        self._saved_centre = self._fence_store.load()
        self._disk = ThreadPoolExecutor(1, thread_name_prefix="disk")
        self._started_at = time.monotonic()
        self._compiler = Compiler(catalogue, limits)
        self._out = GateOutputs(
            self, self._audit, limits.speed, lambda now: self._gate.tokens.current(now)
        )
        self._gate: Gate = Gate(
            self._compiler,
            self._out,
            boot=self.boot,
            velocity_sources=velocity_inputs.SOURCES,
            fence_centre=self._saved_centre,
            now=self._started_at,
        )
        self._gate.latched = self._latch.is_set()
        self._published: tuple[object, ...] = ()
        self._was_driving = False
        self._connect()

    def _connect(self) -> None:
        event = self._event
        for topic, callback in (
            (topics.STOP, self._on_stop),
            (topics.STOP_ALL, self._on_stop),
            (topics.REQUEST, partial(self._on_request, proposed=False)),
            (topics.PROPOSAL, partial(self._on_request, proposed=True)),
            (topics.STEP_REPORT, self._on_step_report),
            (topics.ROBOT_STATE, self._on_robot_state),
        ):
            topics.subscribe(self, topic, event(callback))
        topics.subscribe(self, topics.PRESENCE, self._on_presence)
        self._velocity_inputs = velocity_inputs.VelocityInputs(self, self._on_velocity)
        for kind, name, serve in (
            (srv.Confirm, topics.CONFIRM_SERVICE, partial(self._confirm, spoken=False)),
            (srv.Confirm, topics.CONFIRM_SPOKEN_SERVICE, partial(self._confirm, spoken=True)),
            (srv.DryRun, topics.DRY_RUN_SERVICE, self._dry_run),
            (srv.GoalNotice, topics.GOAL_NOTICE_SERVICE, self._goal_notice),
            (Trigger, topics.RESET_SERVICE, self._reset),
        ):
            self.create_service(kind, name, self._service(serve))
        self._gate_state = topics.publisher(self, topics.GATE_STATE)
        self._rivals = topics.subscribe(self, topics.GATE_STATE, self._on_gate_state)
        self.create_timer(HEARTBEAT_PERIOD, self._beat)
        self.create_timer(HOUSEKEEPING_PERIOD, self._keep_house)

    def close(self) -> None:
        self._gate.abandon("shutdown", "the compiler is shutting down")
        self._announce()
        self._audit.close()

    def _event(self, handle: Callable[[Any, float], None]) -> Callable[[Any], None]:
        def callback(message: Any) -> None:
            handle(message, time.monotonic())
            self._announce()

        return callback

    def _service(self, serve: Callable[[Any, Any, float], None]) -> Callable[[Any, Any], Any]:
        def callback(request: Any, response: Any) -> Any:
            serve(request, response, time.monotonic())
            self._announce()
            return response

        return callback

    def _on_stop(self, message: msg.Stop, now: float) -> None:
        self._gate.stop(convert.origin_from(message.origin), now, emergency=message.emergency)
        if message.emergency:
            self._latch.set()
            self._disk.submit(self._latch.sync)
        self._log("emergency_stop" if message.emergency else "stop", message.origin.id)

    def _on_request(self, message: msg.ActionRequest, now: float, *, proposed: bool) -> None:
        self._gate.request(convert.request_from(message, proposed=proposed), now)

    def _on_step_report(self, message: msg.StepReport, now: float) -> None:
        if message.origin.token.boot == self.boot:
            self._gate.step_report(message.number, message.outcome, message.reason, now)

    def _on_robot_state(self, message: msg.RobotState, now: float) -> None:
        if message.robot != self.robot.catalogue.robot or not message.epoch:
            return
        previous, self._out.epoch = self._out.epoch, message.epoch
        if previous not in ("", message.epoch):
            self._gate.abandon("stop", "the bridge halted the robot", halt=False)
        self._gate.state(convert.state_from(message), now)

    def _on_presence(self, message: Any) -> None:
        self._gate.presence(message.data, time.monotonic())

    def _on_velocity(self, source: str, velocity: Velocity) -> None:
        self._gate.velocity(source, velocity, time.monotonic())
        self._announce()

    def _on_gate_state(self, message: msg.GateState) -> None:
        if message.token.boot != self.boot:
            raise BiddableError(f"another compiler is running in {self.address}")

    def _confirm(self, request: Any, response: Any, now: float, *, spoken: bool) -> None:
        token = convert.token_from(request.token)
        objection = self._gate.answer(request.question, token, now, yes=request.yes, spoken=spoken)
        response.accepted, response.reason = not objection, objection

    def _dry_run(self, request: Any, response: Any, now: float) -> None:
        calls, situation = convert.calls_from(request.calls), self._gate.situation(now)
        verdict = self._compiler.judge(calls, situation, proposed=request.proposal)
        response.verdict = convert.verdict_message(Origin(), verdict)

    def _goal_notice(self, request: Any, response: Any, _now: float) -> None:
        response.accepted = self._gate.notice(request.goal, request.notice)
        if response.accepted and request.notice == "model_call":
            self._log("model_call", request.goal)

    def _reset(self, _request: Any, response: Any, _now: float) -> None:
        try:
            self._latch.clear()
        except BiddableError as error:
            response.message = str(error)
            return
        response.success = True
        response.message = "the emergency stop is reset" if self._gate.latched else "not latched"
        self._gate.reset()
        self._log("reset")

    def _beat(self) -> None:
        now = time.monotonic()
        if not self._gate.latched and self._latch.is_set():
            self._gate.stop(Origin(), now, emergency=True)
            self._log("emergency_stop")
        self._gate.tick(now)
        self._announce(always=True)

    def _announce(self, *, always: bool = False) -> None:
        gate, now = self._gate, time.monotonic()
        token, question = gate.tokens.current(now), gate.question
        fields = {
            "latched": gate.latched,
            "question": question.request.origin.id if question else "",
            "question_risk": question.verdict.risk if question else "",
            "running": gate.running.origin.id if gate.running else "",
            "driving": gate.driving,
            "goal": gate.goal.origin.id if gate.goal else "",
        }
        summary = (token.stops, *fields.values())
        # The gate's state goes first: whoever sees a verdict may act on it at once.
        if always or summary != self._published:
            self._published = summary
            known = gate.known_state(now) is not None
            self._gate_state.publish(
                msg.GateState(token=convert.token_message(token), state_known=known, **fields)
            )
        self._out.flush()
        if gate.driving != self._was_driving:
            self._was_driving = gate.driving
            self._log("driving" if gate.driving else "driving_ended")

    def _keep_house(self) -> None:
        gate, now = self._gate, time.monotonic()
        if self._rivals and now - self._started_at > NEWCOMER_SECONDS:
            self.destroy_subscription(self._rivals)
            self._rivals = None
        self._velocity_inputs.match_publishers()
        if gate.fence.centre and gate.fence.centre != self._saved_centre:
            self._saved_centre = gate.fence.centre
            self._disk.submit(self._fence_store.save, gate.fence.centre)
        self._report_on("audit log", ERROR, self._audit.problem, "written")
        self._report_on("cmd_vel", WARN, gate.by_hand.refusal, "accepted")
        self._report_on("emergency stop", WARN, "latched" if gate.latched else "", "clear")
        if self._out.epoch:
            problem = self._compiler.rules.state_problem(gate.situation(now).state)
            self._report_on("robot state", ERROR, problem, "fresh")

    def _report_on(self, part: str, level: int, problem: str, otherwise: str) -> None:
        self.report(part, level if problem else OK, problem or otherwise)

    def _log(self, event: Any, origin_id: str = "") -> None:
        self._audit.add(partial(EventRecord, event=event, id=origin_id))


def main() -> None:
    run_node(SafetyCompilerNode)


if __name__ == "__main__":
    main()
