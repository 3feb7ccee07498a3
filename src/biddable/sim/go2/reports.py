"""Fills in the state messages of a simulated Go2."""

import math
import time
from typing import Any

from unitree_sdk2py.idl import default
from unitree_sdk2py.idl.unitree_go.msg.dds_ import IMUState_, TimeSpec_, WirelessController_

from biddable.robots.go2.monitor import REMOTE_LAYOUT
from biddable.sim.go2.body import BODY_RADIUS, Measured
from biddable.sim.go2.robot import SimulatedGo2
from biddable.sim.world import rotation

_GRAVITY = 9.81
# Front, left, back and right.
_BEARINGS = [0.0, math.pi / 2, math.pi, -math.pi / 2]


class Reports:
    """Keeps one message of each type: building them anew costs as much as sending them."""

    def __init__(self, robot: SimulatedGo2) -> None:
        self._robot = robot
        self.sport: Any = default.unitree_go_msg_dds__SportModeState_()
        self.low: Any = default.unitree_go_msg_dds__LowState_()
        # None while the remote is switched off.
        self.remote: Any = None

    def refresh(self) -> None:
        body = self._robot.body.measure()
        self.sport.imu_state = self.low.imu_state = self._imu(body)
        self._fill_sport(body)
        self._fill_low(body)
        self._fill_remote()

    def _imu(self, body: Measured) -> Any:
        angles = [body.roll, body.pitch, body.pose.yaw]
        if self._robot.conditions.nan_state:
            angles = [math.nan] * 3
        (cr, sr), (cp, sp), (cy, sy) = ((math.cos(a / 2), math.sin(a / 2)) for a in angles)
        quaternion = [
            cr * cp * cy + sr * sp * sy,
            sr * cp * cy - cr * sp * sy,
            cr * sp * cy + sr * cp * sy,
            cr * cp * sy - sr * sp * cy,
        ]
        up = rotation(0, body.pitch, body.roll)[2] * _GRAVITY
        return IMUState_(quaternion, [0.0, 0.0, body.velocity.yaw], up.tolist(), angles, 40)

    def _fill_sport(self, body: Measured) -> None:
        robot, sport = self._robot, self.sport
        conditions = robot.conditions
        sport.stamp = TimeSpec_(*divmod(time.monotonic_ns(), 10**9))
        sport.mode, sport.error_code, sport.progress = robot.controller.report()
        if conditions.state_numbers:
            sport.mode, sport.error_code = conditions.state_numbers
        place = complex(body.pose.x, body.pose.y) + robot.odometry_offset
        sport.position = (
            [math.nan] * 3 if conditions.nan_state else [place.real, place.imag, body.height]
        )
        sport.body_height = body.height
        sport.velocity, sport.yaw_speed = [body.velocity.x, body.velocity.y, 0.0], body.velocity.yaw
        sport.range_obstacle = (
            [max(distance - BODY_RADIUS, 0.01) for distance in robot.ranges(_BEARINGS)]
            if conditions.ranges
            else [0.0] * 4
        )

    def _fill_low(self, body: Measured) -> None:
        conditions, low = self._robot.conditions, self.low
        for motor, angle in zip(low.motor_state, body.joints, strict=False):
            motor.mode, motor.q, motor.temperature = 1, angle, round(conditions.motor_temperature)
        low.bms_state.soc = round(conditions.battery)
        low.power_v = 25.0 + 0.08 * min(conditions.battery, 100)
        low.power_a = 2.0 + 8.0 * math.hypot(body.velocity.x, body.velocity.y)
        low.bms_state.current = -round(1000 * low.power_a)
        low.tick = time.monotonic_ns() // 10**6 % 2**32

    def _fill_remote(self) -> None:
        conditions = self._robot.conditions
        x, y, yaw = (_stick(speed) for speed in conditions.remote or (0, 0, 0))
        keys = conditions.remote_keys
        self.low.wireless_remote = REMOTE_LAYOUT.pack(keys, -y, -yaw, 0, x)
        self.remote = (
            WirelessController_(-y, x, -yaw, 0, keys) if conditions.remote or keys else None
        )


def _stick(speed: float) -> float:
    """Any speed at all takes a stick out of its dead zone."""
    return math.copysign(min(0.15 + abs(speed), 1.0), speed) if speed else 0.0
