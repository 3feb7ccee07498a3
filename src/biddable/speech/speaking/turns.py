"""When the robot must give way. A rule returned here picks the replies to drop.

Topics have no order among themselves, so a reply may come before the event that it answers.
"""

import time
from collections import deque
from collections.abc import Callable

from biddable.actions.plan import Token
from biddable.speech.speaking.reply import Reply

Rule = Callable[[Reply], bool]

# A reply that came this shortly before an event may be the answer to it.
OVERTAKING_SECONDS = 1.0
_BAD_NEWS = ("stopped", "failed", "unknown", "refused")


class Turns:
    def __init__(self) -> None:
        self._token: Token | None = None
        self._question = ""
        self._asked = ""
        self._streaming: deque[str] = deque(maxlen=16)
        self._interrupted: deque[str] = deque(maxlen=16)

    def admits(self, reply: Reply) -> bool:
        """False for the late remainder of something that was stopped or interrupted."""
        token, now, id_ = reply.origin.token, self._token, reply.origin.id
        if now and token.boot == now.boot and token.stops < now.stops:
            return reply.route == "stop" or reply.outcome in _BAD_NEWS
        if reply.question:
            self._asked = id_
        if reply.question or reply.has_steps or reply.outcome not in ("", "answered"):
            # What the robot asks or does is always told, and then it has the floor again.
            for ids in (self._streaming, self._interrupted):
                if id_ in ids:
                    ids.remove(id_)
        elif id_ in self._interrupted:
            return False
        elif id_ and id_ not in self._streaming:
            self._streaming.append(id_)
        return True

    def on_gate(self, token: Token, question: str) -> Rule | None:
        before, self._token = self._token, token
        closed, self._question = self._question, question
        if before and token.boot == before.boot and token.stops != before.stops:
            return lambda reply: not (_just_came(reply) and _about_a_stop(reply))
        if closed and closed != question:
            # It was answered with a button, or has expired.
            return lambda reply: reply.question and reply.origin.id == closed
        return None

    def on_utterance(self, id_: str, *, handled: bool) -> Rule:
        """`handled` marks a stop or an answer, whose reply may belong to an earlier utterance."""
        answered = self._asked if handled else None
        self._interrupt(sparing=(id_, answered))

        def answers_it(reply: Reply) -> bool:
            continues = reply.origin.id == answered and not reply.question
            return handled and _just_came(reply) and (continues or _about_a_stop(reply))

        return lambda reply: not (id_ and reply.origin.id == id_) and not answers_it(reply)

    def on_listening(self) -> Rule:
        self._interrupt(sparing=())
        return lambda _: True

    def _interrupt(self, sparing: tuple[str | None, ...]) -> None:
        for id_ in self._streaming:
            if id_ not in sparing and id_ not in self._interrupted:
                self._interrupted.append(id_)
        self._streaming = deque((id_ for id_ in self._streaming if id_ in sparing), maxlen=16)


def _just_came(reply: Reply) -> bool:
    return time.monotonic() - reply.arrived < OVERTAKING_SECONDS


def _about_a_stop(reply: Reply) -> bool:
    return reply.route == "stop" or reply.outcome == "stopped"
