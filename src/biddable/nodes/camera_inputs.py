"""The camera's inputs from the graph. They are subscribed to only while frames are wanted."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from geometry_msgs.msg import PoseStamped
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from biddable.camera import pictures
from biddable.camera.lens import Lens, lens_for
from biddable.camera.mount import Mount
from biddable.camera.source import CAPTURE_SECONDS, Frame, Source
from biddable.errors import BiddableError
from biddable.nodes.graph_node import GraphNode

POSE_TOPIC = "camera_pose"
# How long a frame waits for the lens or the pose that goes with it.
COMPANION_SECONDS = 1.0
# A pose this much older than the request still says where the head was.
POSE_AGE = 0.1
# Once pictures are arriving, how long the first that is stamped after the request may take.
LAG_SECONDS = 1.5
_POLL_PERIOD = 0.05


class Tap:
    """The newest message on a topic, for a worker thread."""

    def __init__(self, node: GraphNode, topic: str, *types: Any) -> None:
        self._node, self._topic = node, topic
        self._types = {f"{t.__module__.partition('.')[0]}/msg/{t.__name__}": t for t in types}
        self._arrived = threading.Condition()
        self._is_open = False
        self._subscription: Any = None
        self._arrival = 0.0
        self.newest: Any = None

    def open(self) -> bool:
        """Whether anyone publishes the topic. They decide its type and its reliability."""
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        usable = [publisher for publisher in publishers if publisher.topic_type in self._types]
        if usable and not self._is_open:
            self._is_open = True
            qos = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
            if all(p.qos_profile.reliability == ReliabilityPolicy.RELIABLE for p in usable):
                qos.reliability = ReliabilityPolicy.RELIABLE
            self._node.call_soon(lambda: self._subscribe(self._types[usable[0].topic_type], qos))
        return bool(usable)

    def wait(self, since: float, seconds: float, fits: Callable[[Any], bool] = bool) -> Any:
        """The newest message once it fits and arrived after `since`, or None."""

        def found() -> bool:
            return self._arrival >= since and self.newest is not None and fits(self.newest)

        with self._arrived:
            return self.newest if self._arrived.wait_for(found, seconds) else None

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._node.call_soon(self._unsubscribe)

    def _subscribe(self, message_type: Any, qos: QoSProfile) -> None:
        self._subscription = self._node.create_subscription(
            message_type, self._topic, self._take, qos
        )

    def _unsubscribe(self) -> None:
        self._node.destroy_subscription(self._subscription)
        self._take(None)

    def _take(self, message: Any) -> None:
        with self._arrived:
            self.newest, self._arrival = message, time.monotonic()
            self._arrived.notify()


class TopicSource:
    """Another node's pictures, with the camera_info beside them."""

    def __init__(self, node: GraphNode, topic: str) -> None:
        self.name = topic
        self._pictures = Tap(node, topic, CompressedImage, Image)
        self._infos = Tap(node, info_topic_beside(topic), CameraInfo)

    def capture(self) -> Frame:
        asked, began = time.time_ns(), time.monotonic()
        while not self._pictures.open():
            if time.monotonic() - began > CAPTURE_SECONDS / 2:
                raise BiddableError("nothing publishes an Image or a CompressedImage there")
            time.sleep(_POLL_PERIOD)
        has_info = self._infos.open()
        left = began + CAPTURE_SECONDS - time.monotonic()
        if self._pictures.wait(began, left) is None:
            raise BiddableError(f"no picture came within {CAPTURE_SECONDS:g} s")
        left = min(LAG_SECONDS, began + CAPTURE_SECONDS - time.monotonic())
        message = self._pictures.wait(began, left, lambda m: (_stamp(m) or asked) >= asked)
        if message is None:
            raise BiddableError(
                "its stamps are old: it is frozen or lagging, or its clock is behind"
            )
        frame = _frame(message, _stamp(message) or asked)
        info = self._infos.wait(0, COMPANION_SECONDS) if has_info else None
        return replace(frame, lens=lens_for(frame.width, frame.height, _lenses(info)))

    def rest(self) -> None:
        self._pictures.close()
        self._infos.close()


class MovingCamera:
    """Adds the pose that the bridge reports to a source's frames."""

    def __init__(self, node: GraphNode, source: Source) -> None:
        self._source = source
        self._poses = Tap(node, node.resolve_topic_name(POSE_TOPIC), PoseStamped)
        self.name = source.name

    def capture(self) -> Frame:
        began, reported = time.monotonic(), self._poses.open()
        try:
            frame = self._source.capture()
        finally:
            self.name = self._source.name
        message = self._poses.wait(began - POSE_AGE, COMPANION_SECONDS) if reported else None
        if message is None:
            return frame
        at, turn = message.pose.position, message.pose.orientation
        return replace(frame, mount=Mount((at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w)))

    def rest(self) -> None:
        self._poses.close()
        self._source.rest()


def info_topic_beside(topic: str) -> str:
    return topic.removesuffix("/compressed").rpartition("/")[0] + "/camera_info"


def _stamp(message: Any) -> int:
    return int(message.header.stamp.sec * 10**9 + message.header.stamp.nanosec)


def _frame(message: Any, taken: int) -> Frame:
    if isinstance(message, CompressedImage):
        return pictures.from_file(bytes(message.data), taken)
    shape = message.encoding.lower(), message.width, message.height, message.step
    return pictures.from_pixels(bytes(message.data), *shape, taken)


def _lenses(info: Any) -> list[Lens]:
    if info is None or not (info.k[0] > 0 and info.width and info.height):
        return []
    fx, fy, cx, cy = (float(info.k[index]) for index in (0, 4, 2, 5))
    return [Lens(info.width, info.height, fx, fy, cx, cy, tuple(info.d), info.distortion_model)]
