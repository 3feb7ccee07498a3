"""One simulated Go2 in its world, without the protocol."""

import math
import threading
from collections.abc import Mapping
from typing import Any

from biddable.actions.state import Pose, Velocity
from biddable.robots.go2 import camera
from biddable.robots.go2.posture import FALLEN_TILT
from biddable.robots.go2.settings import Go2SimulatorSettings
from biddable.settings import validate
from biddable.sim.control import WireLog
from biddable.sim.go2.avoidance import Avoider
from biddable.sim.go2.body import BODY_RADIUS, Body, KinematicBody
from biddable.sim.go2.controller import Controller
from biddable.sim.go2.faults import Conditions, Events
from biddable.sim.go2.shapes import Shape
from biddable.sim.physics import require_mujoco
from biddable.sim.world import World, rotation

_SLICE = 0.02
# Any faster, and a client that steers by the wall clock overshoots.
_FASTEST_CLOCK = 2.0
_RANGE_HEIGHT = 0.15
_FURTHEST_RANGE = 10.0
# Percent a second: about two hours of walking.
_WALKING_DRAIN = 100 / 7200


def _body(settings: Go2SimulatorSettings, world: World) -> Body:
    if not settings.physics:
        return KinematicBody(world)
    require_mujoco()
    from biddable.sim.go2.physics import PhysicalBody

    return PhysicalBody(world, settings.physics_files)


class SimulatedGo2:
    """Hold `lock` for everything but `apply`, `truth` and `photo`, which take it themselves."""

    def __init__(self, settings: Go2SimulatorSettings) -> None:
        self.wire = WireLog()
        self.lock = threading.RLock()
        self.conditions = Conditions(battery=settings.sim_battery)
        self.world = World(settings.sim_seed, 1.0, BODY_RADIUS)
        self.body = _body(settings, self.world)
        self.controller = Controller(settings.sim_firmware, settings.sim_posture)
        self._physics = settings.physics
        self._set_speed(settings.sim_speed)
        self.avoider = Avoider(self.ranges)
        self.light = ""
        self.light_seconds = 0.0
        self.odometry_offset = 0j
        self.body.place(Pose(), self.controller.shape)

    def advance(self, seconds: float) -> None:
        seconds *= self._clock_rate
        slices = math.ceil(seconds / _SLICE)
        for _ in range(slices):
            self._step(seconds / slices)
        self.light_seconds -= seconds

    def ranges(self, bearings: list[float]) -> list[float]:
        x, y, yaw = self.body.measure().pose
        rays = [(math.cos(yaw + bearing), math.sin(yaw + bearing), 0) for bearing in bearings]
        found = self.world.ranges((x, y, _RANGE_HEIGHT), rays)
        return [min(float(distance), _FURTHEST_RANGE) for distance in found]

    def photo(self) -> bytes:
        with self.lock:
            body = self.body.measure()
        axes = rotation(body.pose.yaw, body.pitch, body.roll)
        eye = axes @ camera.POSITION + (body.pose.x, body.pose.y, body.height)
        return self.world.photo(eye, axes, camera.LENS, "JPEG")

    def apply(self, changes: Mapping[str, Any]) -> None:
        once = {name: value for name, value in changes.items() if name in Events.model_fields}
        lasting = {name: value for name, value in changes.items() if name not in once}
        with self.lock:
            events = validate(Events, once)
            self.conditions = validate(Conditions, {**dict(self.conditions), **lasting})
            self._happen(events)

    def truth(self) -> dict[str, Any]:
        with self.lock:
            body, controller = self.body.measure(), self.controller
            stance, motion = controller.stance, controller.motion
            held = {"pose": controller.posing, "avoidance": self.avoider.held}
            return {
                **self.world.truth(),
                **body.pose._asdict(),
                "posture": {"locked": "standing", "limp": "lying"}.get(stance, stance),
                "stance": stance,
                "moving": bool(motion) or max(map(abs, body.velocity)) > 0.02,
                "activity": motion.name if motion else "",
                "held": [mode for mode, on in held.items() if on],
                "height": body.height,
                "roll": body.roll,
                "pitch": body.pitch,
                "battery": self.conditions.battery,
                "firmware": controller.firmware,
                "speed_level": controller.speed_level,
                "collapses": controller.collapses,
                "light": self.light if self.light_seconds > 0 else "",
            }

    def _step(self, seconds: float) -> None:
        override = self.avoider.step(seconds)
        if self.conditions.remote and not self.avoider.held:
            override = Velocity(*self.conditions.remote)
        intent = self.controller.step(seconds, override)
        self.body.step(seconds, intent)
        self.world.step(seconds)
        if self._physics and intent.effort != "carried":
            self._notice_fall()
        if any(intent.velocity):
            self.conditions.battery = max(self.conditions.battery - _WALKING_DRAIN * seconds, 0)

    def _notice_fall(self) -> None:
        body = self.body.measure()
        if max(abs(body.roll), abs(body.pitch)) > FALLEN_TILT:
            self.controller.reset("fallen")
        if self.controller.stance == "fallen":
            # Recovery starts from however it lies.
            self.controller.shape = Shape(body.height, body.roll, body.pitch, tuck=1.0)

    def _happen(self, events: Events) -> None:
        if events.posture or events.place:
            pose = Pose(*events.place) if events.place else self.body.measure().pose
            self.controller.reset(events.posture or self.controller.stance)
            self.body.place(pose, self.controller.shape)
        if events.jump:
            self.odometry_offset += complex(*events.jump)
        if events.ball:
            self.world.place_ball(*events.ball)
        if events.push:
            self.body.push(events.push)
        if events.firmware:
            self.controller.firmware = events.firmware
        if events.speed:
            self._set_speed(events.speed)

    def _set_speed(self, speed: float) -> None:
        """A body with weight cannot be hurried, so there the whole clock runs faster."""
        self._clock_rate = min(speed, _FASTEST_CLOCK) if self._physics else 1.0
        self.controller.speed_up = 1.0 if self._physics else speed
