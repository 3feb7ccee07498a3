"""Kokoro's neural voices, for Chinese."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import Engine, hub_folder, local_file
from biddable.speech.synthesis.sound import Sound

_REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
_RATE = 24_000
# A voice is one style vector for each length of input.
_STYLES_SHAPE = (510, 1, 256)


class Kokoro(Engine):
    # The 8-bit model is as quick as the full one, in little over half the memory.
    model = "model_quantized.onnx"

    def __init__(self, name: str, language: str, speed: float) -> None:
        super().__init__(name, language, speed)
        if name.endswith(".bin"):
            voice = local_file(name)
        elif re.fullmatch(r"[a-z]{2}_[a-z]+", name):
            voice = hub_folder(_REPOSITORY, [f"voices/{name}.bin"]) / f"{name}.bin"
        else:
            raise BiddableError(
                f"a Kokoro voice is a name like zf_xiaoxiao or a .bin file, not {name!r}"
            )
        styles = np.fromfile(voice, np.float32)
        if styles.size != np.prod(_STYLES_SHAPE):
            raise BiddableError(f"{voice} is not a Kokoro voice")
        self._styles = styles.reshape(_STYLES_SHAPE)
        # After the small file, so that a missing voice costs no large download.
        self._folder = hub_folder(_REPOSITORY, [f"onnx/{self.model}", "tokenizer.json"])

    def render(self, text: str) -> Sound:
        from biddable.speech.synthesis.mandarin import kokoro_phonemes

        return self.pronounce(kokoro_phonemes(text))

    def pronounce(self, phonemes: str) -> Sound:
        session, vocabulary = _load(self._folder / self.model)
        known = [vocabulary[symbol] for symbol in phonemes if symbol in vocabulary]
        pieces = [np.zeros(0, np.float32)]
        # Long numbers can make a short sentence more than the model takes at once.
        for start in range(0, len(known), len(self._styles)):
            piece = known[start : start + len(self._styles)]
            inputs = {
                "input_ids": np.array([[0, *piece, 0]], np.int64),
                "style": self._styles[len(piece) - 1],
                "speed": np.array([self.speed], np.float32),
            }
            pieces.append(session.run(None, inputs)[0].ravel())
        return Sound.levelled(np.concatenate(pieces), _RATE)


@cache
def _load(model: Path) -> tuple[Any, dict[str, int]]:
    """The model, which all voices share, and its vocabulary."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Patterns would hold memory for each length of sentence, and spinning would hold a core.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return session, json.loads(model.with_name("tokenizer.json").read_bytes())["model"]["vocab"]
