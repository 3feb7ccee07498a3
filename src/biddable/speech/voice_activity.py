"""Silero's voice activity detector, frame by frame."""

import numpy as np
from faster_whisper.vad import get_vad_model

from biddable.speech.audio import Samples

FRAME = 512
_CONTEXT = 64


class VoiceActivity:
    """faster-whisper ships the model, but its own wrapper forgets the state between calls."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self.reset()

    def reset(self) -> None:
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context: Samples = np.zeros(_CONTEXT, np.float32)

    def __call__(self, frame: Samples) -> float:
        """The probability that these FRAME samples are speech."""
        window = np.concatenate([self._context, frame])[None]
        chance, self._h, self._c = self._session.run(
            None, {"input": window, "h": self._h, "c": self._c}
        )
        self._context = frame[-_CONTEXT:]
        return float(chance.item())
