"""Records a bag that is safe to play beside a live robot. It holds no sound and no picture."""

import time
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, Imu, JointState

from biddable.audit.bag import Bag
from biddable.nodes import topics
from biddable.nodes.graph_node import ERROR, OK, GraphNode, run_node
from biddable.nodes.telemetry import TFMessage

# Our nodes act on these, so in the bag they have names that nothing listens to.
RENAMED = (
    topics.UTTERANCE,
    topics.VERDICT,
    topics.STEP_REPORT,
    topics.RESULT,
    topics.REPLY,
    topics.GATE_STATE,
    topics.ROBOT_STATE,
)
PREFIX = "/recorded"
STANDARD = {
    "odom": Odometry,
    "joint_states": JointState,
    "imu": Imu,
    "battery_state": BatteryState,
    "/diagnostics": DiagnosticArray,
    **({"/tf": TFMessage} if TFMessage else {}),
}
RETRY_SECONDS = 10.0


class RecorderNode(GraphNode):
    def __init__(self) -> None:
        super().__init__("recorder_node")
        self._folder = self.data_dir / "bags"
        self._bag = Bag(self._folder)
        self._retry_at = 0.0
        for topic in RENAMED:
            self._record(topic.name, topic.type, PREFIX)
        for name, message_type in STANDARD.items():
            self._record(name, message_type, "")

    def close(self) -> None:
        self._bag.close()

    def _record(self, topic: str, message_type: Any, prefix: str) -> None:
        type_name = f"{message_type.__module__.partition('.')[0]}/{message_type.__name__}"
        write = partial(self._write, prefix + self.resolve_topic_name(topic), type_name)
        self.create_subscription(message_type, topic, write, topics.COMMANDS, raw=True)

    def _write(self, topic: str, type_name: str, data: bytes) -> None:
        if time.monotonic() < self._retry_at:
            return
        try:
            self._bag.write(topic, type_name, data)
        except OSError as error:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self.report("bag", ERROR, f"cannot write in {self._folder}: {error.strerror}")
        else:
            self.report("bag", OK, str(self._folder))


def main() -> None:
    run_node(RecorderNode)


if __name__ == "__main__":
    main()
