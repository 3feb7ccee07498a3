"""Takes stops on a thread that does nothing else."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from std_srvs.srv import Trigger

from biddable import msg
from biddable.nodes import topics


class StopListener:
    """A hidden node beside `owner`, since an executor serves whole nodes."""

    def __init__(self, owner: Any, on_stop: Callable[[bool], None]) -> None:
        self._on_stop = on_stop
        node = Node(
            f"_{owner.get_name()}_stop",
            namespace=owner.get_namespace(),
            use_global_arguments=False,
            enable_rosout=False,
            start_parameter_services=False,
        )
        for topic in (topics.STOP, topics.STOP_ALL):
            topics.subscribe(node, topic, lambda message: on_stop(message.emergency))
        self._relay = topics.publisher(node, topics.STOP)
        node.create_service(Trigger, topics.STOP_SERVICE, partial(self._serve, False))
        node.create_service(Trigger, topics.EMERGENCY_STOP_SERVICE, partial(self._serve, True))
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)
        threading.Thread(target=self._executor.spin, name="stop", daemon=True).start()

    def close(self) -> None:
        self._executor.shutdown()

    def _serve(self, emergency: bool, _request: Any, response: Any) -> Any:
        self._on_stop(emergency)
        # The compiler logs it, and holds the latch even if the disk will not.
        self._relay.publish(msg.Stop(emergency=emergency))
        response.success, response.message = True, "the stop was sent to the robot"
        return response
