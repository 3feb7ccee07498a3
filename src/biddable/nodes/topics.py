"""Every topic and service, with its type and quality of service."""

from typing import Any, NamedTuple

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from std_msgs.msg import String

from biddable import msg

# Commands are volatile, so that a node that starts late never acts on an old one.
COMMANDS = QoSProfile(depth=100, reliability=ReliabilityPolicy.RELIABLE)
STATE = QoSProfile(
    depth=1, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.TRANSIENT_LOCAL
)
# For reading a state topic that every node writes.
EVERYONES_STATE = QoSProfile(
    depth=16, reliability=ReliabilityPolicy.RELIABLE, durability=DurabilityPolicy.TRANSIENT_LOCAL
)
# A heartbeat or velocity that arrives late says nothing about now, so it is never resent.
HEARTBEAT = QoSProfile(depth=16, reliability=ReliabilityPolicy.BEST_EFFORT)


class Topic(NamedTuple):
    name: str
    type: Any
    qos: QoSProfile


AUDIO = Topic("audio", msg.Audio, COMMANDS)
UTTERANCE = Topic("utterance", msg.Utterance, COMMANDS)
ERRAND = Topic("errand", msg.Errand, COMMANDS)
TEXT = Topic("text", String, COMMANDS)
REQUEST = Topic("request", msg.ActionRequest, COMMANDS)
PROPOSAL = Topic("proposal", msg.ActionRequest, COMMANDS)
VERDICT = Topic("verdict", msg.Verdict, COMMANDS)
STEP = Topic("step", msg.Step, COMMANDS)
STEP_REPORT = Topic("step_report", msg.StepReport, COMMANDS)
RESULT = Topic("result", msg.Result, COMMANDS)
REPLY = Topic("reply", msg.Reply, COMMANDS)
SPEAKING = Topic("speaking", msg.Speaking, COMMANDS)
CUE = Topic("cue", String, COMMANDS)
STOP = Topic("stop", msg.Stop, COMMANDS)
STOP_ALL = Topic("/stop_all", msg.Stop, COMMANDS)
PRESENCE = Topic("presence", String, HEARTBEAT)
CMD_VEL = Topic("cmd_vel", Twist, HEARTBEAT)
CMD_VEL_STAMPED = Topic("cmd_vel_stamped", TwistStamped, HEARTBEAT)
GATE_STATE = Topic("gate_state", msg.GateState, STATE)
ROBOT_STATE = Topic("robot_state", msg.RobotState, STATE)
HEALTH = Topic("health", msg.Health, STATE)
EVERYONES_HEALTH = HEALTH._replace(qos=EVERYONES_STATE)

COMPILER_NODE = "safety_compiler_node"

CONFIRM_SERVICE = "confirm"
CONFIRM_SPOKEN_SERVICE = "confirm_spoken"
DRY_RUN_SERVICE = "dry_run"
GOAL_NOTICE_SERVICE = "goal_notice"
SNAPSHOT_SERVICE = "snapshot"
STOP_SERVICE = "stop"
EMERGENCY_STOP_SERVICE = "emergency_stop"
RESET_SERVICE = "reset"


def publisher(node: Any, topic: Topic) -> Any:
    return node.create_publisher(topic.type, topic.name, topic.qos)


def subscribe(node: Any, topic: Topic, callback: Any) -> Any:
    return node.create_subscription(topic.type, topic.name, callback, topic.qos)
