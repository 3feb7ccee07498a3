"""Passes a person's velocity to the robot for as long as the rules allow."""

from biddable.safety.compiler import Compiler
from biddable.safety.outputs import Outputs
from biddable.safety.rules import RefusalError, Situation
from biddable.safety.teleop import Teleop


class Driving:
    def __init__(self, compiler: Compiler, outputs: Outputs, teleop: Teleop) -> None:
        self.active = False
        # Why a velocity input is being ignored, if one is.
        self.refusal = ""
        self._compiler = compiler
        self._out = outputs
        self._teleop = teleop

    def review(self, situation: Situation, now: float, *, resend: bool) -> None:
        velocity = self._teleop.velocity(now)
        if not self._teleop.pushed(now):
            self.refusal = ""
        elif velocity is None:
            self.refusal = self.refusal or "it must send a zero twist first"
        else:
            try:
                self._compiler.check_driving(situation)
            except RefusalError as refusal:
                velocity, self.refusal = None, refusal.reason
                # The motion that was just taken over from may need a moment to end.
                if refusal.rule != "busy":
                    self._teleop.disarm()
        was_active, self.active = self.active, velocity is not None
        if velocity is None:
            if was_active:
                self._out.halt()
        elif resend or not was_active:
            self.refusal = ""
            top = self._compiler.limits.speed.clamped(self._compiler.catalogue.gait.top)
            self._out.drive(velocity.clamped(top))
