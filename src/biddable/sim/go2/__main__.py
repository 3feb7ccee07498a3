"""Runs the simulated Go2: `python -m biddable.sim.go2 name:=value ...`."""

import math
import signal
import sys
import time

from biddable.errors import EXIT_CANNOT_START, BiddableError

# At shutdown everything is signalled at once, and the bridge's last stop must still be heard.
_LINGER_SECONDS = 0.5
# A request is stamped on arrival, which must not wait 5 ms for the interpreter's lock.
_SWITCH_INTERVAL = 0.0005


def main(words: list[str]) -> int:
    ends_at = math.inf

    def wind_down(*_: object) -> None:
        nonlocal ends_at
        ends_at = min(ends_at, time.monotonic() + _LINGER_SECONDS)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, wind_down)
    sys.setswitchinterval(_SWITCH_INTERVAL)

    # Imported only now, so that a signal during these slow imports prints no traceback.
    from biddable.robots.go2.install import check_packages
    from biddable.robots.go2.settings import Go2SimulatorSettings
    from biddable.settings import parse_assignments, validate
    from biddable.sim.control import serve_control
    from biddable.sim.go2.robot import SimulatedGo2

    try:
        settings = validate(Go2SimulatorSettings, parse_assignments(words))
        check_packages()
        from biddable.sim.go2.server import Server

        robot = SimulatedGo2(settings)
        server = Server(robot, settings.robot_domain)
    except BiddableError as error:
        print(f"Go2 simulator: {error}", file=sys.stderr)
        return EXIT_CANNOT_START
    try:
        if settings.sim_control:
            serve_control(settings.sim_control, robot)
        server.serve(finished=lambda: time.monotonic() > ends_at)
    finally:
        server.close()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
