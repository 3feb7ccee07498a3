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


def main(words: list[str]) -> int:
    # Before any thread starts, numpy's included, so that all of them inherit the mask.
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
    from biddable.sim.control import serve_control
    from biddable.sim.duck.simulator import DuckSimulator

    try:
        settings = validate(DuckSimulatorSettings, parse_assignments(words))
        simulator = DuckSimulator(settings)
    except BiddableError as error:
        print(f"duck simulator: {error}", file=sys.stderr)
        return EXIT_CANNOT_START
    if settings.sim_control:
        serve_control(settings.sim_control, simulator)
    signal.sigwait(ENDINGS)
    time.sleep(LINGER_SECONDS)
    simulator.close()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
