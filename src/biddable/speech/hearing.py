"""From the sound of one utterance to its words: a quick model, and a careful one when unsure."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from biddable.actions.plan import Language
from biddable.speech.audio import RATE, Samples
from biddable.speech.lexicon import STOPS, Gist, Kind, Lexicon
from biddable.speech.recogniser import Recogniser, Transcript
from biddable.speech.segmenter import Segmenter
from biddable.speech.settings import USUAL_NAMES, HearingSettings
from biddable.speech.sounds import units
from biddable.speech.wake_word import WakeWord
from biddable.speech.whisper_model import whisper_folder

STOP_WORDS: dict[Kind, dict[Language, str]] = {
    "stop": {"en": "stop", "ja": "止まって", "zh": "停下"},
    "emergency": {"en": "emergency stop", "ja": "緊急停止", "zh": "紧急停止"},
}
# The silence after which an utterance is decoded, in case it has ended.
TAIL = int(0.08 * RATE)
_GLANCE_WINDOW_SECONDS = 3.0
_ONE_WORD_SECONDS = 1.9
_LONGEST_PHRASE_SECONDS = 4.0


_KNOWN: tuple[Kind, ...] = ("yes", "no", "phrase")
# うん is yes and ううん is no, and the model cannot tell them apart.
_NEARLY_NO = re.compile(r"(?:うん|ウン|ええ)[ねよ]?\W*$")
# Mean log-probabilities of a transcript's words.
_SURE = -0.6
_SURE_OF_YES = -0.45
_LEAST_TO_ACT = -1.3
# Log-probabilities of whole sentences: below the best one, and below the runner-up.
_RUNNER_UP_GAP = 2.0
_RIVAL_GAP = 2.0
# Other words seldom give "stop" one chance in a hundred. A misheard stop nearly always does.
_PLAIN_STOP_CHANCE = 0.2
_FAINT_STOP_CHANCE = 0.012
_WORTH_A_SECOND_LOOK = 0.001
# Shares of the probability of the three languages.
_MAY_BE_MEANT = 0.02
_PLAINLY_MEANT = 0.95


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
    # It sounded only a little like one.
    faint: bool = False

    @property
    def kind(self) -> Kind:
        return self.gist.kind

    @property
    def sure(self) -> bool:
        return self.confidence >= (_SURE_OF_YES if self.kind == "yes" else _SURE)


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

    def hear_recording(
        self, samples: Samples, *, moving: bool = False, asked_in: Language | None = None
    ) -> Heard:
        """All the speech in a recording is one utterance, however long its pauses."""
        segmenter = Segmenter(self.settings.speech_pause)
        samples = np.pad(samples, (RATE // 4, RATE))
        speeches = {speech: None for _, speech in segmenter.feed(samples)}
        if not speeches:
            return Heard("", self._language or "en")
        pieces = [speech.samples()[: speech.voiced + TAIL] for speech in speeches]
        return self.hear(np.concatenate(pieces), moving=moving, asked_in=asked_in)

    def glance(self, samples: Samples) -> Heard:
        """A quick look at the last moments of speech that is still going on."""
        transcript = self._quick.decode(self._quick.encode(samples, _GLANCE_WINDOW_SECONDS))
        heard = self._read(transcript)
        if heard.kind not in STOPS and self._stop_chance(transcript) >= _PLAIN_STOP_CHANCE:
            return _stop_by_sound(heard)
        # Only a whole utterance latches: this may be the start of "emergency exit".
        return replace(heard, gist=Gist("stop")) if heard.kind == "emergency" else heard

    def hear(
        self,
        samples: Samples,
        *,
        moving: bool = False,
        asked_in: Language | None = None,
        worth_care: Callable[[Heard], bool] = lambda _: True,
        outdated: Callable[[], bool] = lambda: False,
    ) -> Heard:
        """`asked_in` is the language of the open question, if there is one.

        `worth_care` may spare the careful model, given what the quick one heard. Once
        `outdated` is true, the result is no longer wanted and is left rough.
        """
        quick = _Readings(self._quick, samples)
        first = self._first_reading(quick, asked_in)
        if first.kind in STOPS and (moving or first.confidence >= _LEAST_TO_ACT):
            return first
        if (first.kind in _KNOWN and first.sure) or outdated():
            return first
        # A sentence offers too many chances to sound like a stop, unless one would be urgent.
        brief = quick.seconds <= _ONE_WORD_SECONDS
        stop_chance = self._stop_chance(quick.for_stops()) if brief or moving else 0.0
        if stop_chance >= _PLAIN_STOP_CHANCE and first.kind == "unknown":
            return _stop_by_sound(first)

        doubts_stop = first.kind in STOPS or (brief and stop_chance >= _WORTH_A_SECOND_LOOK)
        doubts_words = _in_doubt(first, quick.seconds) and worth_care(first)
        best, last = first, quick
        if self._careful and (doubts_stop or doubts_words) and not outdated():
            last = _Readings(self._careful, samples)
            best = _agreed(first, self._first_reading(last, asked_in))
        if best.kind != "unknown" or outdated():
            return best
        if first.kind in STOPS:
            return first
        if doubts_stop and last is not quick:
            stop_chance += self._stop_chance(last.for_stops())
        if brief and stop_chance >= _FAINT_STOP_CHANCE:
            return replace(_stop_by_sound(best), faint=True)
        if doubts_words and first.kind != "mention" and _could_be_a_phrase(best, last.seconds):
            return self._runner_up(last, best, first) or best
        return best

    def _runner_up(self, readings: "_Readings", best: Heard, first: Heard) -> Heard | None:
        """A phrase that the model found nearly as likely as its own nonsense.

        The search is free, so "none of these" can always win. Anything else with a meaning that
        comes as close, such as a negation, rules the phrase out.
        """
        alternatives = readings.alternatives(best.language, self.settings.asr_beam)
        close = [
            (self._read(Transcript(text, best.language, _LEAST_TO_ACT, 0.0, False)), gap)
            for text, score in alternatives
            if (gap := alternatives[0][1] - score) <= _RUNNER_UP_GAP + _RIVAL_GAP
        ]
        meant = [(heard, gap) for heard, gap in close if heard.kind != "unknown"]
        if not meant:
            return None
        heard, gap = meant[0]
        rivals = [other for other, its_gap in meant if its_gap <= gap + _RIVAL_GAP]
        rivals += [first] if first.kind != "unknown" else []
        agreed = all(other.gist == heard.gist for other in rivals)
        long_enough = _could_be_a_phrase(heard, readings.seconds)
        found = heard.kind == "phrase" and gap <= _RUNNER_UP_GAP and agreed and long_enough
        return heard if found else None

    def _stop_chance(self, transcript: Transcript) -> float:
        """Where "stop" was written, the lexicon may rule it out, as in "don't stop"."""
        written = "stop" in transcript.text.lower()
        if written and self.lexicon.gist(transcript.text, transcript.language).kind not in STOPS:
            return 0.0
        return transcript.stop_chance

    def _first_reading(self, readings: "_Readings", asked_in: Language | None) -> Heard:
        heard = self._read(readings[readings.likeliest])
        if self._language and heard.kind not in STOPS:
            return self._read(readings[self._language])
        if heard.kind in ("yes", "phrase", "unknown") and _is_one_word(heard):
            return self._across_languages(heard, readings, asked_in)
        return heard

    def _across_languages(
        self, heard: Heard, readings: "_Readings", asked_in: Language | None
    ) -> Heard:
        """One word does not give away its language: はい is "hi", and いいえ is "yeah"."""
        rivals = {asked_in} if asked_in else set()
        if heard.kind == "yes":
            rivals |= {each for each, share in readings.shares.items() if share >= _MAY_BE_MEANT}
        others = {each: self._read(readings[each]) for each in sorted(rivals)}
        if refusal := next((other for other in others.values() if other.kind == "no"), None):
            return refusal if heard.kind == "yes" or refusal.sure else heard
        if asked_in and others[asked_in].kind == "yes" and others[asked_in].confidence >= _SURE:
            return others[asked_in]
        foreign = asked_in not in (None, heard.language)
        vague = asked_in is None and heard.text.lower().startswith("yea")
        plainly = readings.shares[heard.language] >= _PLAINLY_MEANT
        if heard.kind == "yes" and (foreign or vague) and not plainly:
            return Heard("", heard.language, transcript=heard.transcript, confidence=_LEAST_TO_ACT)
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
        if gist.kind == "yes" and _NEARLY_NO.match(text):
            return replace(heard, confidence=_LEAST_TO_ACT)
        return replace(heard, text=text, gist=gist)


class _Readings:
    """One model's transcripts of one sound, each made when first asked for."""

    def __init__(self, recogniser: Recogniser, samples: Samples) -> None:
        self._recogniser = recogniser
        self._encoding = recogniser.encode(samples)
        self._made: dict[Language, Transcript] = {}
        self.likeliest = self._encoding.languages[0][0]
        self.shares = dict(self._encoding.languages)
        self.seconds = len(samples) / RATE

    def __getitem__(self, language: Language) -> Transcript:
        if language not in self._made:
            self._made[language] = self._recogniser.decode(self._encoding, language)
        return self._made[language]

    def for_stops(self) -> Transcript:
        """A short "stop" is often taken for another language, so it is also read as English."""
        english = self.shares["en"] >= _MAY_BE_MEANT
        return self["en" if english else self.likeliest]

    def alternatives(self, language: Language, beam: int) -> list[tuple[str, float]]:
        return self._recogniser.alternatives(self._encoding, language, beam) if beam > 1 else []


def _is_one_word(heard: Heard) -> bool:
    return len(units(heard.transcript, heard.language)) <= (2 if heard.language == "ja" else 1)


def _in_doubt(heard: Heard, seconds: float) -> bool:
    """The quick model can be sure of a short sentence and yet have one word wrong."""
    near_miss = heard.kind == "unknown" and _could_be_a_phrase(heard, seconds)
    return near_miss or not heard.sure


def _could_be_a_phrase(heard: Heard, seconds: float) -> bool:
    """One English word, or one character, is too like too many others to be second-guessed."""
    words = units(heard.text or heard.transcript, heard.language)
    return seconds <= _LONGEST_PHRASE_SECONDS and len(words) > 1


def _agreed(quick: Heard, careful: Heard) -> Heard:
    """The careful model's word stands, unless it is unsure and the two would act differently."""
    if quick.named and not careful.named and careful.kind == "unknown":
        return quick
    # Any other word that the quick model heard is a vote against a yes.
    differ = quick.gist != careful.gist and (quick.kind != "unknown" or careful.kind == "yes")
    if differ and careful.kind in ("yes", "phrase") and not careful.sure:
        return Heard("", careful.language, transcript=careful.transcript)
    return careful


def _stop_by_sound(heard: Heard) -> Heard:
    return replace(heard, text=STOP_WORDS["stop"]["en"], gist=Gist("stop"), by_sound=True)
