"""A graph that is running: what its nodes say of themselves, and whether they are all there."""

from collections.abc import Iterator

from biddable import srv
from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.doctor.robot import CAMERA_FIX
from biddable.doctor.state import judge_state
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.nodes import convert, topics
from biddable.nodes.claims import Address, peers_of
from biddable.nodes.client import BRAIN, Client

# Every node reports once a second.
LISTEN_SECONDS = 1.5
ABSENT_SECONDS = 2.5
READ_THE_LOG = "see to that. The graph's own output may say more"


def check_graph(address: Address, choices: Choices, *, with_state: bool) -> Iterator[Finding]:
    with Client(address, "doctor") as client:
        client.wait(bool, LISTEN_SECONDS)
        client.wait(lambda: not _missing(client), ABSENT_SECONDS)
        if missing := _missing(client):
            fix = "read the graph's output for the reason"
            if peers_of(address):
                fix = "start the other machine's half, and let UDP through both firewalls"
            yield fail("graph", f"no answer from {', '.join(missing)} in {address}", fix)
        else:
            yield ok("graph", f"{len(client.health)} nodes are running in {address}")
        if client.input.gate.latched:
            yield fail("graph", "an emergency stop is latched", "biddable reset")
        for node, health in sorted(dict(client.health).items()):
            if not health.started or health.level:
                grade = fail if health.level == health.ERROR else warn
                yield grade(node, health.message if health.level else "starting", READ_THE_LOG)
        if with_state and (message := client.fresh_state()):
            yield from judge_state(convert.state_from(message), choices)
        if "camera_node" in client.health:
            yield _snapshot(client)


def _missing(client: Client) -> list[str]:
    bridge = [] if client.fresh_state() else ["the bridge"]
    return client.absent([topics.COMPILER_NODE, BRAIN]) + bridge


def _snapshot(client: Client) -> Finding:
    try:
        answer = client.call(srv.Snapshot, topics.SNAPSHOT_SERVICE, srv.Snapshot.Request())
    except BiddableError as error:
        return fail("camera", error, READ_THE_LOG)
    if not answer.success:
        return fail("camera", answer.error, CAMERA_FIX)
    return ok("camera", f"{answer.info.width}x{answer.info.height}")
