"""Which speaker the settings mean."""

from biddable.settings import Settings
from biddable.speech.speaking.duck_speaker import DuckSpeaker
from biddable.speech.speaking.speaker import LocalSpeaker, Speaker
from biddable.speech.voice_settings import VoiceSettings


def choose_speaker(settings: VoiceSettings, link: type[Settings]) -> tuple[Speaker | None, bool]:
    """The speaker, and whether it would be missed: many machines have no sound card."""
    choice = settings.speaker.casefold()
    if choice == "none":
        return None, False
    if choice == "auto" and settings.duck_host and "duck_host" in link.model_fields:
        return DuckSpeaker(settings.duck_host), True
    return LocalSpeaker(None if choice in ("auto", "default") else choice), choice != "auto"
