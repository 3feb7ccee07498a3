"""Listens to a Go2's state topics. It sends nothing but the question of which firmware runs."""

import json
import math
import struct
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from unitree_sdk2py.idl.unitree_go.msg.dds_ import LowState_, SportModeState_, WirelessController_

from biddable.actions.state import Pose, RobotState, Velocity
from biddable.robots.driver import Telemetry
from biddable.robots.go2 import api
from biddable.robots.go2.dds import Network
from biddable.robots.go2.posture import MCF, Activity, PostureFilter, Reading, Sample, activity_of
from biddable.robots.go2.rpc import Reply, Rpc

# Writes keep succeeding for ten seconds after a robot has gone, so only silence shows it.
SILENT_SECONDS = 1.0
_ASK_PERIOD = 1.0
_STILL = Velocity(0.05, 0.05, 0.1)
_STICK_DEAD_ZONE = 0.1
# A stick passes through its centre on the way from one side to the other.
_MANUAL_SECONDS = 0.5
# Two header bytes, the keys, then lx, rx, ry, a trigger that is skipped, and ly.
REMOTE_LAYOUT = struct.Struct("<2xH3f4xf16x")


class _Heard(NamedTuple):
    at: float = -math.inf
    message: Any = None
    reading: Reading = Reading()


class Monitor:
    def __init__(self, network: Network, rpc: Rpc) -> None:
        # The motion switcher's name for the running controller, once it has answered.
        self.controller: str | None = None
        self.activity: Activity | None = None
        # Counted, so that a short trick cannot slip between two polls.
        self.trick_samples = 0
        self._rpc = rpc
        self._sport = self._low = _Heard()
        self._filter = PostureFilter()
        self._remote_used_at = self._asked_at = -math.inf
        self._question = Reply()
        self._lacking: dict[str, str] = {}
        self._readers = [
            network.reader(api.SPORT_STATE, SportModeState_, self._hear_sport),
            network.reader(api.LOW_STATE, LowState_, self._hear_low),
            network.reader(api.REMOTE, WirelessController_, self._hear_remote),
        ]

    @property
    def heard_at(self) -> float:
        """When the newest sport state arrived, on the monotonic clock."""
        return self._sport.at

    @property
    def silence(self) -> str:
        """Which state has stopped arriving and what that points to, or an empty string."""
        now = time.monotonic()
        sport, low = (now - heard.at > SILENT_SECONDS for heard in (self._sport, self._low))
        if sport and low:
            return "no state is arriving from the Go2: check its power and the cable"
        if sport:
            return (
                "the Go2 is connected, but its sport service is off: "
                "switch it on under Service Status in Unitree's app, or restart the robot"
            )
        return "the Go2 is not reporting its battery and motors" if low else ""

    def state(self) -> RobotState:
        sport, low, now = self._sport, self._low, time.monotonic()
        unavailable = dict(self._lacking)
        if self.controller == MCF:
            unavailable["wiggle_hips"] = "Go2 firmware 1.1.6 and later does not have it"
        state = RobotState(
            age=now - min(sport.at, low.at),
            manual=now - self._remote_used_at < _MANUAL_SECONDS,
            unavailable=unavailable,
        )
        if now - low.at <= SILENT_SECONDS:
            motors = low.message.motor_state[: len(api.JOINTS)]
            state = replace(
                state,
                battery=float(low.message.bms_state.soc),
                motor_temperature=float(max(motor.temperature for motor in motors)),
            )
        if state.age > SILENT_SECONDS:
            return replace(state, detail=self.silence)
        message, reading = sport.message, sport.reading
        roll, pitch, yaw = message.imu_state.rpy
        still = all(abs(v) < top for v, top in zip(_velocity(message), _STILL, strict=True))
        ahead = message.range_obstacle[0]
        return replace(
            state,
            posture=reading.posture,
            readiness=reading.readiness,
            detail=reading.detail,
            roll=roll,
            pitch=pitch,
            pose=Pose(message.position[0], message.position[1], yaw),
            moving=reading.posture == "busy" or not still,
            # A robot without range data sends zeros.
            clearance=ahead if ahead > 0 else math.nan,
        )

    def telemetry(self) -> Telemetry:
        sport, low = self._sport.message, self._low.message
        if sport is None or low is None:
            return Telemetry()
        imu = sport.imu_state
        w, x, y, z = imu.quaternion
        return Telemetry(
            joints={name: m.q for name, m in zip(api.JOINTS, low.motor_state, strict=False)},
            height=sport.body_height,
            velocity=_velocity(sport),
            orientation=(x, y, z, w),
            angular_velocity=tuple(imu.gyroscope),
            acceleration=tuple(imu.accelerometer),
            voltage=low.power_v,
            current=low.bms_state.current / 1000,
        )

    def lacks(self, action: str, reason: str) -> None:
        """Remember that the firmware does not have `action`, until the robot restarts."""
        self._lacking = {**self._lacking, action: reason}

    def close(self) -> None:
        while self._readers:
            self._readers.pop().CloseReader()

    def _hear_sport(self, message: Any) -> None:
        now = time.monotonic()
        if now - self._sport.at > SILENT_SECONDS:
            # It may have restarted into other firmware.
            self.controller, self._lacking, self._filter = None, {}, PostureFilter()
        if self._question.code == 0:
            answer, self._question = self._question, Reply()
            self.controller = str(json.loads(answer.data)["name"])
        roll, pitch, _ = message.imu_state.rpy
        sample = Sample(
            message.mode, message.error_code, message.progress, message.body_height, roll, pitch
        )
        self.activity = activity_of(sample, self.controller)
        self._sport = _Heard(now, message, self._filter.update(sample, self.controller))
        self.trick_samples += self.activity == "trick"
        if None in (self.controller, self.activity) and now - self._asked_at > _ASK_PERIOD:
            self._asked_at, self._question = now, self._rpc.send(api.CHECK_MODE)

    def _hear_low(self, message: Any) -> None:
        self._low = _Heard(time.monotonic(), message)
        keys, *sticks = REMOTE_LAYOUT.unpack(bytes(message.wireless_remote))
        self._note_remote(keys, sticks)

    def _hear_remote(self, message: Any) -> None:
        self._note_remote(message.keys, (message.lx, message.ly, message.rx, message.ry))

    def _note_remote(self, keys: int, sticks: Iterable[float]) -> None:
        if keys or any(abs(stick) > _STICK_DEAD_ZONE for stick in sticks):
            self._remote_used_at = time.monotonic()


def _velocity(message: Any) -> Velocity:
    return Velocity(message.velocity[0], message.velocity[1], message.yaw_speed)
