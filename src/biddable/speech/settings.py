"""What asr_node can be told. Cheap to import."""

from typing import Literal

from pydantic import Field

from biddable.settings import Settings

# Each robot's name, in each spelling that differs in sound.
USUAL_NAMES = {"go2": "Lucky,ラッキー,来福", "duck": "Momo"}


class HearingSettings(Settings):
    microphone: str = Field(
        "auto", min_length=1, description="auto, none, or part of an input device's name."
    )
    audio_file: str = Field("", description="A file to hear as if live, in the microphone's place.")
    require_wake_word: bool = Field(
        True, description="Heed speech only after the robot's name, but for stops and answers."
    )
    wake_word: str = Field(
        "",
        max_length=200,
        description="The robot's name, or several spellings with commas. Empty: its usual name.",
    )
    wake_window: float = Field(
        6.0, ge=1, le=30, description="Seconds to begin a command after the name alone."
    )
    speech_pause: float = Field(
        0.3, ge=0.1, le=2, description="The longest pause inside a sentence, in seconds."
    )
    asr_model: str = Field(
        "openai/whisper-base", description="The Whisper model, as a hub name or a folder."
    )
    asr_careful_model: str = Field(
        "openai/whisper-small", description="A larger model for when that is unsure, or none."
    )
    asr_language: Literal["auto", "en", "ja", "zh"] = Field(
        "auto", description="The language of commands. Stops are heard in all three."
    )
    asr_beam: int = Field(
        8, ge=1, le=16, description="Beam size of the second search, when no phrase matched."
    )
    asr_device: Literal["cpu", "cuda"] = Field("cpu", description="Where the models run.")
    asr_threads: int = Field(
        0, ge=0, le=64, description="Threads for each decoding. 0: half of the cores, up to 4."
    )
    phrase_files: list[str] = Field([], description="Files of extra phrases.")
