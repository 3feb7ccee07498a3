"""A piece of mono sound, and the WAV form in which it is stored and passed between processes."""

import io
import wave
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_PEAK = 0.8
_AUDIBLE = 0.004
_MARGIN_SECONDS = 0.05


@dataclass(frozen=True, eq=False)
class Sound:
    pcm: NDArray[np.int16]
    rate: int

    @classmethod
    def levelled(cls, samples: NDArray[np.number], rate: int) -> "Sound":
        """An engine's output at the loudness that all voices share, less its outer silence."""
        signal = np.nan_to_num(samples.astype(np.float32).ravel())
        peak = np.abs(signal).max(initial=0.0)
        if not peak:
            return cls(np.zeros(0, np.int16), rate)
        signal *= _PEAK / peak
        audible = np.flatnonzero(np.abs(signal) > _AUDIBLE)
        margin = int(_MARGIN_SECONDS * rate)
        kept = signal[max(audible[0] - margin, 0) : audible[-1] + margin]
        return cls(np.rint(kept * 32767).astype(np.int16), rate)

    @classmethod
    def from_wav(cls, data: bytes) -> "Sound":
        with wave.open(io.BytesIO(data)) as file:
            return cls(np.frombuffer(file.readframes(len(data)), np.int16), file.getframerate())

    def to_wav(self) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self.pcm.tobytes())
        return data.getvalue()

    @property
    def seconds(self) -> float:
        return len(self.pcm) / self.rate

    @property
    def samples(self) -> NDArray[np.float32]:
        return (self.pcm / 32768).astype(np.float32)

    def at(self, rate: int) -> "Sound":
        if rate == self.rate or not len(self.pcm):
            return Sound(self.pcm, rate)
        # FFmpeg's libraries are large, and an engine's process never needs them.
        import av

        frame = av.AudioFrame.from_ndarray(self.pcm[None], format="s16", layout="mono")
        frame.sample_rate = self.rate
        resampler = av.AudioResampler("s16", "mono", rate)
        frames = [*resampler.resample(frame), *resampler.resample(None)]
        blocks = [np.zeros(0, np.int16), *(frame.to_ndarray()[0] for frame in frames)]
        return Sound(np.concatenate(blocks).astype(np.int16), rate)
