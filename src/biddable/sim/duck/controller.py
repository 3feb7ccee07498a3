"""robotd's control loop: what clients have asked for, and which policy drives each tick."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from biddable.actions.state import Velocity
from biddable.robots.duck.gestures import Head
from biddable.sim.duck.body import Body, Drive, Lean, Placement

TICK = 0.02
DEADMAN = 0.5
# The share of the gap to a new command that each tick closes.
SMOOTHING = 0.2
FALLEN_AFTER = 0.2
GLANCE_AFTER = 4.0
GLANCE_FADE = 1.5
SECONDS = {
    "kick_left": 0.5,
    "kick_right": 0.5,
    "roulade": 1.0,
    "ground_pick": 2.8,
    "sit": 2.0,
    "rise": 1.0,
    "homing": 2.0,
    "limp_fall": 1.5,
    "limp_pose": 0.6,
}
CHAIN_SECONDS = 0.15
REFLEX = ("limp_fall", "limp_pose")


@dataclass
class Activity:
    label: str
    elapsed: float = 0.0
    then: str = ""

    @property
    def remaining(self) -> float:
        return SECONDS[self.label] - self.elapsed


def _eased(now: Iterable[float], target: Iterable[float], share: float) -> list[float]:
    return [
        b if abs(b - a) < 1e-4 else a + (b - a) * share for a, b in zip(now, target, strict=True)
    ]


class Controller:
    def __init__(self, body: Body, speed: float, glances: bool) -> None:
        self._body = body
        self._speed = speed
        self._glances = glances
        self.time = 0.0

        self.twist = self.applied = Velocity()
        self._twist_at = -math.inf
        self._head = self._smooth_head = self.head = Head()
        self._steered_at = 0.0
        self._glance = 0.0
        self.lean: Lean | None = None
        self._smooth_lean = Lean()
        self.beak = 0.0
        self.queued = ""

        self.powered = self.enabled = True
        self.seated = self.lifted = False
        self.activity: Activity | None = None
        self._tipped_for = 0.0
        self.sensed = body.step(self._drive(), 0.0)

    @property
    def label(self) -> str:
        if self.lifted:
            return "held"
        if self.activity:
            return self.activity.label
        if not self.enabled:
            return "held"
        # A stock duck has no standing network, so it says "walk" even when still.
        return "sit" if self.seated else "walk"

    @property
    def homed(self) -> bool:
        return self.powered and self.label != "homing"

    @property
    def fallen(self) -> bool:
        return self._tipped_for >= FALLEN_AFTER

    @property
    def expired(self) -> bool:
        return self.time - self._twist_at > DEADMAN

    def move(self, twist: Velocity) -> None:
        self.twist, self._twist_at = twist, self.time

    def steer(self, head: Head) -> None:
        self._head, self._steered_at = head, self.time

    def power_up(self) -> None:
        self.powered = True
        self.activity = Activity("homing")

    def cut_torque(self) -> None:
        self.powered = self.enabled = self.seated = False
        self.activity = None

    def place(self, placement: Placement) -> None:
        self._body.place(placement)
        self.powered = self.enabled = placement != "lying"
        self.seated = placement == "sitting"
        self.activity = Activity("limp_fall", then="limp_pose") if placement == "fallen" else None
        self._tipped_for = FALLEN_AFTER if placement == "fallen" else 0.0
        self.queued = ""
        self.sensed = self._body.step(self._drive(), 0.0)

    def tick(self, seconds: float) -> None:
        self.time += seconds
        self._advance(seconds * self._speed)
        self._start_queued()
        share = 1 - (1 - SMOOTHING) ** (seconds / TICK)
        twist = Velocity() if self.expired or self.label in REFLEX else self.twist
        self.applied = Velocity(*_eased(self.applied, twist, share))
        self._smooth_head = Head(*_eased(self._smooth_head, self._head, share))
        self._smooth_lean = Lean(*_eased(self._smooth_lean, self.lean or Lean(), share))
        self._glance_around(seconds)
        self.sensed = self._body.step(self._drive(), seconds)

        was_fallen = self.fallen
        self._tipped_for = self._tipped_for + seconds if self.sensed.gravity[2] > -0.5 else 0.0
        if self.fallen and not was_fallen and self.label == "walk":
            self.activity = Activity("limp_fall", then="limp_pose")

    def _advance(self, seconds: float) -> None:
        if not (activity := self.activity):
            return
        if activity.remaining <= 0:
            self.activity = Activity(activity.then) if activity.then else None
        else:
            activity.elapsed += seconds

    def _start_queued(self) -> None:
        """A skill that cannot start is dropped here, after its request was accepted."""
        skill, self.queued = self.queued, ""
        running = self.activity
        if not skill or self.lifted or not self.enabled:
            return
        if skill == "sit_toggle" and (running is None or running.label == "sit"):
            self.seated = not self.seated
            self.activity = Activity("sit" if self.seated else "rise")
        elif running is None:
            self.activity = Activity(skill)
        elif skill == running.label == "roulade" and running.remaining <= CHAIN_SECONDS:
            running.then = skill

    def _glance_around(self, seconds: float) -> None:
        if any(self.applied) or self.label not in ("walk", "sit"):
            self._steered_at = self.time
        idle = self._glances and self.time - self._steered_at > GLANCE_AFTER
        fade = seconds / GLANCE_FADE
        self._glance = min(1.0, max(0.0, self._glance + (fade if idle else -fade)))
        neck, pitch, yaw, roll = self._smooth_head
        pitch += 0.2 * self._glance * math.sin(0.5 * self.time)
        self.head = Head(neck, pitch, yaw + 0.6 * self._glance * math.sin(0.8 * self.time), roll)

    def _drive(self) -> Drive:
        label, activity = self.label, self.activity
        live = label in ("walk", "sit")
        return Drive(
            label=label,
            powered=self.powered,
            seated=self.seated,
            progress=min(1.0, activity.elapsed / SECONDS[activity.label]) if activity else 1.0,
            twist=self.applied if label == "walk" and self.lean is None else Velocity(),
            head=self.head if live else Head(),
            lean=self._smooth_lean if label == "walk" else Lean(),
        )
