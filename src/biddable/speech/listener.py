"""Listens to one live stream: spots stops as they are said, and passes on whole commands.

One thread owns the state. Sound and finished decodings reach it through a queue, so that neither
capture nor a stop ever waits for a model.
"""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Protocol

from biddable.actions.plan import Origin
from biddable.speech.attention import Attention, Extent, Occasion, Situation
from biddable.speech.audio import RATE, Samples
from biddable.speech.hearing import TAIL, Heard, Hearing
from biddable.speech.lexicon import STOPS, Kind
from biddable.speech.segmenter import Change, Segmenter, Speech

_GLANCE_LENGTH = int(1.8 * RATE)
_FIRST_GLANCE = int(0.2 * RATE)
_GLANCE_PERIOD = {True: int(0.1 * RATE), False: int(0.25 * RATE)}
# Decoding a long utterance at each small gap would cost more than it saves.
_LONG_SPEECH, _LONG_TAIL = 3 * RATE, int(0.2 * RATE)
_HESITATION = int(1.2 * RATE)
_MOST_WAITING_UTTERANCES = 8
_MOST_WAITING_SOUND = 60 * RATE
_TICK = 0.1


class Audience(Protocol):
    """Where a listener's findings go. Called on the listener's thread."""

    def begin(self) -> Origin: ...
    def stop(self, origin: Origin, heard: Heard) -> None: ...
    def command(self, origin: Origin, heard: Heard) -> None: ...
    def attending(self, listening: bool) -> None: ...
    def trouble(self, problem: str) -> None: ...


@dataclass(eq=False)
class _Utterance:
    speech: Speech
    origin: Origin
    began: float
    extent: Extent
    # The silence before it, in samples.
    gap: int
    ended: float | None = None
    # The newest decoding of all of it, and how far the voice had got by then.
    decoding: "Future[Heard] | None" = None
    decoded_to: int = -1
    glanced_to: int = 0
    doubtful_stops: int = 0
    stops: set[Kind] = field(default_factory=set)
    stopped_at: int = -_GLANCE_LENGTH

    @property
    def up_to_date(self) -> bool:
        return self.decoded_to == self.speech.voiced

    def occasion(self) -> Occasion:
        ended = self.ended or time.monotonic()
        return Occasion(
            self.began, max(self.began, ended - self.speech.silence / RATE), self.extent
        )


class Listener:
    def __init__(self, hearing: Hearing, situation: Situation, audience: Audience) -> None:
        self._hearing, self._situation, self._audience = hearing, situation, audience
        self._settings = hearing.settings
        self._attention = Attention(
            situation, hearing.lexicon, hearing.wake_word, required=self._settings.require_wake_word
        )
        self._segmenter = Segmenter(self._settings.speech_pause)
        self._utterances: deque[_Utterance] = deque()
        self._glancing = self._attending = self._under_voice = False
        self._position = self._fed = self._voiced_at = 0
        # The last words that asked for nothing, in case their sentence goes on.
        self._loose_end = ""
        # Speech that begins before this position is the rest of something that was cut.
        self._cut: tuple[int, Extent] = (0, "whole")
        self._glances = ThreadPoolExecutor(1, "glance")
        self._decodings = ThreadPoolExecutor(2, "decode")
        self._work: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def feed(self, samples: Samples) -> None:
        """Returns at once. Call from one thread at a time."""
        if self._fed - self._position > _MOST_WAITING_SOUND:
            self._work.put(lambda: self._lose("sound arrives faster than it can be heard"))
            return
        self._fed += len(samples)
        arrived = time.monotonic()
        self._work.put(lambda: self._take(samples, arrived))

    def interrupt(self) -> None:
        """Some sound was lost, so the speech on each side of the gap can only be a stop."""
        self._work.put(lambda: self._cut_short("fragment"))

    def settle(self, timeout: float = 120.0) -> bool:
        """Wait until all that was fed has been decided, but for speech that is still going on."""
        deadline = time.monotonic() + timeout
        answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        while time.monotonic() < deadline:
            self._work.put(lambda: answers.put(self._settled()))
            if answers.get():
                return True
            time.sleep(0.002)
        return False

    def close(self) -> None:
        self._work.put(None)
        self._thread.join()
        for pool in (self._glances, self._decodings):
            pool.shutdown(wait=False, cancel_futures=True)

    def _settled(self) -> bool:
        return not self._glancing and not any(each.ended for each in self._utterances)

    def _run(self) -> None:
        while True:
            try:
                job = self._work.get(timeout=_TICK)
            except queue.Empty:
                job = self._deliver
            if job is None:
                return
            try:
                job()
                if not self._utterances and time.monotonic() > self._attention.awake_until:
                    self._attend(False)
            except Exception as error:  # One bad utterance must not leave the robot deaf to stop.
                self._audience.trouble(f"hearing failed: {error!r}")

    def _lose(self, problem: str) -> None:
        self._audience.trouble(problem)
        self._cut_short("fragment")

    def _take(self, samples: Samples, arrived: float) -> None:
        self._position += len(samples)
        for change, speech in self._segmenter.feed(samples):
            self._follow(change, speech, arrived)
        under_voice = bool(self._situation.voice.during(arrived, arrived))
        if self._under_voice and not under_voice:
            self._part_from_own_voice()
        self._under_voice = under_voice
        if self._segmenter.speech:
            self._decode_early(self._utterances[-1])
            self._glance(self._utterances[-1])

    def _follow(self, change: Change, speech: Speech, now: float) -> None:
        if change == "began":
            until, extent = self._cut
            extent = extent if self._position <= until else "whole"
            gap = self._position - self._voiced_at
            self._utterances.append(_Utterance(speech, self._audience.begin(), now, extent, gap))
        elif change == "overran":
            self._cut_short("fragment", self._utterances[-1])
        elif change == "ended":
            self._end(self._utterances[-1], now)

    def _part_from_own_voice(self) -> None:
        """A prompt answer would otherwise run into the echo of the question."""
        speech = self._segmenter.speech
        if speech and speech.silence and not self._attending:
            self._cut_short("under own voice")

    def _cut_short(self, extent: Extent, utterance: _Utterance | None = None) -> None:
        utterance = utterance or (self._utterances[-1] if self._segmenter.speech else None)
        self._segmenter.cut()
        rest: Extent = "after own voice" if extent == "under own voice" else "fragment"
        self._cut = (self._position + int(self._settings.speech_pause * RATE), rest)
        if utterance:
            utterance.extent = extent
            self._end(utterance, time.monotonic())

    def _end(self, utterance: _Utterance, now: float) -> None:
        utterance.ended, utterance.origin = now, utterance.origin.passed("ended")
        self._voiced_at = self._position - utterance.speech.silence
        if not utterance.up_to_date:
            self._decode(utterance)
        if len(self._utterances) > _MOST_WAITING_UTTERANCES:
            self._audience.trouble("speech arrives faster than it can be decoded")
            if decoding := self._utterances.popleft().decoding:
                decoding.cancel()
        self._deliver()

    def _decode_early(self, utterance: _Utterance) -> None:
        speech = utterance.speech
        tail = _LONG_TAIL if speech.length > _LONG_SPEECH else TAIL
        if speech.silence >= tail and not utterance.up_to_date:
            self._decode(utterance)

    def _decode(self, utterance: _Utterance) -> None:
        if utterance.decoding:
            utterance.decoding.cancel()
        voiced = utterance.decoded_to = utterance.speech.voiced

        def worth_care(heard: Heard) -> bool:
            return self._attention.may_concern_us(heard, utterance.began)

        utterance.decoding = decoding = self._decodings.submit(
            self._hearing.hear,
            utterance.speech.samples()[: voiced + TAIL],
            moving=self._situation.moving,
            asked_in=self._situation.asked_in,
            worth_care=worth_care,
            outdated=lambda: utterance.speech.voiced != voiced,
        )
        decoding.add_done_callback(
            lambda _: self._work.put(lambda: self._decoded(utterance, decoding))
        )

    def _decoded(self, utterance: _Utterance, decoding: "Future[Heard]") -> None:
        """A stop goes out now, ahead of the end of the pause and of anything said before it."""
        if decoding.cancelled():
            return
        if not decoding.exception():
            heard = decoding.result()
            final = decoding is utterance.decoding and utterance.up_to_date
            if final and (utterance.ended or self._situation.moving or self._is_plain_stop(heard)):
                self._stop_for(utterance, heard, utterance.occasion())
        self._deliver()

    def _glance(self, utterance: _Utterance) -> None:
        speech = utterance.speech
        unheard = speech.voiced - max(utterance.glanced_to, speech.onset)
        period = _GLANCE_PERIOD[self._situation.moving] if utterance.glanced_to else _FIRST_GLANCE
        # The decoding at a pause stands in for a last glance, unless it will take long.
        last_words = unheard > 0 and speech.silence >= TAIL // 2 and speech.length > _GLANCE_LENGTH
        due = last_words or (unheard >= period and not utterance.up_to_date)
        start = speech.length - _GLANCE_LENGTH
        if self._glancing or not due or start < utterance.stopped_at:
            return
        self._glancing, utterance.glanced_to = True, speech.voiced
        now = time.monotonic()
        occasion = Occasion(max(utterance.began, now - _GLANCE_LENGTH / RATE), now)
        glance = self._glances.submit(self._hearing.glance, speech.samples(start))
        # Taken now: a command must not stop the very motion that it starts.
        urgent = self._situation.moving

        def glanced() -> None:
            self._glancing = False
            heard = glance.result()
            if (start <= 0 or self._under_voice) and self._attention.is_called(heard, occasion):
                self._attend(utterance in self._utterances or self._attending)
            if self._is_convincing(utterance, heard, occasion, urgent=urgent):
                self._stop_for(utterance, heard, occasion)

        glance.add_done_callback(lambda _: self._work.put(glanced))

    def _is_convincing(
        self, utterance: _Utterance, heard: Heard, occasion: Occasion, *, urgent: bool
    ) -> bool:
        """Half of "stand" can sound like "stop", so a doubtful stop must be heard twice."""
        plain = self._is_plain_stop(heard)
        counts = plain or (urgent and heard.kind in STOPS)
        utterance.doubtful_stops = utterance.doubtful_stops + 1 if counts else 0
        said = self._situation.voice.during(occasion.began, occasion.ended)
        if said and (not urgent or self._attention.may_be_half_an_echo(heard, said)):
            return utterance.doubtful_stops > 1
        return counts and (urgent or heard.sure or utterance.doubtful_stops > 1)

    def _is_plain_stop(self, heard: Heard) -> bool:
        return not heard.by_sound and self._hearing.lexicon.stops_whatever_follows(heard.text)

    def _stop_for(self, utterance: _Utterance, heard: Heard, occasion: Occasion) -> None:
        if not self._attention.is_persons_stop(heard, occasion):
            return
        # One stop word is in several glances, and then in the whole transcript.
        fresh_glance = occasion.began > utterance.began and utterance.ended is None
        if heard.kind in utterance.stops and not fresh_glance:
            return
        origin = self._audience.begin() if utterance.stops else utterance.origin
        utterance.stops |= {"stop", heard.kind}
        utterance.stopped_at = utterance.speech.length
        self._attention.awake_until = 0.0
        self._audience.stop(origin, heard)

    def _deliver(self) -> None:
        """Commands go out in the order in which they were said."""
        while self._utterances:
            utterance = self._utterances[0]
            if not (utterance.ended and utterance.decoding and utterance.decoding.done()):
                return
            self._utterances.popleft()
            self._decide(utterance, utterance.decoding.result())

    def _decide(self, utterance: _Utterance, heard: Heard) -> None:
        occasion = utterance.occasion()
        self._stop_for(utterance, heard, occasion)
        before, self._loose_end = self._loose_end, ""
        if utterance.stops:
            return
        if heard.kind in ("unknown", "mention", "no"):
            own_voice = self._situation.voice.during(occasion.began, occasion.ended)
            self._loose_end = "" if own_voice else heard.text.rstrip(" .!?…。、，！？")
        elif before and utterance.gap <= _HESITATION and not heard.named:
            # "Please don't ... dance", with more than a pause between.
            together = self._hearing.lexicon.gist(f"{before} {heard.text}", heard.language)
            if together.kind == "mention":
                return
        if heard.kind in STOPS:
            heard = Heard("", heard.language, transcript=heard.transcript)
        meant = self._attention.meant_for_us(heard, occasion)
        if meant and meant.text:
            # The rest of the graph now shows what becomes of it.
            self._attention.awake_until, self._attending = 0.0, False
            self._audience.command(utterance.origin, meant)
        elif meant:
            self._attention.awake_until = time.monotonic() + self._settings.wake_window
            self._attend(True)

    def _attend(self, listening: bool) -> None:
        if listening != self._attending:
            self._attending = listening
            self._audience.attending(listening)
