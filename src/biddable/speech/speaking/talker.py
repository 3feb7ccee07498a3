"""Speaks replies in order. One thread synthesises the next sentence while another plays."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.speaking.reply import Reply
from biddable.speech.speaking.speaker import Speaker
from biddable.speech.speaking.turns import Rule
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.synthesiser import Synthesiser

MAX_SENTENCES = 32
MAX_SENTENCE_SECONDS = 30
RECONNECT_SECONDS = 10.0
# More would be wasted whenever a person interrupts.
_RENDERED_AHEAD = 3


class VoiceState(NamedTuple):
    reply: Reply
    text: str
    active: bool
    asking: bool


@dataclass(eq=False)
class _Sentence:
    reply: Reply
    text: str
    language: str
    sound: Sound | None = None
    dropped: threading.Event = field(default_factory=threading.Event)


class Talker:
    def __init__(
        self,
        synthesiser: Synthesiser,
        speaker: Speaker,
        volume: float,
        announce: Callable[[VoiceState], None],
        report: Callable[[bool, str], None],
    ) -> None:
        """Both callbacks run on any thread. `report` gets the speaker's name, or its fault."""
        self._synthesiser, self._speaker, self._volume = synthesiser, speaker, volume
        self._announce, self._report = announce, report
        self._changed = threading.Condition()
        # A sentence stays here until it has been said.
        self._queue: list[_Sentence] = []
        self._sounding: _Sentence | None = None
        self._state: VoiceState | None = None
        # None until the speaker has been looked for. Replies wait for that.
        self._connected: bool | None = None
        self._closed = False
        self._threads = [
            threading.Thread(target=work, name=work.__name__, daemon=True)
            for work in (self._keep_playing, self._keep_rendering)
        ]
        for thread in self._threads:
            thread.start()

    def say(self, reply: Reply, sentences: Iterable[tuple[str, str]]) -> None:
        """Each sentence comes with its language."""
        new = [_Sentence(reply, text, language) for text, language in sentences]
        with self._changed:
            if self._connected is False:
                return
            if reply.question and len(self._queue) + len(new) > MAX_SENTENCES:
                # Half a question would ask a yes for less than will be done.
                self.drop(lambda _: True)
            room = max(MAX_SENTENCES - len(self._queue), 0)
            self._queue += new if reply.question else new[:room]
            self._update()

    def drop(self, rule: Rule) -> None:
        """Forget the replies that `rule` picks, and cut short the one being said."""
        with self._changed:
            for sentence in self._queue:
                if rule(sentence.reply):
                    sentence.dropped.set()
            self._queue = [sentence for sentence in self._queue if not sentence.dropped.is_set()]
            self._update()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.drop(lambda _: True)
        for thread in self._threads:
            thread.join(1.0)

    def _update(self) -> None:
        """Wakes the threads, and announces the state if it has changed."""
        self._changed.notify_all()
        # A dropped question has not ended until its sound has.
        unsaid = [self._sounding, *self._queue] if self._sounding else self._queue
        question = next((sentence for sentence in unsaid if sentence.reply.question), None)
        last = self._state
        if self._sounding:
            state = VoiceState(self._sounding.reply, self._sounding.text, True, bool(question))
        elif last and (last.active or last.asking):
            state = last._replace(active=False, asking=bool(question))
        elif question and self._connected:
            state = VoiceState(question.reply, "", active=False, asking=True)
        else:
            return
        if state != last:
            self._state = state
            self._announce(state)

    def _keep_rendering(self) -> None:
        def unrendered() -> _Sentence | None:
            waiting = self._queue[:_RENDERED_AHEAD] if self._connected else []
            return next((sentence for sentence in waiting if not sentence.sound), None)

        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or unrendered(), timeout=60)
                sentence = unrendered()
            if sentence:
                self._render(sentence)
            self._synthesiser.unload_if_unused()
        self._synthesiser.unload()

    def _render(self, sentence: _Sentence) -> None:
        reply = sentence.reply
        sound = self._synthesiser.render(
            sentence.text, sentence.language, fixed=reply.fixed, dropped=sentence.dropped
        )
        if not sound:
            self.drop(lambda other: other is reply)
            return
        pcm = sound.pcm[: MAX_SENTENCE_SECONDS * sound.rate] * np.float32(self._volume)
        with self._changed:
            sentence.sound = Sound(pcm.astype(np.int16), sound.rate)
            self._changed.notify_all()

    def _keep_playing(self) -> None:
        preparing = threading.Thread(target=self._synthesiser.prepare, daemon=True)
        while not self._closed:
            try:
                name = self._speaker.connect()
            except BiddableError as error:
                self._set_connected(False, str(error))
                with self._changed:
                    self._changed.wait_for(lambda: self._closed, RECONNECT_SECONDS)
                continue
            if preparing.ident is None:
                preparing.start()
            self._set_connected(True, name)
            try:
                while sentence := self._next_to_play():
                    self._play(sentence)
            except BiddableError as error:
                self._set_connected(False, str(error))
                with self._changed:
                    self._changed.wait_for(lambda: self._closed, 1.0)
        self._speaker.close()

    def _set_connected(self, connected: bool, detail: str) -> None:
        with self._changed:
            self._connected = connected
            self.drop(lambda _: not connected)
            self._report(connected, detail)

    def _next_to_play(self) -> _Sentence | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or (self._queue and self._queue[0].sound))
            return None if self._closed else self._queue[0]

    def _play(self, sentence: _Sentence) -> None:
        def begin() -> None:
            with self._changed:
                self._sounding = sentence
                self._update()

        assert sentence.sound
        try:
            self._speaker.play(sentence.sound, begin, sentence.dropped)
        finally:
            with self._changed:
                self._sounding = None
                self._queue = [other for other in self._queue if other is not sentence]
                self._update()
