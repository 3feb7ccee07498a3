"""One unbroken spell of contact with robotd. Nothing outlives it, so nothing can replay."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from biddable.actions.state import RobotState, Velocity
from biddable.errors import BiddableError
from biddable.robots.duck import reading
from biddable.robots.duck.commands import Commands
from biddable.robots.duck.depth import DepthSensor
from biddable.robots.duck.framing import METHOD_NOT_FOUND, Message
from biddable.robots.duck.messages import API_VERSION, Health, Policies, Subscription
from biddable.robots.duck.rpc import Connection, RpcError
from biddable.robots.duck.stream import StateStream, pose_of

REPLY_SECONDS = 3.0
# The daemon drops a skill that it cannot start without a word, so this is the only sign.
SKILL_START_SECONDS = 1.5
HEALTH_LIFETIME = 5.0
# A state this old says nothing about the duck, and one that is older still ends the session.
STALE_SECONDS = 1.0
SILENT_SECONDS = 3.0

Model = TypeVar("Model", bound=BaseModel)
log = logging.getLogger(__name__)


class Session:
    """The daemon serves each connection in order. So a stop shares one with the moves that it
    must follow, and neither it nor the state shares one with a query that could be slow."""

    def __init__(self, path: str, depth_path: str, floor: Velocity, *, halt: bool = True) -> None:
        """Without `halt`, opening it only asks and listens."""
        self.floor = floor
        self.stream = StateStream()
        self.gesturing = False
        self._depth = DepthSensor(depth_path)
        self._connections: list[Connection] = []
        self._policies = Policies()
        self._health: tuple[float, Health | None] = (-math.inf, None)
        self._expected = ("", -math.inf)
        with ExitStack() as on_failure:
            on_failure.callback(self.close, "the handshake failed")
            self._queries = self._connect(path)
            self.commands = Commands(self._connect(path), self._queries, self.stream.writers)
            self._frames = self._connect(path, self.stream.take)
            self._handshake(halt)
            on_failure.pop_all()

    @property
    def ended(self) -> str:
        """Why, or an empty string."""
        return next((link.closed for link in self._connections if link.closed), "")

    @property
    def health(self) -> Health | None:
        measured, health = self._health
        return health if time.monotonic() - measured < HEALTH_LIFETIME else None

    def expect(self, label: str) -> float:
        """Count the duck busy until it takes up `label`, so that no toggle is sent twice."""
        self._expected = (label, time.monotonic())
        return self._expected[1]

    def state(self) -> RobotState:
        now = time.monotonic()
        label, asked = self._expected
        starting = now - asked < SKILL_START_SECONDS and not self.stream.showed(label, asked)
        sample, age = self.stream.latest, self.stream.age
        if self.ended:
            return RobotState(detail=f"the link to the duck is down: {self.ended}")
        if sample is None or age > STALE_SECONDS:
            return RobotState(age=age, detail=self._silence())

        skills = reading.skills_of(self._subscription, self._policies)
        posture, readiness, detail = reading.condition(sample, self._policies, skills)
        if starting and posture in ("standing", "sitting"):
            posture = "busy"
        moving = posture == "busy" or self.gesturing or reading.is_walking(sample)
        health = self.health
        if health is None:
            detail = detail or "it has stopped reporting its health"
        elif illness := reading.illness(health):
            posture, detail = "unknown", illness
        other_writer = self.stream.writers.other(now)
        return RobotState(
            age=age,
            posture=posture,
            readiness=readiness,
            battery=health.battery.percent if health and health.battery else math.nan,
            motor_temperature=health.motors.max_c if health and health.motors else math.nan,
            roll=sample.frame.roll,
            pitch=sample.frame.pitch,
            pose=pose_of(sample.frame),
            moving=moving,
            manual=bool(other_writer),
            clearance=self._depth.clearance(sample.frame),
            looks_aside=self._depth.looks_aside(sample.frame),
            unavailable=reading.unavailable(self._subscription, self._policies, self.floor),
            detail=detail or other_writer,
        )

    def poll(self) -> None:
        """Refresh what the stream does not carry, and end a session that has gone quiet."""
        self._depth.keep_open()
        with suppress(BiddableError):
            asked = time.monotonic()
            self._health = (asked, _ask(self._queries, "robot.health", Health))
            self._policies = _ask(self._queries, "robot.policies", Policies)
        if self.stream.age > SILENT_SECONDS:
            self.close(self._silence())

    def close(self, why: str) -> None:
        self._depth.close()
        for connection in self._connections:
            connection.close(why)

    def _connect(self, path: str, on_notice: Callable[[Message], None] | None = None) -> Connection:
        self._connections.append(Connection(path, on_notice))
        return self._connections[-1]

    def _handshake(self, halt: bool) -> None:
        try:
            hello = self._queries.call("hello", {"api_version": API_VERSION}, timeout=REPLY_SECONDS)
            if halt:
                self.commands.halt_and_wait(REPLY_SECONDS)
            self._subscription = _ask(self._frames, "robot.subscribe", Subscription)
        except RpcError as error:
            if error.code != METHOD_NOT_FOUND:
                raise
            raise BiddableError(f"it belongs to another daemon, not to robotd ({error})") from None
        self.api_version = hello.get("api_version")
        if self.api_version != API_VERSION:
            log.warning(
                "the duck speaks API %.20s and this driver was written for %d: carrying on",
                self.api_version,
                API_VERSION,
            )
        deadline = time.monotonic() + REPLY_SECONDS
        while self.stream.latest is None:
            if self.ended or time.monotonic() > deadline:
                raise BiddableError(self.ended or self._silence())
            time.sleep(0.01)
        self.poll()

    def _silence(self) -> str:
        return self.stream.problem or self._frames.garbled or "no state is arriving"


def _ask(connection: Connection, method: str, model: type[Model]) -> Model:
    try:
        return model.model_validate(connection.call(method, timeout=REPLY_SECONDS))
    except ValidationError:
        raise BiddableError(f"its answer to {method} is not readable") from None
