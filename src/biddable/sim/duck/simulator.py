"""Joins the daemon, a body and the world to their sockets, and takes faults at the side door."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from biddable.actions.state import Pose, Velocity
from biddable.robots.duck.depth import SIDE
from biddable.robots.duck.framing import INVALID_PARAMS, METHOD_NOT_FOUND, Message, encode
from biddable.robots.duck.settings import DuckSimulatorSettings, depth_socket
from biddable.settings import validate
from biddable.sim.control import WireLog
from biddable.sim.duck import params as p
from biddable.sim.duck import senses
from biddable.sim.duck.body import Body, Placement
from biddable.sim.duck.controller import REFLEX, TICK, Controller
from biddable.sim.duck.daemon import Daemon, Json
from biddable.sim.duck.kinematic import KinematicBody
from biddable.sim.duck.server import Client, RequestError, RpcServer
from biddable.sim.physics import require_mujoco
from biddable.sim.world import World

WORLD_SCALE = 0.4
BODY_RADIUS = 0.08
# A stalled machine slows the simulation instead of making it jump.
LONGEST_TICK = 0.1
IDLE_GAMEPAD_PERIOD = 0.1


class Changes(BaseModel):
    """What the side door takes. See sim/control.py for the ones that every simulator has."""

    model_config = ConfigDict(extra="forbid")

    battery: float = 0.0
    motor_temperature: float = 0.0
    posture: Placement = "standing"
    silent: bool = False
    drop_replies: bool = False
    nan_state: bool = False
    remote: tuple[float, float, float] | None = None
    jump: tuple[float, float] = (0.0, 0.0)

    ball: tuple[float, float] = (0.0, 0.0)
    push: tuple[float, float, float] = (0.0, 0.0, 0.0)
    camera: bool = True
    boot: Literal["standing", "limp", "initialised"] = "standing"
    lifted: bool = False
    # A paired gamepad that nobody touches.
    gamepad_idle: bool = False
    # The skills that it reports, out of those that its body has.
    skills: list[str] = []
    # Accept skills and never start them.
    drop_skills: bool = False
    # Seconds that robot.health takes.
    slow_health: float = 0.0
    # The reason that it gives for being unhealthy.
    unhealthy: str = ""


def _make_body(world: World, settings: DuckSimulatorSettings) -> Body:
    if not settings.physics:
        return KinematicBody(world, settings.sim_turns_on_the_spot)
    require_mujoco()
    from biddable.sim.duck.physics import PhysicalBody

    return PhysicalBody(world, settings.physics_files)


class DuckSimulator:
    def __init__(self, settings: DuckSimulatorSettings) -> None:
        self.wire = WireLog()
        self._settings = settings
        self._world = World(settings.sim_seed, WORLD_SCALE, BODY_RADIUS)
        self._body = _make_body(self._world, settings)
        self._controller = Controller(self._body, settings.sim_speed, settings.sim_idle_glances)
        self._daemon = Daemon(
            self._controller, self._body.skills, settings.sim_api_version, settings.sim_battery
        )
        self._faults = Changes()
        self._sounds: deque[str] = deque(maxlen=100)
        self._gamepad_at = 0.0
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._boot(settings.sim_boot)

        self._servers: list[RpcServer] = []
        with ExitStack() as opened:
            opened.callback(self._closing.set)
            if settings.sim_frame_port:
                camera = senses.serve_frames(settings.sim_frame_port, self._capture)
                opened.callback(camera.server_close)
                opened.callback(camera.shutdown)
            if path := depth_socket(settings.duck_socket, settings.duck_depth_socket):
                self._depth = self._serve(opened, path, self._handle_depth)
                if settings.sim_depth_sensor:
                    threading.Thread(target=self._sense_depth, daemon=True).start()
            self._control = self._serve(opened, settings.duck_socket, self._handle)
            threading.Thread(target=self._run, daemon=True).start()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def apply(self, changes: Mapping[str, Any]) -> None:
        checked = validate(Changes, changes)
        with self._lock:
            for name in changes:
                self._change(name, getattr(checked, name))

    def truth(self) -> dict[str, Any]:
        with self._lock:
            controller, sensed = self._controller, self._controller.sensed
            activity = controller.activity.label if controller.activity else controller.queued
            activity = "" if activity in REFLEX else activity
            if activity:
                posture = "busy"
            elif controller.fallen:
                posture = "fallen"
            elif not controller.powered:
                posture = "lying"
            else:
                posture = "sitting" if controller.seated else "standing"
            return {
                "posture": posture,
                **sensed.pose._asdict(),
                "moving": sensed.moving or bool(activity),
                "activity": activity,
                "held": [] if controller.lean is None else ["pose"],
                "enabled": controller.enabled,
                "head": sensed.head._asdict(),
                "beak": controller.beak,
                "sounds": list(self._sounds),
                **self._world.truth(),
            }

    def _serve(
        self, opened: ExitStack, path: str, handle: Callable[[Client, Message], Json]
    ) -> RpcServer:
        server = RpcServer(path, handle)
        opened.callback(server.close)
        self._servers.append(server)
        return server

    def _boot(self, how: str) -> None:
        self._controller.place("lying" if how == "limp" else "standing")
        self._controller.enabled = how == "standing"

    def _change(self, name: str, value: Any) -> None:
        controller, daemon = self._controller, self._daemon
        if name in ("battery", "motor_temperature", "nan_state", "unhealthy"):
            setattr(daemon, name, value)
        elif name in ("silent", "drop_replies"):
            for server in self._servers:
                setattr(server, name, value)
        elif name == "posture":
            controller.place(value)
        elif name == "boot":
            self._boot(value)
        elif name == "lifted":
            controller.lifted = value
        elif name == "skills":
            daemon.skills = [skill for skill in self._body.skills if skill in value]
        elif name == "jump":
            daemon.odometry_error = daemon.odometry_error.moved(Pose(*value))
        elif name == "push":
            self._body.push(value)
        elif name == "ball":
            self._world.place_ball(*value)
        elif name == "remote" and value is None and self._faults.remote:
            # The sticks spring back.
            controller.move(Velocity())
        setattr(self._faults, name, value)

    def _handle(self, client: Client, message: Message) -> Json:
        method, given = message["method"], message.get("params")
        is_request = message.get("id") is not None
        self.wire.record(method, p.kind_of(method, given, is_request), given)
        if method not in p.METHODS or not (is_request or method in p.NOTIFIABLE):
            raise RequestError(METHOD_NOT_FOUND, f"unknown method {method:.80}")
        params = _parsed(p.METHODS[method], given)
        if method == "robot.health":
            self._closing.wait(self._faults.slow_health)
        with self._lock:
            if isinstance(params, p.Subscribe):
                client.period = 1 / params.hz if params.hz else 0.0
            elif isinstance(params, p.Sound):
                self._sounds.append(params.tag)
            answer = self._daemon.answer(method, params)
            if self._faults.drop_skills:
                self._controller.queued = ""
            return answer

    def _handle_depth(self, client: Client, message: Message) -> Json:
        if message["method"] != "tof.stream":
            raise RequestError(METHOD_NOT_FOUND, "tofd serves only tof.stream")
        shape = {"accepted": True, "rows": SIDE, "cols": SIDE, "hz": senses.DEPTH_HZ}
        if not self._settings.sim_depth_sensor:
            return {**shape, "unavailable": "no sensor is fitted"}
        client.period = 0.0
        return {**shape, "sensor": "VL53L8CX"}

    def _capture(self) -> bytes | None:
        works = self._faults.camera and not self._faults.silent
        return senses.snapshot(self._world, self._controller.sensed) if works else None

    def _sense_depth(self) -> None:
        number = 0
        while not self._closing.wait(1 / senses.DEPTH_HZ):
            number += 1
            if self._depth.watched:
                frame = senses.depth_frame(self._world, self._controller.sensed, number)
                self._depth.publish(encode(method="tof.frame", params=frame))

    def _run(self) -> None:
        last = time.monotonic()
        while not self._closing.wait(TICK - time.monotonic() % TICK):
            now = time.monotonic()
            with self._lock:
                self._press_gamepad(now)
                self._controller.tick(min(now - last, LONGEST_TICK))
                frame = self._daemon.frame() if self._control.watched else None
            last = now
            if frame:
                self._control.publish(encode(method="robot.state", params=frame))

    def _press_gamepad(self, now: float) -> None:
        if self._faults.remote:
            self._controller.move(Velocity(*self._faults.remote))
        elif self._faults.gamepad_idle and now - self._gamepad_at >= IDLE_GAMEPAD_PERIOD:
            self._gamepad_at = now
            self._controller.move(Velocity())


def _parsed(model: type[p.Params] | None, given: object) -> p.Params | None:
    try:
        return model.model_validate(given) if model else None
    except ValidationError as error:
        problem = error.errors()[0]
        member = ".".join(map(str, problem["loc"])) or "params"
        raise RequestError(INVALID_PARAMS, f"{member:.80}: {problem['msg']}") from None
