"""The brain's side of the graph, without ROS. It can ask and stop, and never confirm or reset."""

import asyncio
import uuid
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, Protocol

from biddable.actions.plan import MAX_TRANSIT, Language, Origin, Request, Token
from biddable.brain.goals.errands import Brief
from biddable.brain.history import Exchange
from biddable.brain.interpreter import LONGEST_UTTERANCE, Interpreter, known_language
from biddable.brain.meaning import Meaning, Route
from biddable.brain.reporter import IDS_KEPT, Reply, Reporter
from biddable.brain.responses import STOP, Answer, Heard, Plan
from biddable.brain.words import is_emergency, language_of
from biddable.brain.worker import Worker

CLOSE_TIMEOUT = 3.0
TOLD_TO_STOP = "a stop came before it was understood"


class Outlet(Protocol):
    def request(self, request: Request) -> None: ...
    def stop(self, origin: Origin, *, emergency: bool) -> None: ...
    def pursue(self, origin: Origin, brief: Brief) -> None: ...
    def reply(self, reply: Reply) -> None: ...
    def cue(self, cue: Literal["thinking", "done", "error"]) -> None: ...
    def condition(self, part: str, well: bool, message: str) -> None: ...

    def call_soon(self, function: Callable[[], object]) -> None:
        """Run it on the conversation's thread. The only method called from other threads."""


@dataclass(eq=False)
class _Thought:
    origin: Origin
    heard: Heard
    meaning: Meaning
    job: Future[Any] | None = None
    # An errand's kind and source, when it is not an utterance.
    errand: tuple[str, str] | None = None


class Conversation:
    """Call it from one thread. It thinks about one utterance at a time: the newest."""

    def __init__(self, interpreter: Interpreter, outlet: Outlet) -> None:
        self._interpreter = interpreter
        self._out = outlet
        self.worker = Worker()
        self.reporter = Reporter(interpreter, self._send, self._in_background)
        self._token = Token()
        self._thought: _Thought | None = None
        self._heard_ids: deque[str] = deque(maxlen=IDS_KEPT)
        interpreter.rehearse()
        self._loading = self.worker.submit(interpreter.slow.run(self._report))

    def hear(self, origin: Origin, text: str, *, spoken: bool, handled: bool) -> None:
        stated = known_language(origin.language)
        if handled:
            self.reporter.language = stated or language_of(text, self.reporter.language)
            return
        meaning = self._interpreter.phrasebook.match(text, spoken, stated or self.reporter.language)
        if origin.id in self._heard_ids and meaning.route != "stop":
            return
        # A phrase shows its own language. Of other speech, the recogniser knows more than the text.
        language = stated if stated and spoken and meaning.route == "none" else meaning.language
        origin = replace(origin, id=origin.id or uuid.uuid4().hex[:16], language=language)
        heard = Heard(origin.id, text.encode(errors="replace").decode(), language)
        thought = _Thought(origin, heard, meaning)
        if meaning.route != "stop" and self._came_late(origin):
            self._refuse_late(origin, meaning.route, language)
        elif response := self._interpreter.at_once(heard, meaning):
            self._conclude(thought, response)
            if meaning.route == "stop":
                self._drop_thought(TOLD_TO_STOP)
            elif text.strip() and meaning.answer is not True:
                self._drop_thought("a newer utterance replaced it")
        else:
            self._think(thought)
        self._heard_ids.append(origin.id)
        self.reporter.language = language

    def errand(self, origin: Origin, kind: str, text: str, source: str) -> None:
        if origin.id in self._heard_ids:
            return
        said = "" if source else text
        language = known_language(origin.language) or language_of(said, self.reporter.language)
        origin = replace(origin, id=origin.id or uuid.uuid4().hex[:16], language=language)
        self._heard_ids.append(origin.id)
        heard = Heard(origin.id, text[:LONGEST_UTTERANCE], language)
        if self._came_late(origin):
            self._refuse_late(origin, "none", language)
        else:
            self._think(_Thought(origin, heard, Meaning("none", language), errand=(kind, source)))

    def token(self, token: Token) -> None:
        before, self._token = self._token, token
        self.reporter.token(token)
        # When a dead link returns, an utterance that waited can arrive before the time does.
        after_outage = token.boot == before.boot and token.time - before.time > MAX_TRANSIT
        if after_outage and self._thought and self._came_late(self._thought.origin):
            self._drop_thought("the link to the robot was down")
        if not before.boot or (token.boot, token.stops) == (before.boot, before.stops):
            return
        if shadow := self._interpreter.slow.shadow:
            self.worker.call(shadow.cancel)
        # An utterance that began after the stop can get here before the news of it does.
        if self._thought:
            begun = self._thought.origin.token
            if begun.boot != token.boot or begun.stops < token.stops:
                self._drop_thought(TOLD_TO_STOP)

    def load_dictionaries(self) -> None:
        self.worker.submit(asyncio.to_thread(self._interpreter.phrasebook.load_readings))

    def close(self) -> None:
        self._drop_thought("the brain is shutting down")
        self._loading.cancel()
        with suppress(Exception):  # Nothing is left to tell, and the process is ending.
            self.worker.submit(self._interpreter.slow.close()).result(CLOSE_TIMEOUT)
        self.worker.close()

    def _came_late(self, origin: Origin) -> bool:
        return origin.token.boot == self._token.boot and not (
            self._token.time - origin.sent <= MAX_TRANSIT
        )

    def _refuse_late(self, origin: Origin, route: Route, language: Language) -> None:
        words = self._interpreter.words[language].refusal("expired")
        reason = f"it spent over {MAX_TRANSIT:g} s on its way to the brain"
        self.reporter.answer(origin, Answer(route, words, "refused", reason))

    def _think(self, thought: _Thought) -> None:
        begun = thought.origin.token
        if begun.boot == self._token.boot and begun.stops < self._token.stops:
            self._cancelled(thought, TOLD_TO_STOP)
            return
        self._drop_thought("a newer utterance replaced it")
        self._thought = thought
        # From now on, "again" no longer means what came before this.
        self._interpreter.history.add(Exchange(thought.origin.id, ""))

        def say(sentence: str) -> None:
            self._out.call_soon(partial(self._say, thought, sentence))

        if thought.errand:
            job = self._interpreter.errand(thought.heard, *thought.errand)
        else:
            job = self._interpreter.at_length(thought.heard, thought.meaning, say)
        thought.job = self._in_background(job, partial(self._finish_thought, thought))
        self._out.cue("thinking")

    def _say(self, thought: _Thought, sentence: str) -> None:
        if thought is self._thought:
            self._send(Reply(thought.origin, sentence, "model", fixed=False))

    def _finish_thought(self, thought: _Thought, response: Plan | Answer) -> None:
        if thought is self._thought:
            self._thought = None
            self._conclude(thought, response)

    def _drop_thought(self, reason: str) -> None:
        thought, self._thought = self._thought, None
        if thought and thought.job:
            thought.job.cancel()
            self._cancelled(thought, reason)

    def _cancelled(self, thought: _Thought, reason: str) -> None:
        # It has no words: whatever interrupted it has its own reply.
        self.reporter.answer(thought.origin, Answer("none", "", "stopped", reason))

    def _conclude(self, thought: _Thought, response: Plan | Answer) -> None:
        origin = thought.origin.passed("understood")
        if origin.token.boot == self._token.boot:
            origin = replace(origin, sent=max(origin.sent, self._token.time))
        if isinstance(response, Answer) and response.brief:
            self._out.pursue(origin, response.brief)
            return
        if isinstance(response, Answer):
            self.reporter.answer(origin, response)
        else:
            if response.calls == STOP:
                # Only a person's own words can latch.
                emergency = not response.proposed and is_emergency(thought.heard.text)
                self._out.stop(origin, emergency=emergency)
            else:
                self._out.request(Request(origin, response.calls, response.proposed))
            self.reporter.expect(origin, response)
        # A model is later shown the history as a person's own words, which an errand's are not.
        if not thought.errand:
            self._interpreter.note(thought.heard, thought.meaning, response)

    def _in_background(
        self, job: Coroutine[Any, Any, Any], then: Callable[[Any], None]
    ) -> Future[Any]:
        def deliver(future: Future[Any]) -> None:
            if not future.cancelled():
                self._out.call_soon(lambda: then(self._outcome(future)))

        future = self.worker.submit(job)
        future.add_done_callback(deliver)
        return future

    def _outcome(self, future: Future[Any]) -> Any:
        """A fault in a slow tier fails one utterance, and leaves stops and phrases working."""
        if error := future.exception():
            text = self._interpreter.words[self.reporter.language].outcome("failed")
            return Answer("none", text, "failed", f"internal error: {error!r}")
        return future.result()

    def _send(self, reply: Reply) -> None:
        self._out.reply(reply)
        if reply.final:
            self._out.cue("error" if reply.outcome in ("refused", "failed", "unknown") else "done")

    def _report(self, part: str, well: bool, message: str) -> None:
        self._out.call_soon(partial(self._out.condition, part, well, message))
