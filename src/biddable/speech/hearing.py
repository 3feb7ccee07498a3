"""From the sound of one utterance to its words: a quick model, and a careful one when unsure."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from biddable.actions.plan import Language
from biddable.speech.audio import RATE, Samples
from biddable.speech.lexicon import STOPS, Gist, Kind, Lexicon
from biddable.speech.recogniser import Recogniser, Transcript
from biddable.speech.segmenter import Segmenter
from biddable.speech.settings import HearingSettings
from biddable.speech.wake_word import USUAL_NAMES, WakeWord
from biddable.speech.whisper_model import whisper_folder

STOP_WORDS: dict[Kind, dict[Language, str]] = {
    "stop": {"en": "stop", "ja": "止まって", "zh": "停下"},
    "emergency": {"en": "emergency stop", "ja": "緊急停止", "zh": "紧急停止"},
}
# The silence after which an utterance is decoded, in case it has ended.
TAIL = int(0.08 * RATE)
_GLANCE_WINDOW_SECONDS = 3.0
_ONE_WORD_SECONDS = 1.6

_KNOWN: tuple[Kind, ...] = ("yes", "no", "phrase")
_SURE = -0.6
_SURE_OF_OTHER_WORDS = -0.35
_LEAST_TO_ACT = -1.3
_PLAIN_STOP_CHANCE = 0.2
_FAINT_STOP_CHANCE = 0.012
_WORTH_A_SECOND_LOOK = 0.0005


@dataclass(frozen=True)
class Heard:
    # What was said, less the robot's name. Empty if that was nothing that can be relied on.
    text: str
    language: Language
    gist: Gist = Gist("unknown")  # noqa: RUF009 - a tuple is immutable
    # It was addressed to the robot by name.
    named: bool = False
    # Everything that the model wrote.
    transcript: str = ""
    confidence: float = 0.0
    # A stop that is not in the transcript, but that it sounded like.
    by_sound: bool = False

    @property
    def kind(self) -> Kind:
        return self.gist.kind

    @property
    def sure(self) -> bool:
        return self.confidence >= _SURE


def fetch_default_models() -> None:
    settings = HearingSettings()
    for model in (settings.asr_model, settings.asr_careful_model):
        whisper_folder(model)


class Hearing:
    """Keeps no state between calls, and is safe to call from several threads."""

    def __init__(self, settings: HearingSettings, robot: str, lexicon: Lexicon) -> None:
        self.settings, self.lexicon = settings, lexicon
        self.wake_word = WakeWord(settings.wake_word or USUAL_NAMES.get(robot, robot))
        self._language = None if settings.asr_language == "auto" else settings.asr_language
        self._quick = Recogniser(settings.asr_model, settings.asr_device, settings.asr_threads)
        self._careful = None
        if settings.asr_careful_model.lower() not in ("", "none"):
            self._careful = Recogniser(
                settings.asr_careful_model, settings.asr_device, settings.asr_threads
            )

    def warm_up(self) -> None:
        """Pay now for what a model's first run would make a person wait for."""
        for recogniser in filter(None, (self._quick, self._careful)):
            recogniser.decode(recogniser.encode(np.zeros(1, np.float32), window=2))

    def hear_recording(self, samples: Samples, *, moving: bool = False) -> Heard:
        """All the speech in a recording is one utterance, however long its pauses."""
        segmenter = Segmenter(self.settings.speech_pause)
        samples = np.pad(samples, (RATE // 4, RATE))
        speeches = {speech: None for _, speech in segmenter.feed(samples)}
        if not speeches:
            return Heard("", self._language or "en")
        pieces = [speech.samples()[: speech.voiced + TAIL] for speech in speeches]
        return self.hear(np.concatenate(pieces), moving=moving)

    def glance(self, samples: Samples) -> Heard:
        """A quick look at the last moments of speech that is still going on."""
        transcript = self._quick.decode(self._quick.encode(samples, _GLANCE_WINDOW_SECONDS))
        heard = self._read(transcript)
        if heard.kind not in STOPS and _hidden_stop_chance(transcript) >= _PLAIN_STOP_CHANCE:
            return _stop_by_sound(heard)
        return heard

    def hear(
        self,
        samples: Samples,
        *,
        moving: bool = False,
        worth_care: Callable[[Heard], bool] = lambda _: True,
        outdated: Callable[[], bool] = lambda: False,
    ) -> Heard:
        """`worth_care` may spare the careful model, given what the quick one heard.

        Once `outdated` is true, the result is no longer wanted and is left rough.
        """
        quick = _Readings(self._quick, samples)
        first = self._first_reading(quick)
        if first.kind in STOPS or (first.kind in _KNOWN and first.sure) or outdated():
            return first
        # A longer sentence offers too many chances to sound like a stop, unless one is urgent.
        one_word = len(samples) <= _ONE_WORD_SECONDS * RATE
        stop_chance = _hidden_stop_chance(quick["en"]) if one_word or moving else 0.0
        if stop_chance >= _PLAIN_STOP_CHANCE and first.kind == "unknown":
            return _stop_by_sound(first)
        doubts_stop = one_word and stop_chance >= _WORTH_A_SECOND_LOOK
        doubts_words = first.confidence < _SURE_OF_OTHER_WORDS and worth_care(first)
        best, last = first, quick
        if self._careful and (doubts_stop or doubts_words) and not outdated():
            last = _Readings(self._careful, samples)
            best = _agreed(first, self._first_reading(last))
            if best.kind == "unknown" and doubts_stop:
                stop_chance += _hidden_stop_chance(last["en"])
        if best.kind == "unknown" and one_word and stop_chance >= _FAINT_STOP_CHANCE:
            return _stop_by_sound(best)
        if best.kind == "unknown" and self.settings.asr_beam > 1 and worth_care(best):
            wider = self._read(last.with_beam(best.language, self.settings.asr_beam))
            best = wider if wider.kind == "unknown" else best
        return best

    def _first_reading(self, readings: "_Readings") -> Heard:
        heard = self._read(readings[readings.likeliest])
        if self._language and heard.kind not in STOPS:
            return self._read(readings[self._language])
        return heard

    def _read(self, transcript: Transcript) -> Heard:
        text, language = transcript.text, transcript.language
        heard = Heard("", language, transcript=text, confidence=transcript.confidence)
        named = self.wake_word.find(text, language)
        if named and named.first:
            text, heard = named.after, replace(heard, named=True)
        elif named and not named.after and self.lexicon.gist(named.before, language).kind in _KNOWN:
            text, heard = named.before, replace(heard, named=True)
        gist = self.lexicon.gist(text, language)
        if gist.kind not in STOPS and (transcript.garbled or heard.confidence < _LEAST_TO_ACT):
            return replace(heard, named=False, confidence=_LEAST_TO_ACT)
        return replace(heard, text=text, gist=gist)


class _Readings:
    """One model's transcripts of one sound, each made when first asked for."""

    def __init__(self, recogniser: Recogniser, samples: Samples) -> None:
        self._recogniser = recogniser
        self._encoding = recogniser.encode(samples)
        self._made: dict[Language, Transcript] = {}
        self.likeliest = self._encoding.languages[0][0]

    def __getitem__(self, language: Language) -> Transcript:
        if language not in self._made:
            self._made[language] = self._recogniser.decode(self._encoding, language)
        return self._made[language]

    def with_beam(self, language: Language, beam: int) -> Transcript:
        return self._recogniser.decode(self._encoding, language, beam)


def _agreed(quick: Heard, careful: Heard) -> Heard:
    """The careful model's word stands, unless it is unsure and the two would act differently."""
    differ = quick.kind != "unknown" and quick.gist != careful.gist
    if differ and careful.kind in ("yes", "phrase") and not careful.sure:
        return Heard("", careful.language, transcript=careful.transcript)
    return careful


def _hidden_stop_chance(transcript: Transcript) -> float:
    """Where "stop" was written, the lexicon has judged it, as in "don't stop"."""
    return 0.0 if "stop" in transcript.text.lower() else transcript.stop_chance


def _stop_by_sound(heard: Heard) -> Heard:
    word = STOP_WORDS["stop"]["en"]
    return replace(heard, text=word, language="en", gist=Gist("stop"), by_sound=True)
