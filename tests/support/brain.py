"""The brain joined to the real safety gate, with a body that does every step at once."""

import queue
import uuid
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from unittest.mock import patch

from biddable.actions.plan import Origin
from biddable.actions.state import Pose, RobotState
from biddable.brain.conversation import Conversation
from biddable.brain.interpreter import Interpreter
from biddable.brain.phrases import Phrasebook
from biddable.brain.settings import BrainSettings
from biddable.robots.registry import load_robot
from biddable.safety.compiler import Compiler
from biddable.safety.gate import Gate
from biddable.safety.limits import Limits

STANDING = RobotState(0.0, "standing", "ready", 80.0, 30.0, 0.0, 0.0, Pose())
# No phrase matches it, and nothing in it forbids a motion.
VAGUE = "the vicar has arrived for tea"


@cache
def _phrasebook(catalogue):
    return Phrasebook(catalogue)


class _GateOutputs:
    def __init__(self, rig):
        self._rig = rig

    def perform(self, origin, number, step):
        self._rig.performed.append(step)
        self._rig.call_soon(partial(self._rig.do_step, number, step))

    def verdict(self, request, situation, verdict):
        self._rig.call_soon(partial(self._rig.brain.reporter.verdict, request.origin, verdict))

    def result(self, origin, result):
        self._rig.call_soon(partial(self._rig.brain.reporter.result, origin, result))

    def halt(self):
        pass


class Rig:
    """Also the brain's outlet. Everything runs on the test's thread, inside `until`."""

    def __init__(self, data_dir, robot, limits, settings):
        self.catalogue = load_robot(robot).catalogue
        self.now = 100.0
        self.state = STANDING
        self.connected = True
        self.requests, self.stops, self.replies, self.cues, self.performed = [], [], [], [], []
        self.conditions = {}
        self._calls = queue.SimpleQueue()
        self.gate = Gate(
            Compiler(self.catalogue, Limits(**limits)),
            _GateOutputs(self),
            boot="boot",
            velocity_sources=(),
            fence_centre=None,
            now=self.now,
        )
        self.gate.state(self.state, self.now)
        settings = BrainSettings(**{"provider": "none", "similar_meaning": False, **settings})
        self._patience = 20 + settings.model_timeout
        # Building the grammars takes far longer than a test does.
        with patch("biddable.brain.interpreter.Phrasebook", lambda c, *_: _phrasebook(c)):
            self.interpreter = Interpreter(
                self.catalogue, settings, data_dir, lambda: (self.state, self.gate.latched)
            )
        self.brain = Conversation(self.interpreter, self)
        self.brain.token(self.token)

    @property
    def token(self):
        return self.gate.tokens.current(self.now)

    def origin(self, **fields):
        return replace(Origin(uuid.uuid4().hex, "test", "", self.token, self.now), **fields)

    def send(self, text, origin=None, spoken=False):
        origin = origin or self.origin()
        self.brain.hear(origin, text, spoken=spoken, handled=False)
        return origin.id

    def say(self, text, yes=None):
        """The final reply, or the question if there is one and `yes` is None."""
        return self.outcome(self.send(text), yes)

    def outcome(self, key, yes=None):
        reply = self.until(lambda: [r for r in self.about(key) if r.final or r.question])[-1]
        if reply.final or yes is None:
            return reply
        self.gate.answer(key, self.token, self.now, yes=yes, spoken=False)
        return self.until(lambda: [r for r in self.about(key) if r.final])[0]

    def about(self, key):
        return [reply for reply in self.replies if reply.origin.id == key]

    def until(self, condition):
        while not ((value := condition()) and self._calls.empty()):
            self._calls.get(timeout=self._patience)()
            self.brain.token(self.token)
        return value

    def show(self, **changes):
        self.state = replace(self.state, **changes)
        for _ in range(2):
            self.gate.state(self.state, self.now)

    def do_step(self, number, step):
        stance = self.catalogue.actions[step.action].stances[self.state.stance]
        self.gate.step_report(number, "done", "", self.now)
        self.show(posture=stance)

    def request(self, request):
        self.requests.append(request)
        if self.connected:
            self.call_soon(lambda: self.gate.request(request, self.now))

    def stop(self, origin, *, emergency):
        self.stops.append((origin, emergency))
        self.call_soon(lambda: self.gate.stop(origin, self.now, emergency=emergency))
        for moving in (True, False):
            self.call_soon(partial(self.show, moving=moving))

    def reply(self, reply):
        self.replies.append(reply)

    def cue(self, cue):
        self.cues.append(cue)

    def condition(self, part, well, message):
        self.conditions[part] = (well, message)

    def call_soon(self, function):
        self._calls.put(function)


@contextmanager
def running_brain(data_dir, robot="go2", limits=None, **settings):
    rig = Rig(data_dir, robot, limits or {}, settings)
    try:
        yield rig
    finally:
        rig.brain.close()
    finals = [reply.origin.id for reply in rig.replies if reply.final]
    assert len(finals) == len(set(finals)), "an utterance got two final replies"
