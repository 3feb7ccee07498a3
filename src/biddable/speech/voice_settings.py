"""What the robot sounds like, and where it is heard."""

from pydantic import Field, ValidationInfo, field_validator

from biddable.settings import Settings
from biddable.speech.synthesis.voice import Voice, parse_voices

_VOICES = "ENGINE:NAME, then any fallbacks after commas."


class VoiceSettings(Settings):
    speaker: str = Field(
        "auto",
        min_length=1,
        description="auto (the duck's own with duck_host, otherwise the system's default), "
        "default, none, or part of an output device's name.",
    )
    duck_host: str = Field("", description="user@host of a duck to reach over SSH.")
    voice_en: str = Field("piper:en_US-ljspeech-medium", description=f"English voice: {_VOICES}")
    voice_ja: str = Field("openjtalk:mei", description=f"Japanese voice: {_VOICES}")
    voice_zh: str = Field(
        "kokoro:zf_xiaoxiao,espeak:cmn-latn-pinyin", description=f"Chinese voice: {_VOICES}"
    )
    speaking_rate: float = Field(1.0, ge=0.5, le=2.0, description="1 is a voice's usual pace.")
    speaking_volume: float = Field(1.0, ge=0.05, le=1.0, description="1 is full volume.")

    @field_validator("voice_en", "voice_ja", "voice_zh")
    @classmethod
    def _names_voices(cls, value: str, field: ValidationInfo) -> str:
        parse_voices(value, str(field.field_name).removeprefix("voice_"))
        return value

    def voices(self) -> dict[str, list[Voice]]:
        """Each language's voices, best first."""
        chosen = {"en": self.voice_en, "ja": self.voice_ja, "zh": self.voice_zh}
        return {language: parse_voices(text, language) for language, text in chosen.items()}
