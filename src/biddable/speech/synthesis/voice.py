"""How a voice is named. Settings import this, so it imports nothing heavy."""

from typing import NamedTuple

# Each engine is the class of that name in the module of its key, and speaks these languages.
ENGINES = {
    "piper": ("Piper", ("en", "ja", "zh")),
    "openjtalk": ("OpenJTalk", ("ja",)),
    "kokoro": ("Kokoro", ("zh",)),
    "espeak": ("Espeak", ("en", "ja", "zh")),
    "elevenlabs": ("ElevenLabs", ("en", "ja", "zh")),
}


class Voice(NamedTuple):
    engine: str
    name: str
    language: str

    def __str__(self) -> str:
        return f"{self.engine}:{self.name}"


def parse_voices(text: str, language: str) -> list[Voice]:
    """Read `ENGINE:NAME,ENGINE:NAME`, or raise ValueError."""
    suitable = [engine for engine, (_, languages) in ENGINES.items() if language in languages]
    voices = []
    for part in text.split(","):
        engine, _, name = part.partition(":")
        voice = Voice(engine.strip().lower(), name.strip(), language)
        if voice.engine not in suitable or not voice.name:
            raise ValueError(f"expected ENGINE:NAME, where ENGINE is one of {', '.join(suitable)}")
        voices.append(voice)
    return voices
