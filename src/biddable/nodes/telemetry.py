"""The standard ROS topics, built only while someone listens."""

import math
from typing import Any

from geometry_msgs.msg import PoseStamped, Quaternion, TransformStamped, Vector3
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, Imu, JointState
from std_msgs.msg import Header

from biddable.actions.state import RobotState
from biddable.nodes import convert
from biddable.robots.driver import Driver, Telemetry

try:
    from tf2_msgs.msg import TFMessage
except ImportError:  # The ROS wheels have none.
    TFMessage = None

__all__ = ["FRESH", "TFMessage", "TelemetryPublisher"]

# Older readings are withheld, so that a dead link does not look alive.
FRESH = 0.5


class TelemetryPublisher:
    def __init__(self, node: Any, driver: Driver) -> None:
        self._driver = driver
        prefix = node.get_namespace().lstrip("/")
        self._odom, self._base = (f"{prefix}/{name}".lstrip("/") for name in ("odom", "base_link"))
        self._outlets = [
            (node.create_publisher(BatteryState, "battery_state", 5), self._battery),
            (node.create_publisher(Odometry, "odom", 5), self._odometry),
            (node.create_publisher(JointState, "joint_states", 5), self._joints),
            (node.create_publisher(Imu, "imu", 5), self._imu),
            (node.create_publisher(PoseStamped, "camera_pose", 5), self._camera),
        ]
        if TFMessage:
            self._outlets.append((node.create_publisher(TFMessage, "/tf", 100), self._transform))

    def publish(self, state: RobotState, stamp: Any) -> None:
        wanted = [outlet for outlet in self._outlets if outlet[0].get_subscription_count()]
        if not wanted or not state.age <= FRESH:
            return
        telemetry = self._driver.telemetry()
        for publisher, build in wanted:
            if message := build(Header(stamp=stamp, frame_id=self._base), state, telemetry):
                publisher.publish(message)

    def _battery(self, header: Header, state: RobotState, telemetry: Telemetry) -> BatteryState:
        return BatteryState(
            header=header,
            present=math.isfinite(state.battery),
            percentage=state.battery / 100,
            voltage=float(telemetry.voltage),
            current=float(telemetry.current),
            temperature=math.nan,
            charge=math.nan,
            capacity=math.nan,
            design_capacity=math.nan,
        )

    def _odometry(self, header: Header, state: RobotState, telemetry: Telemetry) -> Odometry:
        header.frame_id = self._odom
        odometry = Odometry(header=header, child_frame_id=self._base)
        position = odometry.pose.pose.position
        position.x, position.y, position.z = map(float, (*state.pose[:2], telemetry.height))
        odometry.pose.pose.orientation = _quaternion(telemetry.orientation)
        odometry.twist.twist = convert.twist_message(telemetry.velocity)
        return odometry

    def _transform(self, header: Header, state: RobotState, telemetry: Telemetry) -> Any:
        place = (state.pose.x, state.pose.y, telemetry.height)
        if not all(map(math.isfinite, (*place, *telemetry.orientation))):
            return None
        header.frame_id = self._odom
        stamped = TransformStamped(header=header, child_frame_id=self._base)
        stamped.transform.translation = _vector(place)
        stamped.transform.rotation = _quaternion(telemetry.orientation)
        return TFMessage(transforms=[stamped])

    def _joints(self, header: Header, _state: RobotState, telemetry: Telemetry) -> JointState:
        angles = list(map(float, telemetry.joints.values()))
        return JointState(header=header, name=list(telemetry.joints), position=angles)

    def _imu(self, header: Header, _state: RobotState, telemetry: Telemetry) -> Imu:
        imu = Imu(header=header, orientation=_quaternion(telemetry.orientation))
        imu.angular_velocity = _vector(telemetry.angular_velocity)
        if telemetry.acceleration:
            imu.linear_acceleration = _vector(telemetry.acceleration)
        else:
            # REP-145's mark for a quantity that is not measured.
            imu.linear_acceleration_covariance[0] = -1.0
        return imu

    def _camera(self, header: Header, _state: RobotState, telemetry: Telemetry) -> Any:
        if telemetry.camera is None:
            return None
        place, orientation = telemetry.camera
        camera = PoseStamped(header=header)
        position = camera.pose.position
        position.x, position.y, position.z = map(float, place)
        camera.pose.orientation = _quaternion(orientation)
        return camera


def _quaternion(values: tuple[float, float, float, float]) -> Quaternion:
    return Quaternion(**dict(zip("xyzw", map(float, values), strict=True)))


def _vector(values: tuple[float, float, float]) -> Vector3:
    return Vector3(**dict(zip("xyz", map(float, values), strict=True)))
