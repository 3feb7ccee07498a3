"""Shows what the graph is doing on the Go2's head light."""

from biddable.robots.driver import Cue
from biddable.robots.go2 import api, codes
from biddable.robots.go2.rpc import Reply, Rpc

# The robot takes its light back after the given seconds, so a crash leaves no colour on.
_COLOURS: dict[Cue, tuple[str, int]] = {
    "listening": ("blue", 15),
    "thinking": ("yellow", 30),
    "done": ("green", 2),
    "error": ("red", 3),
}


class Light:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self._cue: Cue = "idle"
        self._reply = Reply()

    def show(self, cue: Cue) -> None:
        """One write to a service of its own, with no wait."""
        previous, self._cue = self._cue, cue
        if self._reply.code == codes.NOT_IMPLEMENTED:
            return
        if cue != "idle":
            self._set(*_COLOURS[cue])
        elif previous in ("listening", "thinking"):
            # No call for "off" is known, so the colour is given a second to live.
            self._set(_COLOURS[previous][0], 1)

    def _set(self, colour: str, seconds: int) -> None:
        self._reply = self._rpc.send(api.SET_COLOUR, {"color": colour, "time": seconds})
