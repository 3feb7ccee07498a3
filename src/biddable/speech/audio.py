"""Sound as the listening side takes it: float32, mono, 16 kHz."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from biddable.errors import BiddableError

Samples = NDArray[np.float32]

RATE = 16_000
MAX_RECORDING_SECONDS = 30.0
MIN_RATE, MAX_RATE = 4_000, 384_000


def no_samples() -> Samples:
    return np.zeros(0, np.float32)


def to_pcm(samples: Samples) -> NDArray[np.int16]:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)


def read_audio(path: str | Path) -> Samples:
    """One recording, in any format that FFmpeg reads."""
    blocks, length = [no_samples()], 0
    for block in audio_blocks(path):
        length += len(block)
        if length > MAX_RECORDING_SECONDS * RATE:
            raise BiddableError(f"the audio file {path} is over {MAX_RECORDING_SECONDS:.0f} s long")
        blocks.append(block)
    return np.concatenate(blocks)


def audio_blocks(path: str | Path) -> Iterator[Samples]:
    """A file of any length, piece by piece."""
    try:
        # Opened here, and with no protocols, because FFmpeg would fetch a URL or a playlist.
        with (
            Path(path).expanduser().open("rb") as file,
            av.open(file, mode="r", container_options={"protocol_whitelist": "none"}) as container,
        ):
            if not container.streams.audio:
                raise BiddableError(f"cannot read the audio file {path}: it holds no sound")
            resampler = av.AudioResampler("fltp", rate=RATE)
            for frame in container.decode(audio=0):
                yield _mono(resampler.resample(frame))
            yield _mono(resampler.resample(None))
    except (OSError, ValueError, av.FFmpegError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BiddableError(f"cannot read the audio file {path}: {cause}") from None


class Resampler:
    """Converts one stream of interleaved 16-bit samples, chunk by chunk."""

    def __init__(self, rate: int, channels: int) -> None:
        if not MIN_RATE <= rate <= MAX_RATE or channels < 1:
            raise BiddableError(
                f"audio needs a channel and a rate from {MIN_RATE} to {MAX_RATE} Hz, "
                f"not {channels} at {rate} Hz"
            )
        self.rate, self.channels = rate, channels
        self._resampler = av.AudioResampler("fltp", "mono", RATE)

    def __call__(self, pcm: NDArray[np.int16]) -> Samples:
        if pcm.size % self.channels:
            raise BiddableError(f"{pcm.size} samples do not divide into {self.channels} channels")
        mono: Samples = pcm.reshape(-1, self.channels).mean(axis=1, dtype=np.float32) / 32768
        if self.rate == RATE or not len(mono):
            return mono
        frame = av.AudioFrame.from_ndarray(mono[None], format="fltp", layout="mono")
        frame.sample_rate = self.rate
        return _mono(self._resampler.resample(frame))


def _mono(frames: list[Any]) -> Samples:
    blocks = [frame.to_ndarray().mean(axis=0) for frame in frames]
    # A float file can hold anything, and one NaN would poison the detector's state.
    mono: Samples = np.clip(np.nan_to_num(np.concatenate([no_samples(), *blocks])), -1, 1)
    return mono
