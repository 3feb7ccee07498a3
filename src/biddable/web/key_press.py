"""An action key on its way to the robot: it ends what is running, and asks nothing."""

from dataclasses import dataclass, replace

from biddable.actions.catalogue import Call
from biddable.actions.plan import MAX_TRANSIT, Origin
from biddable.web.graph import Gate, Outlet
from biddable.web.page import Page
from biddable.web.transcript import Transcript

# Seconds that the robot has to come to rest before the key is forgotten.
PATIENCE = 2 * MAX_TRANSIT
# The compiler counts a stop once when it hears it, and again when the bridge has taken it.
COUNTS_PER_STOP = 2


@dataclass
class KeyPress:
    page: Page
    origin: Origin
    call: Call
    # The id of the stop that clears the way, until the robot is at rest.
    clearing: str = ""

    def advance(self, gate: Gate, transcript: Transcript, outlet: Outlet) -> bool:
        """Take the next step if its time has come. Returns whether more remain."""
        if self.clearing:
            return self._request_once_at_rest(gate, transcript, outlet)
        entry = transcript.entries.get(self.origin.id)
        if entry is None or entry.outcome or self._overdue(gate):
            return False
        verdict = entry.verdict
        if verdict is None or (verdict.decision == "ask" and gate.question != entry.id):
            return True
        # The press stands for a yes to that very action, and to nothing added or substituted.
        same = [step.action for step in verdict.steps] == [self.call.action]
        if verdict.decision == "ask" and same and verdict.risk != "high":
            outlet.answer(entry.id, replace(self.origin, token=gate.token), True, self.page.tell)
        return False

    def abandon(self, transcript: Transcript) -> None:
        """Once it has been requested, the gate reports on it."""
        if self.clearing:
            reason = "it was interrupted before the robot had come to rest"
            transcript.note(self.origin, outcome="stopped", rule="superseded", reason=reason)

    def _request_once_at_rest(self, gate: Gate, transcript: Transcript, outlet: Outlet) -> bool:
        pressed, stop = self.origin.token, transcript.entries.get(self.clearing)
        stops = gate.token.stops - pressed.stops
        if gate.token.boot != pressed.boot or stops > COUNTS_PER_STOP or self._overdue(gate):
            self.abandon(transcript)
            return False
        if stop and stop.outcome and stops:
            self.clearing = ""
            self.origin = replace(
                self.origin.passed("rested"), token=gate.token, sent=gate.token.time
            )
            outlet.request(self.origin, self.call)
        return True

    def _overdue(self, gate: Gate) -> bool:
        return gate.token.time - self.origin.token.time > PATIENCE
