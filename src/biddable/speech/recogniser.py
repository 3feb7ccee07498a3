"""One Whisper model, run on a window little longer than the speech."""

import ctypes
import math
import os
import re
from dataclasses import dataclass
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from biddable.actions.plan import LANGUAGES, Language
from biddable.errors import BiddableError
from biddable.speech.audio import RATE, Samples
from biddable.speech.whisper_model import whisper_folder

# Whisper was trained on 30 s. It copes with less, but loops unless silence follows the speech.
WINDOW_SECONDS = 5.0
_PADDING_SECONDS = 3.0
_LONGEST_WINDOW_SECONDS = 30.0
_TOKENS_PER_SECOND = 10
# A stop, a command and two recordings are decoded side by side. They share the weights.
_WORKERS = 4
_STOP_SPELLINGS = (" Stop", " stop", " STOP", "Stop", "stop")
# A token may be part of a character, which decodes as U+FFFD.
_WORDLIKE = re.compile(r"[\w\ufffd]")
_LOOP = re.compile(r"(.{1,40}?)\1{3,}")


@dataclass(frozen=True)
class Transcript:
    text: str
    language: Language
    # The mean log-probability of its words' tokens.
    confidence: float
    # The highest probability that "stop" had as a next word, whichever word won.
    stop_chance: float
    # It looped or was cut off, so it may not be all that was said.
    garbled: bool


@dataclass(frozen=True)
class Encoding:
    """What the model made of some audio. It can be read in more than one language."""

    states: ctranslate2.StorageView
    seconds: float
    # The candidates with their shares of the probability, likeliest first.
    languages: tuple[tuple[Language, float], ...]


class Recogniser:
    """Safe to call from several threads."""

    def __init__(self, model: str, device: str = "cpu", threads: int = 0) -> None:
        folder = whisper_folder(model)
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder),
                device,
                compute_type="int8",
                inter_threads=_WORKERS,
                intra_threads=threads or default_threads(),
            )
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # The tokenizer raises plain Exception.
            raise BiddableError(f"cannot load the model {model} on {device}: {error}") from None
        if not self._model.is_multilingual:
            raise BiddableError(f"the model {model} knows only English: use a multilingual one")
        self._features = FeatureExtractor(self._model.n_mels)
        self._end = self._tokenizer.token_to_id("<|endoftext|>") or 0
        spellings = [self._tokenizer.encode(w, add_special_tokens=False) for w in _STOP_SPELLINGS]
        self._stop_ids = [spelling.ids[0] for spelling in spellings if len(spelling.ids) == 1]

    def encode(self, samples: Samples, window: float = 0.0) -> Encoding:
        seconds = len(samples) / RATE
        window = window or max(WINDOW_SECONDS, seconds + _PADDING_SECONDS)
        padded = np.zeros(int(min(window, _LONGEST_WINDOW_SECONDS) * 50) * RATE // 50, np.float32)
        kept = samples[: len(padded)]
        # A distant speaker is as clear to the model as a near one only at the same level.
        padded[: len(kept)] = kept * (0.5 / max(float(np.abs(kept).max(initial=0)), 1e-3))
        features = np.ascontiguousarray(self._features(padded, padding=0)[None], np.float32)
        states = self._model.encode(ctranslate2.StorageView.from_array(features))
        return Encoding(states, seconds, self._rank_languages(states))

    def decode(self, encoding: Encoding, language: Language | None = None) -> Transcript:
        language = language or encoding.languages[0][0]
        result = self._generate(encoding, language, beam_size=1, return_logits_vocab=True)
        ids = result.sequences_ids[0]
        confidence, stop_chance = self._weigh(ids, result.logits[0])
        text = self._text(ids)
        return Transcript(text, language, confidence, stop_chance, _garbled(text, ids, encoding))

    def alternatives(
        self, encoding: Encoding, language: Language, beam: int
    ) -> list[tuple[str, float]]:
        """The likeliest whole texts, best first, each with its log-probability."""
        result = self._generate(
            encoding, language, beam_size=beam, num_hypotheses=beam, length_penalty=0
        )
        found = zip(result.sequences_ids, result.scores, strict=True)
        texts = [(self._text(ids), ids, score) for ids, score in found]
        return [(text, score) for text, ids, score in texts if not _garbled(text, ids, encoding)]

    def _generate(self, encoding: Encoding, language: Language, **search: object) -> Any:
        """There is no prompt, since one that lists commands makes the model delete negations."""
        return self._model.generate(
            encoding.states,
            [["<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>"]],
            # CTranslate2 generates at most half of this.
            max_length=2 * _most_tokens(encoding),
            max_initial_timestamp_index=0,
            return_scores=True,
            **search,
        )[0]

    def _text(self, ids: list[int]) -> str:
        return str(self._tokenizer.decode([token for token in ids if token < self._end])).strip()

    def _weigh(self, ids: list[int], steps: list[ctranslate2.StorageView]) -> tuple[float, float]:
        """Confidence in the words alone, and the chance of a stop."""
        scores, stop_chance = [], 0.0
        for token, step in zip(ids, steps, strict=False):
            if token >= self._end or not _WORDLIKE.search(self._tokenizer.decode([token])):
                continue
            if step.device != "cpu":
                step = step.to_device(ctranslate2.Device.cpu)
            logits = np.asarray(step.to(ctranslate2.DataType.float32)).ravel()
            chances = np.exp(np.maximum(logits - logits.max(), -50))
            chances /= chances.sum()
            scores.append(math.log(chances[token]))
            stop_chance = max(stop_chance, float(chances[self._stop_ids].sum()))
        return (sum(scores) / len(scores) if scores else -math.inf), stop_chance

    def _rank_languages(
        self, states: ctranslate2.StorageView
    ) -> tuple[tuple[Language, float], ...]:
        chances = dict(self._model.detect_language(states)[0])
        ours = {language: chances[f"<|{language}|>"] + 1e-12 for language in LANGUAGES}
        ranked = sorted(ours, key=ours.__getitem__, reverse=True)
        return tuple((language, ours[language] / sum(ours.values())) for language in ranked)


def _most_tokens(encoding: Encoding) -> int:
    return min(220, 8 + math.ceil(encoding.seconds * _TOKENS_PER_SECOND))


def _garbled(text: str, ids: list[int], encoding: Encoding) -> bool:
    return len(ids) >= _most_tokens(encoding) or bool(_LOOP.search(text))


def release_memory() -> None:
    """Each decoding thread would otherwise keep all that its longest utterance needed."""
    ctypes.CDLL(None).malloc_trim(0)


def default_threads() -> int:
    """Half of the cores, so that a stop is decoded beside a command and not after it."""
    return max(1, min(4, len(os.sched_getaffinity(0)) // 2))
