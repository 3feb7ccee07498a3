"""What every node shares: settings, health, a way in from worker threads, and a clean exit."""

import gc
import os
import signal
import sys
import time
import traceback
import uuid
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from biddable import msg, paths
from biddable.errors import EXIT_CANNOT_START, BiddableError
from biddable.nodes import topics
from biddable.nodes.claims import Address
from biddable.nodes.network import confine_this_process
from biddable.nodes.parameters import declare_settings
from biddable.robots.registry import load_robot
from biddable.settings import CommonSettings

OK: int = msg.Health.OK
WARN: int = msg.Health.WARN
ERROR: int = msg.Health.ERROR
# Three rounds of the announcements in config/dds.
DISCOVERY_SECONDS = 0.6


class GraphNode(Node):  # type: ignore[misc]
    """Subclasses set themselves up in `__init__`, and raise BiddableError if they cannot."""

    def __init__(self, name: str, default_robot: str = "go2") -> None:
        super().__init__(name)
        common = declare_settings(self, CommonSettings, robot=default_robot)
        self.address = Address(self.context.get_domain_id(), self.get_namespace())
        self.launch_id = common.launch_id
        self.boot = uuid.uuid4().hex[:16]
        self.robot = load_robot(common.robot)
        self.data_dir = Path(
            common.data_dir or paths.graph_data_dir("hardware", common.robot, self.get_namespace())
        )
        self._parts: dict[str, tuple[int, str]] = {}
        self._created_at = time.monotonic()
        self._started = False
        self.closing = False
        self._calls: deque[Callable[[], object]] = deque()
        self._wake = self.create_guard_condition(self._run_calls)
        self._health = topics.publisher(self, topics.HEALTH)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.create_timer(1.0, self._publish_health)

    def call_soon(self, function: Callable[[], object]) -> None:
        """Run `function` on the executor thread. Safe from any thread."""
        if not self.closing:
            self._calls.append(function)
            self._wake.trigger()

    def report(self, part: str, level: int, message: str) -> None:
        """Record one part's condition, and log it when it changes for the worse."""
        if self._parts.get(part) == (level, message):
            return
        self._parts = {**self._parts, part: (level, message)}
        if level == ERROR:
            self.get_logger().error(f"{part}: {message}")
        elif level == WARN:
            self.get_logger().warning(f"{part}: {message}")
        self._publish_health()

    def mark_started(self) -> None:
        """Waits out discovery first: a message to a node that is not yet known is lost."""
        wait = self._created_at + DISCOVERY_SECONDS - time.monotonic()
        self._starting = self.create_timer(max(wait, 0.001), self._start)

    def _start(self) -> None:
        self.destroy_timer(self._starting)
        self._started = True
        self._publish_health()

    def close(self) -> None:
        """Runs once spinning has ended, while messages can still be sent."""

    def _run_calls(self) -> None:
        while self._calls:
            self._calls.popleft()()

    def _publish_health(self) -> None:
        parts = self._parts
        level = max((level for level, _ in parts.values()), default=OK)
        message = "; ".join(f"{part}: {text}" for part, (_, text) in parts.items()) or "running"
        self._health.publish(
            msg.Health(
                node=self.get_name(),
                boot=self.boot,
                started=self._started,
                level=level,
                message=message,
            )
        )
        name = f"{self.get_namespace().rstrip('/')}/{self.get_name()}"
        status = DiagnosticStatus(
            level=bytes([level]), name=name, message=message, hardware_id=self.robot.catalogue.robot
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)


def run_node(create: Callable[[], GraphNode]) -> NoReturn:
    """Spin a node until a signal arrives. rclpy's own handlers would end the context first."""
    node: GraphNode | None = None
    running = True

    def on_signal(_number: int, _frame: object) -> None:
        nonlocal running
        if node is None:
            os._exit(0)
        running = False

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, on_signal)
    # A thread that holds a stop should not wait the default 5 ms for the interpreter.
    sys.setswitchinterval(0.0005)
    status = 0
    try:
        confine_this_process()
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
        node = create()
        executor = SingleThreadedExecutor()
        executor.add_node(node)
        # Start-up's objects live for good, and scanning them again would pause a stop.
        gc.freeze()
        node.mark_started()
        try:
            while running:
                # Python runs signal handlers only between waits.
                executor.spin_once(timeout_sec=0.2)
        finally:
            node.closing = True
            node.close()
        node.destroy_node()
    except BiddableError as error:
        print(f"error: {error}", file=sys.stderr)
        status = EXIT_CANNOT_START
    except Exception:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    # Worker threads may be inside native code, which does not survive interpreter shutdown.
    os._exit(status)
