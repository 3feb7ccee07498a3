"""Carries out postures, tricks and poses, and believes only the state that follows."""

from collections.abc import Callable

from biddable.actions.catalogue import Action, Args
from biddable.actions.state import Stance, wrap_angle
from biddable.robots.driver import Permit, StepError, UnseenError
from biddable.robots.go2 import api, codes
from biddable.robots.go2.brake import Brake, Parameter
from biddable.robots.go2.monitor import Monitor
from biddable.robots.go2.rpc import Reply

# The time that the robot gets to begin, or to answer a call that moves nothing.
START_SECONDS = 3.0
# Nobody has timed most of these motions, so each gets this much of its declared time.
_PATIENCE = 1.5
_LAST_WORD_SECONDS = 0.5
_TILT_SECONDS = 1.0
# A smaller tilt is lost in the sway of a standing robot.
_VISIBLE_TILT = 0.05
_SAFE_TO_DAMP = 0.10


class Step:
    """One action under one permit."""

    def __init__(self, action: Action, monitor: Monitor, brake: Brake, permit: Permit) -> None:
        self._action = action
        self._monitor = monitor
        self._brake = brake
        self._permit = permit
        self._reply = Reply()

    def change_posture(self, start: Stance) -> None:
        name, goal = self._action.name, self._action.stances[start]
        if start == goal:
            return
        if name == "damp" and not self._monitor.telemetry().height < _SAFE_TO_DAMP:
            raise StepError("the body is not on the floor yet, so it would drop")
        if not (start == "locked" and goal == "standing"):
            self._reach(name, goal, "locked" if goal == "standing" else goal)
        # Locked joints overheat and ignore a walk.
        if goal == "standing" and self._monitor.state().stance != "standing":
            self._reach("balance_stand", "standing")

    def trick(self) -> None:
        before = self._monitor.trick_samples
        self._send(self._action.name)
        self._expect(lambda: self._monitor.trick_samples > before, START_SECONDS, "it begin")
        self._expect(lambda: self._stance() is not None, self._limit(), "it end")
        self._await_last_word()
        if (stance := self._stance()) not in ("standing", "locked"):
            raise StepError(f"the robot ended up {stance or 'unsteady'}")

    def set_speed_level(self, level: float) -> None:
        """No state shows the level, so here alone the reply is the evidence."""
        self._send("speed_level", {"data": int(level)})
        self._expect(lambda: self._reply.code == 0, START_SECONDS, "the new level")

    def pose(self, args: Args) -> None:
        """Hold pose mode, or tilt in it: outside it, newer firmware ignores a tilt."""
        try:
            with self._permit.sending():
                self._brake.hold("pose")
            self._send("pose", {"data": True})
            self._expect(lambda: self._monitor.activity == "pose", START_SECONDS, "pose mode")
            if self._action.name == "euler":
                self._tilt(args["roll"], args["pitch"], args["yaw"])
            else:
                self._permit.pause(args["seconds"])
        finally:
            # Also when halted: switching it on may have crossed with the stop's release.
            self._brake.hold("pose")
            self._brake.stop()
        self._expect(lambda: self._stance() == "standing", START_SECONDS, "pose mode end")

    def _tilt(self, *wanted: float) -> None:
        level = self._attitude()

        def tilted() -> bool:
            return all(
                abs(goal) < _VISIBLE_TILT or wrap_angle(now - rest) / goal > 0.5
                for goal, now, rest in zip(wanted, self._attitude(), level, strict=True)
            )

        self._send("euler", dict(zip("xyz", wanted, strict=True)))
        self._expect(tilted, START_SECONDS, "the tilt")
        self._permit.pause(_TILT_SECONDS)
        self._send("euler", dict.fromkeys("xyz", 0.0))

    def _reach(self, name: str, *goals: Stance) -> None:
        start = self._stance()
        self._send(name)
        self._expect(lambda: self._stance() != start, START_SECONDS, "it begin")
        self._expect(lambda: self._stance() in goals, self._limit(), f"it {goals[0]}")
        self._await_last_word()

    def _await_last_word(self) -> None:
        """A robot that answers late ignores commands until then, though it looks at rest."""
        self._permit.wait_until(self._reply.arrived.is_set, _LAST_WORD_SECONDS)

    def _send(self, name: str, parameter: Parameter | None = None) -> None:
        # Never sent twice: a copy could wait inside the robot, and run after a stop.
        with self._permit.sending():
            self._reply = self._brake.move(api.ACTIONS[name], parameter)

    def _expect(self, shown: Callable[[], bool], seconds: float, what: str) -> None:
        """Replies come early, late or never, so only a refusal cuts this short."""

        def check() -> bool:
            if silence := self._monitor.silence:
                raise UnseenError(silence)
            if shown():
                return True
            self._raise_refusal()
            return False

        if self._permit.wait_until(check, seconds):
            return
        state = self._monitor.state()
        answer = (
            "the robot accepted the command"
            if self._reply.code == 0
            else codes.describe(self._reply.code or codes.NO_REPLY)
        )
        report = f"{answer}, but its state did not show {what}: it is {state.posture}"
        raise (StepError if self._reply.code == 0 and state.stance else UnseenError)(report)

    def _raise_refusal(self) -> None:
        code = self._reply.code
        # A timeout inside the robot leaves the question open.
        if code in (None, 0, codes.NO_REPLY):
            return
        assert code is not None
        if code == codes.NOT_IMPLEMENTED:
            self._monitor.lacks(self._action.name, codes.describe(code))
        raise StepError(codes.describe(code))

    def _stance(self) -> Stance | None:
        return self._monitor.state().stance

    def _attitude(self) -> tuple[float, float, float]:
        state = self._monitor.state()
        return state.roll, state.pitch, state.pose.yaw

    def _limit(self) -> float:
        return _PATIENCE * self._action.seconds
