"""The graph as the console, the web page and other programs use it."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from biddable import msg, srv
from biddable.actions.catalogue import Call
from biddable.actions.plan import Origin
from biddable.brain.words import is_stop
from biddable.errors import BiddableError
from biddable.nodes import convert, network, topics
from biddable.nodes.claims import Address, peers_of
from biddable.nodes.exchange import Exchange
from biddable.nodes.human_input import HumanInput

BRAIN = "brain_node"
ASR = "asr_node"
STATE = "robot_state"
# The last that each node subscribes to, of the topics that we publish for it.
INLETS = {topics.COMPILER_NODE: topics.PROPOSAL, BRAIN: topics.UTTERANCE}
MAX_TEXT = 2000
CONNECT_SECONDS = 10.0
# Seconds of silence after which a node counts as gone.
SILENT_SECONDS = 5.0
# Seconds to wait for the brain's words once the compiler has given the result.
WORDING_SECONDS = 3.0
# Seconds to wait for anything at all about an utterance that is neither running nor asked about.
GIVE_UP_SECONDS = 120.0


class Client:
    """Spins on a thread of its own. Listeners are called there, and must not block."""

    def __init__(self, address: Address, kind: str = "console") -> None:
        os.environ.update(network.transport_environment(address.domain, peers_of(address)))
        self.address = address
        self.state: msg.RobotState | None = None
        self.health: dict[str, msg.Health] = {}
        # Called with each Utterance, Verdict, Result and Reply in the graph.
        self.listeners: list[Callable[[Any], None]] = []
        self._heard_at: dict[str, float] = {}
        self._exchanges: list[Exchange] = []
        self._changed = threading.Condition()
        self._context = Context()
        rclpy.init(
            args=["--ros-args", *network.enclave_arguments(kind)],
            context=self._context,
            domain_id=address.domain,
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.node = node = Node(
            f"_{kind}_{os.getpid()}",
            namespace=address.namespace,
            context=self._context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._audio = topics.publisher(node, topics.AUDIO)
        self._errands = topics.publisher(node, topics.ERRAND)
        self._requests = {
            False: topics.publisher(node, topics.REQUEST),
            True: topics.publisher(node, topics.PROPOSAL),
        }
        for topic in (topics.UTTERANCE, topics.VERDICT, topics.RESULT, topics.REPLY):
            topics.subscribe(node, topic, self._on_event)
        self.input = HumanInput(node, kind, self._notify)
        topics.subscribe(node, topics.ROBOT_STATE, self._on_state)
        # Made last: a node's health arrives only once it has discovered all of the above.
        topics.subscribe(node, topics.EVERYONES_HEALTH, self._on_health)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(node)
        self._open = True
        self._spinner = threading.Thread(target=self._spin, name="client", daemon=True)
        self._spinner.start()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self._open = False
        self._executor.wake()
        self._spinner.join()
        self.node.destroy_node()
        self._context.try_shutdown()

    def wait(self, condition: Callable[[], object], timeout: float) -> bool:
        """Whether `condition` came true in time."""
        deadline = time.monotonic() + timeout
        with self._changed:
            while not condition():
                if time.monotonic() >= deadline:
                    return False
                self._changed.wait(0.02)
        return True

    def fresh_state(self) -> msg.RobotState | None:
        """The bridge's last word, unless the bridge has since gone silent."""
        return self.state if time.monotonic() - self._heard_at.get(STATE, 0.0) < 1.0 else None

    def absent(self, nodes: Iterable[str]) -> list[str]:
        """Those of `nodes` that have not started, or have gone silent."""
        return [name for name in nodes if self._silent(name) or not self.health[name].started]

    def reaches(self, node: str, topic: topics.Topic) -> bool:
        """Whether what we publish now will get to `node`. Hearing from it does not show that."""
        found = self.node.get_subscriptions_info_by_topic(self.node.resolve_topic_name(topic.name))
        return (node, self.address.namespace) in [(s.node_name, s.node_namespace) for s in found]

    def connect(self, *nodes: str, timeout: float = CONNECT_SECONDS) -> None:
        """Wait for the compiler and `nodes`."""
        needed = (topics.COMPILER_NODE, *nodes)

        def connected() -> bool:
            heard = self.input.gate.token.boot and not self.absent(needed)
            return bool(heard) and all(self.reaches(n, INLETS[n]) for n in needed if n in INLETS)

        if not self.wait(connected, timeout):
            missing = ", ".join(self.absent(needed)) or topics.COMPILER_NODE
            raise BiddableError(f"no answer from {missing} in {self.address}")

    def say(self, text: str, origin: Origin | None = None, *, scripted: bool = False) -> Exchange:
        """Typed text. A scripted yes was not typed at the question, so it counts as spoken."""
        if len(text) > MAX_TEXT and not is_stop(text[:MAX_TEXT]):
            raise BiddableError(f"the text has {len(text)} characters; the limit is {MAX_TEXT}")
        origin = origin or self.input.begin()
        exchange = self._track(origin)
        self.input.submit(origin, text[:MAX_TEXT], spoken=False, scripted=scripted)
        return exchange

    def hear(self, pcm: Sequence[int], rate: int, origin: Origin | None = None) -> Exchange:
        """A mono recording of one utterance."""
        origin = origin or self.input.begin()
        self.wait(self._audio.get_subscription_count, CONNECT_SECONDS)
        exchange = self._track(origin)
        origin = replace(origin, sent=self.input.gate.token.time)
        for chunk in convert.recording_messages(origin, pcm, rate):
            self._audio.publish(chunk)
        return exchange

    def request(
        self, calls: Iterable[Call], origin: Origin | None = None, *, proposed: bool = False
    ) -> Exchange:
        origin = origin or self.input.begin()
        exchange = self._track(origin)
        request = msg.ActionRequest(origin=self._sent(origin), calls=convert.call_messages(calls))
        self._requests[proposed].publish(request)
        return exchange

    def goal(self, text: str, source: str = "", origin: Origin | None = None) -> Exchange:
        """A goal in words or, with its file's contents as `source`, by that file's name."""
        return self.errand(msg.Errand.GOAL, text, source, origin)

    def errand(
        self, kind: str, text: str, source: str = "", origin: Origin | None = None
    ) -> Exchange:
        origin = origin or self.input.begin()
        exchange = self._track(origin)
        exchange.heard = text = text[:MAX_TEXT]
        self.wait(self._errands.get_subscription_count, CONNECT_SECONDS)
        self._errands.publish(
            msg.Errand(origin=self._sent(origin), kind=kind, text=text, source=source)
        )
        return exchange

    def stop(self, *, emergency: bool = False, everyone: bool = True) -> Exchange:
        origin = self.input.begin()
        exchange = self._track(origin)
        exchange.route = "stop"
        self.input.stop(origin, emergency=emergency, everyone=everyone)
        return exchange

    def answer(self, question: str, *, yes: bool, scripted: bool = False) -> str:
        """Returns why the answer did not count, or an empty string."""
        future = self.input.answer(question, self.input.begin(), yes=yes, spoken=scripted)
        return str(self._response(future, topics.CONFIRM_SERVICE).reason)

    def dry_run(self, calls: Iterable[Call], *, proposed: bool = False) -> msg.Verdict:
        request = srv.DryRun.Request(calls=convert.call_messages(calls), proposal=proposed)
        return self.call(srv.DryRun, topics.DRY_RUN_SERVICE, request).verdict

    def reset(self) -> str:
        response = self.call(Trigger, topics.RESET_SERVICE, Trigger.Request())
        if not response.success:
            raise BiddableError(response.message)
        return str(response.message)

    def call(self, kind: Any, name: str, request: Any) -> Any:
        service = self.node.create_client(kind, name)
        try:
            self.wait(service.service_is_ready, CONNECT_SECONDS)
            return self._response(service.call_async(request), name)
        finally:
            self.node.destroy_client(service)

    def asks(self, exchange: Exchange) -> bool:
        """Whether the compiler's question about `exchange` is open."""
        return bool(exchange.verdict and self.input.gate.question == exchange.verdict.origin.id)

    def finish(
        self, exchange: Exchange, *, or_ask: bool = False, unless: Callable[[], bool] = bool
    ) -> Exchange:
        """Wait for its end or, with `or_ask`, for its question to be put."""

        def put() -> bool:
            worded = exchange.question or self._idle_for(exchange) > WORDING_SECONDS
            return or_ask and self.asks(exchange) and bool(worded)

        self.wait(lambda: self._ended(exchange) or put() or unless(), float("inf"))
        return exchange

    def has_ended(self, exchange: Exchange) -> bool:
        with self._changed:
            return self._ended(exchange)

    def _track(self, origin: Origin) -> Exchange:
        boots = {name: health.boot for name, health in dict(self.health).items()}
        exchange = Exchange(origin.id, answering=self.input.gate.question, boots=boots)
        with self._changed:
            self._exchanges = [e for e in self._exchanges if not self._ended(e)] + [exchange]
        return exchange

    def _ended(self, exchange: Exchange) -> bool:
        """Also ends an exchange that nothing can end any more."""
        idle, gate = self._idle_for(exchange), self.input.gate
        judged = exchange.verdict is not None or exchange.route == "stop"
        if exchange.result:
            if idle > WORDING_SECONDS or self._lost(BRAIN, exchange):
                exchange.end(exchange.result.outcome, exchange.result.reason)
        elif self._lost(topics.COMPILER_NODE, exchange):
            exchange.end("unknown", "the compiler went away, and the bridge halts without it")
        elif not judged and BRAIN in exchange.boots and self._lost(BRAIN, exchange):
            exchange.end("unknown", "the brain went away before it answered")
        elif exchange.verdict and exchange.verdict.contract and self._lost(BRAIN, exchange):
            exchange.end("unknown", "the brain went away, and a goal cannot go on without it")
        elif exchange.id == exchange.answering == gate.question and idle > WORDING_SECONDS:
            high = gate.question_risk == "high"
            exchange.end("unconfirmed", f"the answer did not count{': type it' if high else ''}")
        elif idle > GIVE_UP_SECONDS and exchange.id not in (gate.question, gate.running, gate.goal):
            exchange.end("unknown", "nothing answered")
        return bool(exchange.outcome)

    def _idle_for(self, exchange: Exchange) -> float:
        return time.monotonic() - exchange.active_at

    def _lost(self, node: str, exchange: Exchange) -> bool:
        if self._silent(node):
            return True
        return bool(exchange.boots.get(node, self.health[node].boot) != self.health[node].boot)

    def _silent(self, node: str) -> bool:
        return time.monotonic() - self._heard_at.get(node, -SILENT_SECONDS) >= SILENT_SECONDS

    def _sent(self, origin: Origin) -> msg.Origin:
        return convert.origin_message(replace(origin, sent=self.input.gate.token.time))

    def _response(self, future: Any, service: str) -> Any:
        future.add_done_callback(lambda _: self._notify())
        if not self.wait(future.done, CONNECT_SECONDS):
            raise BiddableError(f"no answer from the {service} service in {self.address}")
        return future.result()

    def _spin(self) -> None:
        while self._open:
            self._executor.spin_once()

    def _on_event(self, message: Any) -> None:
        for listener in self.listeners:
            listener(message)
        with self._changed:
            for exchange in self._exchanges:
                if exchange.id == message.origin.id:
                    exchange.take(message)
            self._changed.notify_all()

    def _on_state(self, message: msg.RobotState) -> None:
        self.state, self._heard_at[STATE] = message, time.monotonic()
        self._notify()

    def _on_health(self, message: msg.Health) -> None:
        self.health[message.node], self._heard_at[message.node] = message, time.monotonic()
        self._notify()

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()
