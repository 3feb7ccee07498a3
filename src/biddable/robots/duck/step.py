"""Carries out one action, and follows it to its end in the state stream."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from biddable.actions.catalogue import Call
from biddable.actions.state import Pose, RobotState, Stance, Velocity
from biddable.errors import BiddableError
from biddable.robots import walking
from biddable.robots.driver import Permit, StepError, UnseenError
from biddable.robots.duck.catalogue import CATALOGUE, GAIT, SKILLS
from biddable.robots.duck.gestures import GESTURES, Gesture, Head, Keyframe
from biddable.robots.duck.messages import Frame, head_angles
from biddable.robots.duck.rpc import Reply, result_of
from biddable.robots.duck.session import REPLY_SECONDS, SKILL_START_SECONDS, Session

# An idle glance takes 1.5 s to fade out of the commanded head.
HEAD_SECONDS = 2.0
HEAD_TOLERANCE = 0.15
# The policy follows a head command loosely. This share of the way shows that it did.
HEAD_SHARE = 0.3
QUACK_SECONDS = 0.35


class _Watched(Permit):
    """A permit that also lapses when the duck does, since the daemon itself refuses nothing."""

    def __init__(self, permit: Permit, session: Session) -> None:
        self._permit = permit
        self._session = session
        self.tumbling = False

    @property
    def revoked(self) -> bool:
        return self._permit.revoked

    def revoke(self) -> None:
        self._permit.revoke()

    @contextmanager
    def sending(self) -> Iterator[None]:
        self.check()
        with self._permit.sending():
            yield

    def pause(self, seconds: float) -> None:
        self._permit.pause(seconds)
        self.check()

    def check(self) -> RobotState:
        self._permit.pause(0)
        state = self._session.state()
        if state.posture == "unknown":
            raise UnseenError(state.detail)
        upset = state.posture == "fallen" or state.readiness == "lifted"
        if state.manual or (upset and not self.tumbling):
            raise StepError(state.detail)
        return state


class _Legs:
    """What `walking` drives. With a `forward` speed, its turns become arcs."""

    def __init__(self, session: Session, forward: float) -> None:
        self._session = session
        self._forward = forward

    def state(self) -> RobotState:
        return self._session.state()

    def halt(self) -> None:
        self._session.commands.halt()

    def drive(self, velocity: Velocity) -> None:
        # Seated or disabled, it ignores a twist, and would walk off with it on getting up.
        if (state := self.state()).stance != "standing":
            raise StepError(state.detail or "it stopped standing")
        arc = Velocity(self._forward, 0.0, velocity.yaw)
        self._session.commands.move(arc if self._forward else velocity)


class Step:
    def __init__(self, session: Session, permit: Permit) -> None:
        self._session = session
        self._commands = session.commands
        self._permit = _Watched(permit, session)

    def perform(self, call: Call, speed: Velocity) -> None:
        action = CATALOGUE.actions.get(call.action)
        if action is None or action not in CATALOGUE.motions:
            raise StepError(f"a duck cannot {call.action}")
        state = self._permit.check()
        if problem := action.argument_problem(call.args) or state.unavailable.get(action.name):
            raise StepError(problem)
        if state.stance not in action.stances:
            raise StepError(f"it cannot {action.name} while {state.stance or state.posture}")

        args = action.complete(call.args)
        if action.name in GESTURES:
            self._gesture(GESTURES[action.name])
        elif action.name == "gaze":
            aim = Keyframe(seconds=0.7, left=args["yaw"], down=args["pitch"])
            self._gesture(Gesture(summary=action.summary, frames=(aim,), stays=True))
        elif action.name == "quack":
            self._quack()
        elif action.name == "sit":
            if state.stance != "sitting":
                self._skill("sit_toggle", "sit", "sitting", action.seconds)
        elif action.name == "stand_up":
            self._stand_up(action.seconds)
        elif action.name == "arc":
            self._walk(Pose(yaw=args["angle"]), speed, forward=self._session.floor.x)
        elif action.walks:
            self._walk(action.displacement(args), speed)
        else:
            self._permit.tumbling = action.tumbles
            self._skill(SKILLS[action.name], SKILLS[action.name], "standing", action.seconds)

    @property
    def _frame(self) -> Frame:
        assert self._session.stream.latest
        return self._session.stream.latest.frame

    def _look_ahead(self) -> None:
        if self._commands.end_gaze():
            self._commands.release()

    def _walk(self, target: Pose, speed: Velocity, forward: float = 0.0) -> None:
        if forward > speed.x:
            raise StepError(f"the speed limit is below the {forward:g} that it needs to step")
        # The depth sensor turns with the head.
        self._look_ahead()
        gait = replace(GAIT, floor=GAIT.floor if forward else self._session.floor)
        walking.walk(_Legs(self._session, forward), gait, target, speed, self._permit)

    def _stand_up(self, seconds: float) -> None:
        if self._session.state().stance in ("limp", "locked"):
            with self._permit.sending():
                reply = self._commands.enable()
            self._reach(("standing", "sitting"), seconds, "robot.enable", reply)
        # A duck that was disabled in its seat is still seated once enabled.
        if self._session.state().stance == "sitting":
            self._skill("sit_toggle", "rise", "standing", seconds)

    def _skill(self, skill: str, label: str, ends: Stance, seconds: float) -> None:
        """Never sent twice: a second request would undo a sit, or chain another roll."""
        self._look_ahead()
        with self._permit.sending():
            asked = self._session.expect(label)
            reply = self._commands.skill(skill)

        def started() -> bool:
            _accepted("robot.do", reply)
            return self._session.stream.showed(label, asked)

        if not self._permit.wait_until(started, SKILL_START_SECONDS):
            if reply.done():
                raise StepError(f"it accepted {skill} but never started it")
            raise UnseenError(f"it neither answered nor showed {skill}")
        self._reach((ends,), seconds, "robot.do", reply)

    def _reach(
        self, stances: tuple[Stance, ...], seconds: float, method: str, reply: Reply
    ) -> None:
        def reached() -> bool:
            _accepted(method, reply)
            return self._session.state().stance in stances

        if not self._permit.wait_until(reached, seconds):
            state = self._session.state()
            raise StepError(f"it is {state.stance or state.posture}, not {stances[0]}")

    def _quack(self) -> None:
        """No state shows a sound, so here alone the daemon's answer has to do."""
        try:
            with self._permit.sending():
                reply = self._commands.sound("greet")
                self._commands.beak(1.0)
            self._permit.pause(QUACK_SECONDS)
        finally:
            self._commands.beak(0.0)
        if not self._permit.wait_until(lambda: _accepted("robot.sound", reply), REPLY_SECONDS):
            raise UnseenError("it did not answer")

    def _gesture(self, gesture: Gesture) -> None:
        self._commands.end_gaze()
        self._session.gesturing = True
        try:
            followed = [self._keyframe(frame) for frame in gesture.sequence]
            if not any(followed):
                raise StepError("it took the commands, but its head did not move")
            if gesture.stays:
                with self._permit.sending():
                    self._commands.start_gaze(gesture.frames[-1].head)
                return
            self._commands.release()
            self._await_head(Head())
        except BaseException:
            self._commands.release()
            raise
        finally:
            self._session.gesturing = False

    def _keyframe(self, frame: Keyframe) -> bool:
        """Whether the head's joints followed."""
        with self._permit.sending():
            self._commands.strike(frame)
            if frame.sound:
                self._commands.sound(frame.sound)
        self._permit.pause(frame.seconds)
        self._await_head(frame.head)
        reach = math.hypot(*frame.head)
        measured = head_angles(self._frame.joints)
        along = sum(a * b for a, b in zip(measured, frame.head, strict=True))
        return reach < HEAD_TOLERANCE or along >= HEAD_SHARE * reach**2

    def _await_head(self, head: Head) -> None:
        """The state is the only proof that a notification was understood."""

        def shown() -> bool:
            return head.near(Head(*self._frame.head), HEAD_TOLERANCE)

        if not self._permit.wait_until(shown, HEAD_SECONDS):
            raise StepError("its state did not show the head command")


def _accepted(method: str, reply: Reply) -> bool:
    """False until the reply comes. A refusal is a successful reply, and raises StepError."""
    if not reply.done():
        return False
    if lost := reply.exception():
        raise UnseenError(f"the link to the duck is down: {lost}")
    try:
        result = result_of(method, reply.result())
    except BiddableError as error:
        raise StepError(str(error)) from None
    if result.get("accepted") is not True:
        raise StepError(f"it refused: {result.get('reason') or 'no reason given'!s:.200}")
    return True
