"""Takes a real robot through each posture and a short walk, with a yes before each."""

import sys
from pathlib import Path

from biddable.actions.catalogue import Call
from biddable.cli import display
from biddable.cli.questions import confirmed
from biddable.cli.status import describe as describe_status
from biddable.cli.status import status_of
from biddable.errors import BiddableError
from biddable.graph.description import Choices, describe
from biddable.graph.supervisor import Supervisor
from biddable.nodes import convert
from biddable.nodes.client import Client
from biddable.nodes.exchange import Exchange

TOUR = (
    *map(Call, ("stand_up", "sit", "stand_up", "stand_down")),
    Call("walk", {"distance": 0.3}),
)
# The gate asks about everything, and nothing runs that could be heard as a command.
SETTINGS = {
    "confirm": "always",
    "confirm_timeout": 120,
    "asr": False,
    "tts": False,
    "camera": "none",
    "provider": "none",
    "similar_meaning": False,
    "host_role": "all",
    "peers": [],
}
SETTLE_SECONDS = 5.0


def first_run(file: Path) -> int:
    if not sys.stdin.isatty():
        raise BiddableError("the first-run check moves the robot, so it needs a person's terminal")
    arguments = {"params_file": str(file), **SETTINGS}
    actions = Choices("hardware", arguments).robot.catalogue.actions
    print(
        "Put the robot on a level floor with 2 m clear all round, and hold its remote.\n"
        "Ctrl-C stops it. Answer no if it is not as the last report says.",
        flush=True,
    )
    with Supervisor(describe("hardware", arguments), display.show_problems) as supervisor:
        supervisor.wait_until_started()
        with Client(supervisor.graph.address) as client:
            client.connect()
            try:
                passed = all(_try(client, call) for call in TOUR if call.action in actions)
            except KeyboardInterrupt:
                client.finish(client.stop())
                raise
            passed = passed and confirmed("Did it walk forward about 0.3 m?")
    print("The first-run check passed." if passed else "The first-run check did not finish.")
    return 0 if passed else 1


def _try(client: Client, call: Call) -> bool:
    client.wait(lambda: client.state and client.state.posture != "busy", SETTLE_SECONDS)
    print(f"\n{describe_status(status_of(client))}")
    exchange = client.request([call])
    client.finish(exchange, unless=lambda: client.asks(exchange))
    if not exchange.outcome and exchange.verdict:
        steps = display.plan(convert.calls_from(exchange.verdict.steps))
        client.answer(exchange.id, yes=confirmed(f"Next: {steps}. Go ahead?"))
    return _report(client.finish(exchange))


def _report(exchange: Exchange) -> bool:
    done = exchange.outcome == "done"
    print("done" if done else display.plain(f"{exchange.outcome}: {exchange.reason}"))
    return done
