"""Synthetic speech to play to the robot, for the demo and the tests."""

from contextlib import closing

import numpy as np
import yaml
from numpy.typing import NDArray

from biddable import paths
from biddable.errors import BiddableError
from biddable.speech.audio import RATE
from biddable.speech.synthesis.engine import open_engine
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.store import SoundStore
from biddable.speech.synthesis.voice import Voice

# None of these has a random part, so a text always sounds the same.
_VOICES = {
    "en": Voice("piper", "en_US-ljspeech-medium", "en"),
    "ja": Voice("openjtalk", "mei", "ja"),
    "zh": Voice("espeak", "cmn-latn-pinyin", "zh"),
}


def synthetic_speech(text: str, language: str) -> NDArray[np.float32]:
    """Mono at 16 kHz, with 50 ms of quiet at each end. The sound is kept in the user's cache.

    Whisper seldom understands eSpeak's Chinese, so a clip in config/demo comes first.
    """
    if language not in _VOICES:
        raise BiddableError(f"the language must be one of {', '.join(_VOICES)}, not {language!r}")
    if not any(character.isalnum() for character in text):
        raise BiddableError(f"there is nothing to say in {text!r}")
    if text[-1].isalnum():
        # Without a full stop, the neural voices swallow the last sound.
        text += "." if language == "en" else "。"
    return (_shipped(text, language) or _rendered(text, _VOICES[language])).at(RATE).samples


def _shipped(text: str, language: str) -> Sound | None:
    folder = paths.config_dir() / "demo"
    name = yaml.safe_load((folder / "clips.yaml").read_bytes()).get(language, {}).get(text)
    return Sound.from_wav((folder / name).read_bytes()) if name else None


def _rendered(text: str, voice: Voice) -> Sound:
    store = SoundStore()
    if not (sound := store.get(voice, 1.0, text)):
        with closing(open_engine(voice)) as engine:
            sound = engine.render(text)
        store.put(voice, 1.0, text, sound)
    return sound
