"""python -m biddable.sim.duck duck_socket:=PATH [name:=value ...]"""

import signal
import sys
import time

from biddable.errors import EXIT_CANNOT_START, BiddableError
from biddable.robots.duck.settings import DuckSimulatorSettings
from biddable.settings import parse_assignments, validate

# The bridge gets the same signal, and its last stop still has to arrive.
LINGER_SECONDS = 0.5
ENDINGS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


def _end(*_: object) -> None:
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    sys.exit(0)


def main(words: list[str]) -> int:
    for ending in ENDINGS:
        signal.signal(ending, _end)
    # Slow to import, so a signal has to be handled by now.
    from biddable.sim.control import serve_control
    from biddable.sim.duck.simulator import DuckSimulator

    try:
        settings = validate(DuckSimulatorSettings, parse_assignments(words))
        simulator = DuckSimulator(settings)
    except BiddableError as error:
        print(f"duck simulator: {error}", file=sys.stderr)
        return EXIT_CANNOT_START
    try:
        if settings.sim_control:
            serve_control(settings.sim_control, simulator)
        while True:
            # Another thread may receive the signal, and only this one can act on it.
            time.sleep(0.1)
    finally:
        time.sleep(LINGER_SECONDS)
        simulator.close()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
