"""ElevenLabs' voices. The text leaves this machine."""

import os
from functools import cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import Engine
from biddable.speech.synthesis.sound import Sound

KEY_VARIABLE = "ELEVENLABS_API_KEY"
_URL_VARIABLE = "ELEVENLABS_BASE_URL"
_MODEL = "eleven_flash_v2_5"
_RATE = 24_000
_TIMEOUT_SECONDS = 8
_SLOWEST, _FASTEST = 0.7, 1.2


class ElevenLabs(Engine):
    def __init__(self, name: str, language: str, speed: float) -> None:
        super().__init__(name, language, speed)
        if not (name.isascii() and name.isalnum()):
            raise BiddableError(f"an ElevenLabs voice is its id, not {name!r}")
        if not find_spec("elevenlabs"):
            raise BiddableError("ElevenLabs needs its SDK: pip install elevenlabs")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not self._key:
            raise BiddableError(f"ElevenLabs needs a key in the variable {KEY_VARIABLE}")

    def render(self, text: str) -> Sound:
        from elevenlabs import VoiceSettings

        try:
            chunks = self._client.text_to_speech.convert(
                self.name,
                text=text,
                model_id=_MODEL,
                language_code=self.language,
                output_format=f"pcm_{_RATE}",
                voice_settings=VoiceSettings(speed=min(max(self.speed, _SLOWEST), _FASTEST)),
                request_options={"max_retries": 0},
            )
            samples = np.frombuffer(b"".join(chunks), "<i2")
        except Exception as error:  # Its own text can quote headers, and so the key.
            status = getattr(error, "status_code", None)
            cause = f"HTTP status {status}" if status else type(error).__name__
            hint = f". Check {KEY_VARIABLE}" if status == 401 else ""
            raise BiddableError(f"ElevenLabs failed: {cause}{hint}") from None
        return Sound.levelled(samples, _RATE)

    @cached_property
    def _client(self) -> Any:
        import elevenlabs

        return elevenlabs.ElevenLabs(
            api_key=self._key,
            base_url=os.environ.get(_URL_VARIABLE) or None,
            timeout=_TIMEOUT_SECONDS,
            # A redirect would carry the key to another host.
            follow_redirects=False,
        )
