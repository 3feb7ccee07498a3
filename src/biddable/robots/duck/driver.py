"""Drives a Microduck through robotd, and opens a new session whenever the last one ends."""

import itertools
import logging
import math
import threading
from contextlib import suppress

from biddable.actions.catalogue import Call
from biddable.actions.state import RobotState, Velocity
from biddable.errors import BiddableError
from biddable.robots.driver import Cue, Permit, Telemetry
from biddable.robots.duck.messages import JOINTS, Quad
from biddable.robots.duck.session import Session
from biddable.robots.duck.settings import DuckLinkSettings, depth_socket
from biddable.robots.duck.step import Step
from biddable.robots.duck.tunnel import Tunnel

POLL_SECONDS = 0.25
# Each attempt over SSH is a login.
SSH_RETRY_SECONDS = 2.0
LAST_STOP_SECONDS = 0.5
CLOSE_SECONDS = 1.0
SYLLABLE_SECONDS = 0.12
BEAK_OPENINGS = (0.7, 0.1, 0.45, 0.0, 0.9, 0.2)

log = logging.getLogger(__name__)


def _scalar_last(quaternion: Quad) -> Quad:
    w, x, y, z = quaternion
    return x, y, z, w


class DuckDriver:
    def __init__(self, settings: DuckLinkSettings) -> None:
        self._host = settings.duck_host
        self._control = settings.located(settings.duck_socket)
        self._depth = settings.located(depth_socket(self._control, settings.duck_depth_socket))
        self._floor = Velocity(
            settings.duck_walk_floor, settings.duck_strafe_floor, settings.duck_turn_floor
        )
        self._endpoint = settings.endpoint()
        self._closing = threading.Event()
        self._talking = False
        self._tunnel: Tunnel | None = None
        # Why the last attempt to reconnect failed.
        self._outage = ""
        self._session = self._open()
        self._supervisor = threading.Thread(target=self._supervise, name="duck-link", daemon=True)
        self._supervisor.start()
        threading.Thread(target=self._animate, name="duck-head", daemon=True).start()

    def state(self) -> RobotState:
        return RobotState(detail=outage) if (outage := self._outage) else self._session.state()

    def telemetry(self) -> Telemetry:
        session = self._session
        if session.ended or (sample := session.stream.latest) is None:
            return Telemetry()
        frame, health = sample.frame, session.health
        camera = frame.frames.camera if frame.frames else None
        return Telemetry(
            joints=dict(zip(JOINTS, frame.joints, strict=True)),
            height=frame.odom.position[2],
            velocity=sample.velocity,
            orientation=_scalar_last(frame.imu.quat) if frame.imu else Telemetry.orientation,
            angular_velocity=frame.imu.gyro if frame.imu else (0.0, 0.0, 0.0),
            voltage=health.battery.volts if health and health.battery else math.nan,
            camera=(camera.pos, _scalar_last(camera.quat)) if camera else None,
        )

    def halt(self) -> None:
        self._session.commands.halt()

    def drive(self, velocity: Velocity) -> None:
        session = self._session
        state = session.state()
        # The daemon would take it from a fallen duck, and walk off with it after the fall.
        if state.stance == "standing" and not state.manual:
            session.commands.move(velocity)

    def perform(self, call: Call, speed: Velocity, permit: Permit) -> None:
        Step(self._session, permit).perform(call, speed)

    def show(self, cue: Cue) -> None:
        """Only some ducks have a light, and it is a torch."""

    def talk(self, talking: bool) -> None:
        self._talking = talking

    def close(self) -> None:
        self._talking = False
        # The link stays up until the duck has answered the last stop.
        with suppress(BiddableError):
            self._session.commands.halt_and_wait(LAST_STOP_SECONDS)
        self._closing.set()
        self._session.close("the driver was closed")
        self._supervisor.join(CLOSE_SECONDS)

    def _open(self) -> Session:
        try:
            if not self._host:
                return Session(self._control, self._depth, self._floor)
            self._tunnel = Tunnel(self._host, self._control, self._depth)
            self._tunnel.wait_until_open(self._closing)
            return Session(self._tunnel.control, self._tunnel.depth, self._floor)
        except BiddableError as error:
            said = self._close_tunnel()
            cause = f"{error} (ssh: {said})" if said else error
            raise BiddableError(f"cannot reach the duck at {self._endpoint}: {cause}") from None

    def _close_tunnel(self) -> str:
        tunnel, self._tunnel = self._tunnel, None
        return tunnel.close() if tunnel else ""

    def _supervise(self) -> None:
        while not self._closing.wait(
            SSH_RETRY_SECONDS if self._host and self._outage else POLL_SECONDS
        ):
            if self._session.ended:
                self._reconnect()
            else:
                self._session.poll()
        self._session.close("the driver was closed")
        self._close_tunnel()

    def _reconnect(self) -> None:
        if not self._outage:
            log.warning("lost the duck: %s", self._session.ended)
            self._session.close(self._session.ended)
            self._close_tunnel()
        try:
            self._session = self._open()
        except BiddableError as error:
            self._outage = str(error)
        else:
            self._outage = ""
            log.info("the duck is back")

    def _animate(self) -> None:
        """Moves the beak during speech, and keeps a gaze where it was put."""
        openings = itertools.cycle(BEAK_OPENINGS)
        beak_in_use = False
        while not self._closing.wait(SYLLABLE_SECONDS):
            session = self._session
            state = session.state()
            ours = state.stance in ("standing", "sitting") and not state.manual
            if ours:
                session.commands.keep_gaze()
            elif session.commands.end_gaze() and not state.manual:
                session.commands.release()
            speaking = ours and self._talking
            if speaking or beak_in_use:
                session.commands.beak(next(openings) if speaking else 0.0)
            beak_in_use = speaking
