"""The one gate: every request, answer, stop and velocity passes through here, in order."""

from collections.abc import Iterable
from dataclasses import replace

from biddable.actions.contract import Notice
from biddable.actions.plan import Origin, Outcome, Request, Result, Rule, Token, Verdict
from biddable.actions.state import Pose, RobotState, Velocity
from biddable.safety.compiler import Compiler
from biddable.safety.confirmation import Question
from biddable.safety.driving import Driving
from biddable.safety.execution import Execution, outcome_of
from biddable.safety.fence import Fence
from biddable.safety.goal import Goal
from biddable.safety.inputs import Inputs
from biddable.safety.outputs import Outputs
from biddable.safety.rules import RefusalError, Situation
from biddable.safety.stopping import PendingStop, finishing_reason
from biddable.safety.teleop import Teleop
from biddable.safety.tokens import Tokens

# Seconds that a trick may take to show in the robot's state.
SHOW_TIME = 1.0


class Gate:
    """Has no clock of its own: each event brings the time."""

    def __init__(
        self,
        compiler: Compiler,
        outputs: Outputs,
        *,
        boot: str,
        velocity_sources: Iterable[str],
        fence_centre: Pose | None,
        now: float,
    ) -> None:
        limits = compiler.limits
        self.tokens = Tokens(boot, limits.request_timeout)
        self.fence = Fence(fence_centre, limits.odometry_jump)
        self.latched = False
        self.question: Question | None = None
        self.running: Execution | None = None
        # While one is open, any question or plan is a step of it.
        self.goal: Goal | None = None
        self._compiler = compiler
        self._out = outputs
        self._teleop = Teleop(velocity_sources, limits.cmd_vel_timeout, now)
        self.by_hand = Driving(compiler, outputs, self._teleop)
        self._state = RobotState()
        self._state_at = now
        self._inputs = Inputs(limits.input_timeout)
        self._steps_sent = 0
        self._stops: list[PendingStop] = []
        self._step_sent_at = now
        # A trick that outlived its plan.
        self._finishing = ""

    @property
    def driving(self) -> bool:
        return self.by_hand.active

    def situation(self, now: float, goal_id: str = "") -> Situation:
        state = replace(self._state, age=self._state.age + now - self._state_at)
        occupied = bool(self.running or self._finishing) or self._teleop.pushed(now)
        goal = self.goal.progress(now) if self.goal and self.goal.is_named(goal_id) else None
        return Situation(state, self.fence.centre or Pose(), self.latched, occupied, goal)

    def known_state(self, now: float) -> RobotState | None:
        state = self.situation(now).state
        return None if self._compiler.rules.state_problem(state) else state

    def request(self, request: Request, now: float) -> None:
        origin = request.origin
        situation = self.situation(now, origin.goal)
        verdict = self._compiler.judge_request(request, situation)
        if verdict.rule == "stop":
            self.stop(origin, now)
            return
        if self.tokens.is_repeat(origin.id, now):
            return
        try:
            self.tokens.check(origin, now)
            if origin.goal and (self.question or not situation.goal):
                raise RefusalError("no_goal", "its goal is over, or is waiting for an answer")
        except RefusalError as refusal:
            verdict = Verdict("refused", refusal.rule, refusal.reason)
        else:
            self._end_question("unconfirmed", "new_command", "a new command replaced it")
            if not origin.goal:
                self._end_goal("stopped", "new_command", "a new command replaced it")
            elif self.goal and verdict.decision == "refused":
                self.goal.charge(request, metres=0)
            self._inputs.expect(origin.input, now)

        if verdict.decision == "accepted":
            self._run(request, situation, verdict, now)
            return
        if verdict.decision == "ask":
            self.question = Question(request, verdict, situation.state, now)
        self._out.verdict(request, situation, verdict)
        if verdict.decision == "refused":
            outcome: Outcome = "stopped" if verdict.rule == "superseded" else "refused"
            self._out.result(origin, Result(outcome, verdict.rule, verdict.reason, verdict.action))
            if verdict.rule in ("step_budget", "distance_budget"):
                self._end_goal("stopped", verdict.rule, verdict.reason)

    def answer(self, question_id: str, token: Token, now: float, *, yes: bool, spoken: bool) -> str:
        """Returns why the answer did not count, or an empty string."""
        self._review_question(now)
        question = self.question
        if question is None or question.request.origin.id != question_id:
            return "that question is not open"
        if not yes:
            self._end_question("unconfirmed", "declined", "the answer was not yes")
            return ""
        if not self.tokens.is_current(token):
            return "the answer began before a stop or restart"
        if objection := question.objection_to_yes(token, spoken=spoken):
            return objection
        self.question = None
        verdict = replace(
            question.verdict, decision="accepted", rule="confirmed", reason="a person said yes"
        )
        self._run(question.request, self.situation(now, question.request.origin.goal), verdict, now)
        return ""

    def notice(self, goal_id: str, notice: Notice) -> bool:
        """Whether it counted."""
        if self.goal is None or not self.goal.is_named(goal_id):
            return False
        if ending := self.goal.take(notice, idle=not (self.running or self.question)):
            self._end_goal(*ending)
        return self.goal is not None or notice != "model_call"

    def stop(self, origin: Origin, now: float, *, emergency: bool = False) -> None:
        self.latched |= emergency
        rule: Rule = "emergency_stop" if emergency else "stop"
        self.abandon(rule, "an emergency stop" if emergency else "told to stop")
        if origin.id:
            self._stops.append(PendingStop(origin, rule, now))

    def abandon(self, rule: Rule, reason: str, *, halt: bool = True) -> None:
        """Drop everything that was asked for until now."""
        self.tokens.supersede()
        if halt:
            self._out.halt()
        self._teleop.disarm()
        self.by_hand.active = False
        self._end_question("stopped", rule, reason)
        self._end_plan("stopped", rule, reason)
        self._end_goal("stopped", rule, reason)

    def reset(self) -> None:
        if self.latched:
            self.abandon("stop", "the emergency stop was reset", halt=False)
        self.latched = False

    def velocity(self, source: str, velocity: Velocity, now: float) -> None:
        was_pushed = self._teleop.pushed(now)
        self._teleop.take(source, velocity, now)
        if self._teleop.pushed(now) and not was_pushed:
            self._take_over()
        self.by_hand.review(self.situation(now), now, resend=True)

    def presence(self, input_name: str, now: float) -> None:
        self._inputs.heard(input_name, now)

    def step_report(self, number: int, outcome: Outcome, reason: str, now: float) -> None:
        if self.running is None or number != self._steps_sent:
            return
        if outcome == "done":
            self.running.reported_done(now)
        else:
            rule: Rule = "stop" if outcome == "stopped" else "step_failed"
            self._break_off(outcome, rule, reason, self.running.step.action)

    def state(self, state: RobotState, now: float) -> None:
        before, self._state, self._state_at = self._state, state, now
        if state.manual and not before.manual:
            self._take_over()
        jumped = self.fence.follow(state.pose, by_hand=state.manual or self.driving)
        if jumped and self.running and not self.running.action.tumbles:
            self._break_off("failed", "odometry_jump", "the robot's odometry jumped")
        if state.posture == "fallen":
            self._teleop.disarm()
        if not state.moving and now - self._step_sent_at > SHOW_TIME:
            self._finishing = ""
        for stop in self._stops:
            stop.samples += 1
        self._review(now, resend=False)

    def tick(self, now: float) -> None:
        self._review(now, resend=True)
        waiting = [self.question.request.origin.input] if self.question else []
        waiting += [self.running.origin.input] if self.running else []
        self._inputs.keep([*waiting, *(self.goal.inputs if self.goal else ())])

    def _review(self, now: float, *, resend: bool) -> None:
        self._review_goal(now)
        self._review_plan(now)
        self.by_hand.review(self.situation(now), now, resend=resend)
        self._review_question(now)
        for stop in list(self._stops):
            if result := stop.result(self.known_state(now), self._finishing, now):
                self._stops.remove(stop)
                self._out.result(stop.origin, result)

    def _run(self, request: Request, situation: Situation, verdict: Verdict, now: float) -> None:
        if verdict.contract:
            self.goal = Goal(request.origin, verdict.contract, now)
            self._out.verdict(request, situation, verdict)
            return
        if self.goal:
            self.goal.charge(request, self._compiler.rules.metres(verdict.steps))
        if not self._compiler.catalogue.actions[verdict.steps[0].action].stances:
            self._out.verdict(request, situation, verdict)
            done = Result("done", verdict.rule, steps=verdict.steps, completed=1)
            self._out.result(request.origin, done)
            return
        self.running = Execution(self._compiler, request.origin.passed("judged"), verdict)
        # The same rules have just passed on the same situation, so this cannot refuse.
        self._send_step(self.running, situation, now)
        self._out.verdict(request, situation, verdict)

    def _send_step(self, running: Execution, situation: Situation, now: float) -> None:
        step = running.begin_step(situation, now)
        self._steps_sent += 1
        self._step_sent_at = now
        self._out.perform(running.origin, self._steps_sent, step)

    def _review_plan(self, now: float) -> None:
        running = self.running
        if running is None:
            return
        situation = self.situation(now, running.origin.goal)
        try:
            self._inputs.check([running.origin.input], now)
            running.follow(situation, now)
            if running.finished:
                self.running = None
                self._out.result(running.origin, running.result("done", "allowed"))
            elif not running.under_way:
                self._send_step(running, situation, now)
        except RefusalError as refusal:
            self._break_off(outcome_of(refusal), refusal.rule, refusal.reason, refusal.action)

    def _review_question(self, now: float) -> None:
        if self.question is None:
            return
        origin = self.question.request.origin
        try:
            self._inputs.check([origin.input], now)
            self.question.check_stands(self._compiler, self.situation(now, origin.goal), now)
        except RefusalError as refusal:
            self._end_question("unconfirmed", refusal.rule, refusal.reason)

    def _review_goal(self, now: float) -> None:
        if self.goal is None:
            return
        try:
            self._inputs.check(self.goal.inputs, now)
            self.goal.check_stands(self._compiler.rules, self.situation(now), now)
        except RefusalError as refusal:
            self._end_goal(outcome_of(refusal), refusal.rule, refusal.reason)

    def _take_over(self) -> None:
        reason = "a person took over by hand"
        self.tokens.supersede()
        self._end_question("stopped", "takeover", reason)
        if self.running:
            self._break_off("stopped", "takeover", reason)
        self._end_goal("stopped", "takeover", reason)

    def _break_off(self, outcome: Outcome, rule: Rule, reason: str, action: str = "") -> None:
        self._out.halt()
        self._end_plan(outcome, rule, reason, action)

    def _end_plan(self, outcome: Outcome, rule: Rule, reason: str, action: str = "") -> None:
        running, self.running = self.running, None
        if running is None:
            return
        if running.under_way and not running.action.interruptible and outcome != "failed":
            self._finishing = running.action.name
        if self._finishing and outcome == "stopped":
            action = self._finishing
            rule, reason = "uninterruptible", f"{reason}: {finishing_reason(action)}"
        self._out.result(running.origin, running.result(outcome, rule, reason, action))

    def _end_question(self, outcome: Outcome, rule: Rule, reason: str) -> None:
        question, self.question = self.question, None
        if question is not None:
            result = Result(outcome, rule, reason, steps=question.verdict.steps)
            self._out.result(question.request.origin, result)
            self._end_goal("stopped", rule, reason)

    def _end_goal(self, outcome: Outcome, rule: Rule, reason: str) -> None:
        goal, self.goal = self.goal, None
        if goal is None:
            return
        self._end_question("stopped", rule, reason)
        if self.running:
            self._break_off("stopped" if outcome == "failed" else outcome, rule, reason)
        self._out.result(goal.origin, goal.result(outcome, rule, reason))
