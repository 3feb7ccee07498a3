"""Subscribes to cmd_vel as whichever type its publisher uses."""

from collections.abc import Callable
from typing import Any

from geometry_msgs.msg import Twist, TwistStamped

from biddable.actions.state import Velocity
from biddable.nodes import convert, topics

SOURCES = (topics.CMD_VEL.name, topics.CMD_VEL_STAMPED.name)
TYPES = {"geometry_msgs/msg/Twist": Twist, "geometry_msgs/msg/TwistStamped": TwistStamped}


class VelocityInputs:
    def __init__(self, node: Any, take: Callable[[str, Velocity], None]) -> None:
        self._node = node
        self._take = take
        self._subscribe(topics.CMD_VEL_STAMPED)
        self._cmd_vel = self._subscribe(topics.CMD_VEL)

    def match_publishers(self) -> None:
        """A node can hold a topic under only one type at a time."""
        publishers = self._node.get_publishers_info_by_topic(self._cmd_vel.topic_name)
        offered = {TYPES[each.topic_type] for each in publishers if each.topic_type in TYPES}
        if offered and self._cmd_vel.msg_type not in offered:
            self._node.destroy_subscription(self._cmd_vel)
            self._cmd_vel = self._subscribe(topics.CMD_VEL._replace(type=offered.pop()))

    def _subscribe(self, topic: topics.Topic) -> Any:
        def on_message(message: Any) -> None:
            twist = message.twist if topic.type is TwistStamped else message
            self._take(topic.name, convert.velocity_from(twist))

        return topics.subscribe(self._node, topic, on_message)
