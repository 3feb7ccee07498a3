"""Gathers recordings that arrive in chunks, and answers each exactly once."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from biddable.errors import BiddableError
from biddable.speech.attention import Situation
from biddable.speech.audio import MAX_RECORDING_SECONDS, RATE, Resampler, Samples
from biddable.speech.hearing import Heard, Hearing

Sender = TypeVar("Sender")

MOST_AT_ONCE = 8
ABANDONED_SECONDS = 10.0
_MOST_REFUSALS_REMEMBERED = 256


@dataclass
class _Unfinished(Generic[Sender]):
    sender: Sender
    resample: Resampler
    blocks: list[Samples] = field(default_factory=list)
    length: int = 0
    heard_at: float = 0.0


class Recordings(Generic[Sender]):
    """Call `add` and `expire` from one thread. `answer` and `refuse` are called from any."""

    def __init__(
        self,
        hearing: Hearing,
        situation: Situation,
        answer: Callable[[Sender, Heard], None],
        refuse: Callable[[Sender, str], None],
    ) -> None:
        self._hearing, self._situation = hearing, situation
        self._answer, self._refuse = answer, refuse
        self._unfinished: dict[Hashable, _Unfinished[Sender]] = {}
        # The rest of a refused recording must not be heard as one of its own.
        self._refused: dict[Hashable, None] = {}
        self._places = threading.Semaphore(MOST_AT_ONCE)
        # Two, so that a recorded stop overtakes a long recording.
        self._decodings = ThreadPoolExecutor(2, "recording")

    def add(
        self,
        key: Hashable,
        sender: Sender,
        pcm: NDArray[np.int16],
        rate: int,
        channels: int,
        last: bool,
    ) -> None:
        if key not in self._refused:
            try:
                self._extend(key, sender, pcm, rate, channels)
            except BiddableError as error:
                self._give_up(key, sender, str(error))
        if last:
            self._refused.pop(key, None)
            if finished := self._unfinished.pop(key, None):
                self._decodings.submit(self._hear, finished)

    def expire(self) -> None:
        for key, recording in list(self._unfinished.items()):
            if time.monotonic() - recording.heard_at > ABANDONED_SECONDS:
                self._give_up(key, recording.sender, "a recording ended without its last chunk")

    def _extend(
        self, key: Hashable, sender: Sender, pcm: NDArray[np.int16], rate: int, channels: int
    ) -> None:
        if key not in self._unfinished:
            resample = Resampler(rate, channels)
            if not self._places.acquire(blocking=False):
                raise BiddableError(f"at most {MOST_AT_ONCE} recordings are heard at once")
            self._unfinished[key] = _Unfinished(sender, resample)
        recording = self._unfinished[key]
        if (rate, channels) != (recording.resample.rate, recording.resample.channels):
            raise BiddableError("a recording changed its rate or channels")
        block = recording.resample(pcm)
        recording.length += len(block)
        if recording.length > MAX_RECORDING_SECONDS * RATE:
            raise BiddableError(f"a recording is over {MAX_RECORDING_SECONDS:.0f} s long")
        recording.blocks.append(block)
        recording.heard_at = time.monotonic()

    def _give_up(self, key: Hashable, sender: Sender, problem: str) -> None:
        if self._unfinished.pop(key, None):
            self._places.release()
        self._refused[key] = None
        if len(self._refused) > _MOST_REFUSALS_REMEMBERED:
            del self._refused[next(iter(self._refused))]
        self._refuse(sender, problem)

    def _hear(self, recording: _Unfinished[Sender]) -> None:
        try:
            samples = np.concatenate(recording.blocks)
            heard = self._hearing.hear_recording(
                samples, moving=self._situation.moving, asked_in=self._situation.asked_in
            )
            self._answer(recording.sender, heard)
        except Exception as error:  # The sender is waiting, whatever went wrong.
            self._refuse(recording.sender, f"hearing failed: {error!r}")
        finally:
            self._places.release()
