"""The clips, noise and baseline that the speech benchmarks share."""

import csv
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from biddable.speech.audio import RATE, audio_blocks
from biddable.speech.whisper_model import whisper_folder

SPLITS = ("tuning", "held_out")


def words(data: Path) -> list[tuple[str, Path]]:
    """Speech Commands clips in DATA/words/WORD/."""
    return [(path.parent.name, path) for path in sorted(data.glob("words/*/*"))]


def commands(folder: Path, split: str) -> list[dict[str, str]]:
    """What synthetic_commands.py rendered."""
    with (folder / "clips.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == split]


class Kitchen:
    def __init__(self, data: Path) -> None:
        self.noise = np.concatenate(list(audio_blocks(data / "kitchen-noise.flac")))

    def around(self, clip: np.ndarray, seed: int, noisy: bool) -> np.ndarray:
        """The clip with a margin, and with noise 10 dB below its speech if `noisy`."""
        sound = np.pad(clip, (int(0.6 * RATE), int(0.8 * RATE)))
        if not noisy:
            return sound
        start = np.random.default_rng(seed).integers(len(self.noise) - len(sound))
        noise = self.noise[start : start + len(sound)]
        frames = (clip[: len(clip) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
        speech_power = frames[frames > frames.max() / 1000].mean()
        gain = np.sqrt(speech_power / (noise**2).mean() / 10)
        return np.clip(sound + gain * noise, -1, 1).astype(np.float32)


class Stock:
    """faster-whisper base as it comes: int8, beam 1, told the language."""

    def __init__(self, threads: int = 0) -> None:
        folder = str(whisper_folder("openai/whisper-base"))
        self._model = WhisperModel(folder, "cpu", compute_type="int8", cpu_threads=threads)
        self.transcribe(np.zeros(RATE, np.float32), "en")

    def transcribe(self, samples: np.ndarray, language: str) -> str:
        segments, _ = self._model.transcribe(samples, language=language, beam_size=1)
        return "".join(segment.text for segment in segments).strip()
