"""Chooses among a language's voices, and keeps at most one engine in memory."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import open_engine
from biddable.speech.synthesis.process import EngineProcess
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.store import SoundStore
from biddable.speech.synthesis.voice import Voice

# How long a voice that failed leaves the work to its fallback.
REST_SECONDS = 120.0
UNLOAD_SECONDS = 600.0


class Synthesiser:
    """`prepare` may run beside the other methods, which belong to one thread."""

    def __init__(
        self,
        voices: Mapping[str, Sequence[Voice]],
        speed: float,
        store: SoundStore,
        report: Callable[[Voice, str], None],
    ) -> None:
        """`report` gets a voice's fault, or an empty string when it works."""
        self._voices, self._speed, self._store, self._report = voices, speed, store, report
        self._resting_until: dict[Voice, float] = {}
        self._process: EngineProcess | None = None
        self._used = 0.0

    def prepare(self) -> None:
        """Download the voices, so that they work offline later. Loads none of them."""
        for voices in self._voices.values():
            usable = False
            for voice in voices:
                # Until it has its files, its fallback speaks.
                self._resting_until[voice] = math.inf
                try:
                    open_engine(voice, self._speed)
                except BiddableError as error:
                    if not usable:
                        self._report(voice, str(error))
                else:
                    self._resting_until[voice] = 0.0
                    usable = True

    def render(
        self, text: str, language: str, *, fixed: bool, dropped: threading.Event
    ) -> Sound | None:
        """None if every voice failed, or `dropped` was set. Only `fixed` text reaches the disk."""
        voices = self._voices[language]
        for voice in voices:
            if sound := self._store.get(voice, self._speed, text):
                return sound
            if voice != voices[-1] and time.monotonic() < self._resting_until.get(voice, 0.0):
                continue
            try:
                sound = self._load(voice).render(text, dropped)
            except BiddableError as error:
                self.unload()
                self._resting_until[voice] = time.monotonic() + REST_SECONDS
                self._report(voice, str(error))
                continue
            if sound:
                self._report(voice, "")
                if fixed:
                    self._store.put(voice, self._speed, text, sound)
            return sound
        return None

    def unload_if_unused(self) -> None:
        if time.monotonic() > self._used + UNLOAD_SECONDS:
            self.unload()

    def unload(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _load(self, voice: Voice) -> EngineProcess:
        if not self._process or self._process.voice != voice:
            self.unload()
            self._process = EngineProcess(voice, self._speed)
        self._used = time.monotonic()
        return self._process
