"""Publishes the camera while someone listens, and serves fresh snapshots."""

from array import array
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from sensor_msgs.msg import CameraInfo, CompressedImage
from std_msgs.msg import Header

from biddable import srv
from biddable.camera.feed import Feed, Outcome
from biddable.camera.lens import Lens, lens_for
from biddable.camera.settings import CameraSettings
from biddable.camera.source import BuiltInCamera, Frame, Source
from biddable.camera.url import UrlSource
from biddable.errors import BiddableError
from biddable.nodes.camera_inputs import MovingCamera, TopicSource, info_topic_beside
from biddable.nodes.graph_node import ERROR, OK, GraphNode, run_node
from biddable.nodes.parameters import declare_settings

IMAGE_TOPIC, INFO_TOPIC, SNAPSHOT_SERVICE = "image_raw/compressed", "camera_info", "snapshot"
DEFAULT_RATE = 10.0
LISTENER_POLL_PERIOD = 0.25


class CameraNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("camera_node")
        settings = declare_settings(self, CameraSettings)
        topic = self._resolved(settings.camera_topic) if settings.camera_topic else ""
        source, built_in = self._choose(settings, topic)
        self._view = settings.camera_view
        self._lenses = built_in.lenses if built_in else ()
        self._mount = settings.mount or (built_in.mount if built_in else None)
        self._source = MovingCamera(self, source) if built_in and not self._mount else source
        self._frame_id = f"{self.get_namespace()}/camera_optical".lstrip("/")

        # A camera driver in our namespace has these names, and we must not hear our own echo.
        taken = (topic, info_topic_beside(topic)) if topic else ()
        # Reliable, so that reliable and best-effort subscribers can both listen.
        self._outlets = {
            kind: self.create_publisher(kind, name, 1)
            for kind, name in ((CameraInfo, INFO_TOPIC), (CompressedImage, IMAGE_TOPIC))
            if self.resolve_topic_name(name) not in taken
        }
        self.report("camera", OK, f"{source.name}, not tried yet")
        self._feed = Feed(
            self._source,
            settings.camera_rate or (built_in.rate if built_in else DEFAULT_RATE),
            settings.camera_check_period,
            lambda outcome: self.call_soon(lambda: self._announce(outcome)),
        )
        self.create_timer(LISTENER_POLL_PERIOD, lambda: self._feed.tend(self._has_listeners()))
        # In the default group, a snapshot that is waiting would hold up every other callback.
        self.create_service(
            srv.Snapshot, SNAPSHOT_SERVICE, self._snapshot, callback_group=ReentrantCallbackGroup()
        )

    def close(self) -> None:
        self._feed.close()

    def _choose(self, settings: CameraSettings, topic: str) -> tuple[Source, BuiltInCamera | None]:
        """The source, and the robot's description of it if it is the robot's own camera."""
        own = self.robot.camera
        if topic:
            return TopicSource(self, topic), None
        if settings.camera_device:
            # FFmpeg is large, and no other source needs it.
            from biddable.camera.device import DeviceSource

            return DeviceSource(settings.camera_device), None
        if settings.camera_url:
            return UrlSource(settings.camera_url), own if own and own.has_url else None
        if own is None:
            return NoSource(), None
        return own.source(declare_settings(self, self.robot.link_settings)), own

    def _resolved(self, topic: str) -> str:
        try:
            return str(self.resolve_topic_name(topic))
        except RuntimeError:
            raise BiddableError(
                f"bad parameter camera_topic:={topic!r}: not a topic name"
            ) from None

    def _has_listeners(self) -> bool:
        return any(outlet.get_subscription_count() for outlet in self._outlets.values())

    def _announce(self, outcome: Outcome) -> None:
        if isinstance(outcome, BiddableError):
            self.report("camera", ERROR, str(outcome))
            return
        self.report("camera", OK, f"{self._source.name}, {outcome.width}x{outcome.height}")
        if self._has_listeners():
            for message in self._messages(outcome):
                if outlet := self._outlets.get(type(message)):
                    outlet.publish(message)

    async def _snapshot(self, _request: Any, response: Any) -> Any:
        answer = Future(executor=self.executor)
        self._feed.request(lambda outcome: self.call_soon(lambda: answer.set_result(outcome)))
        outcome = await answer
        if isinstance(outcome, BiddableError):
            response.error = str(outcome)
            return response
        response.success = True
        response.image, response.info = self._messages(outcome)
        if mount := self._mount or outcome.mount:
            response.placed = True
            at, turn = response.pose.position, response.pose.orientation
            at.x, at.y, at.z = map(float, mount.position)
            turn.x, turn.y, turn.z, turn.w = map(float, mount.orientation)
        return response

    def _messages(self, frame: Frame) -> tuple[CompressedImage, CameraInfo]:
        seconds, nanoseconds = divmod(frame.taken, 10**9)
        header = Header(stamp=Time(sec=seconds, nanosec=nanoseconds), frame_id=self._frame_id)
        # Given bytes rather than an array, rclpy would check them one by one.
        image = CompressedImage(header=header, format="jpeg", data=array("B", frame.jpeg))
        info = CameraInfo(header=header, width=frame.width, height=frame.height)
        if lens := self._lens(frame):
            fx, fy, cx, cy = map(float, (lens.fx, lens.fy, lens.cx, lens.cy))
            info.distortion_model, info.d = lens.model, list(map(float, lens.distortion))
            info.k = [fx, 0.0, cx, 0.0, fy, cy, 0.0, 0.0, 1.0]
            info.r = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]
            info.p = [fx, 0.0, cx, 0.0, 0.0, fy, cy, 0.0, 0.0, 0.0, 1.0, 0.0]
        return image, info

    def _lens(self, frame: Frame) -> Lens | None:
        if self._view:
            return Lens.from_view(frame.width, frame.height, self._view)
        return frame.lens or lens_for(frame.width, frame.height, self._lenses)


class NoSource:
    name = "this robot"

    def capture(self) -> Frame:
        raise BiddableError("it has no camera: set camera_device, camera_topic or camera_url")

    def rest(self) -> None:
        """Nothing is held."""


def main() -> None:
    run_node(CameraNode)


if __name__ == "__main__":
    main()
