"""A duck's link, API version and skills."""

import threading
from collections.abc import Iterator

from biddable.actions.state import RobotState, Velocity
from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.doctor.state import judge_state
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.robots.duck.messages import API_VERSION
from biddable.robots.duck.session import Session
from biddable.robots.duck.settings import DuckLinkSettings
from biddable.robots.duck.tunnel import Tunnel


def examine(choices: Choices) -> Iterator[Finding]:
    settings = choices.settings(DuckLinkSettings)
    try:
        state, version = _look(settings)
    except BiddableError as error:
        fix = "give duck_host:=USER@HOST or, on the duck itself, start robotd"
        if settings.duck_host:
            fix = f"switch the duck on, and run: ssh-copy-id {settings.duck_host}"
        yield fail("link", f"cannot reach the duck at {settings.endpoint()}: {error}", fix)
        return
    yield ok("link", f"robotd answers at {settings.endpoint()}")
    if version == API_VERSION:
        yield ok("firmware", f"API {version}")
    else:
        cause = f"it speaks API {version!s:.20}, and Biddable was written for {API_VERSION}"
        yield warn("firmware", cause, "update the older one, and run `biddable setup --first-run`")
    for reason in sorted(set(state.unavailable.values())):
        yield warn("firmware", reason, "install that policy on the duck, or do without")
    yield from judge_state(state, choices)


def _look(settings: DuckLinkSettings) -> tuple[RobotState, object]:
    path = settings.located(settings.duck_socket)
    if not settings.duck_host:
        return _read(path, settings)
    tunnel = Tunnel(settings.duck_host, path, "")
    try:
        tunnel.wait_until_open(threading.Event())
        found = _read(tunnel.control, settings)
    except BiddableError as error:
        said = tunnel.close()
        raise BiddableError(f"{error} (ssh: {said})" if said else error) from None
    tunnel.close()
    return found


def _read(path: str, settings: DuckLinkSettings) -> tuple[RobotState, object]:
    floor = Velocity(settings.duck_walk_floor, settings.duck_strafe_floor, settings.duck_turn_floor)
    session = Session(path, "", floor, halt=False)
    try:
        return session.state(), session.api_version
    finally:
        session.close("it was only a look")
