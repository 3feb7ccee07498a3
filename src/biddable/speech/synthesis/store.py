"""Rendered stock phrases on disk. The least recently used go first."""

import hashlib
import os
import uuid
import wave
from contextlib import suppress
from pathlib import Path

from biddable import paths
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.voice import Voice

MAX_BYTES = 64 * 2**20
# Raise this when an engine's output changes.
_FORM = 1


class SoundStore:
    """A full or read-only disk only makes it forget."""

    def __init__(self, folder: Path | None = None, max_bytes: int = MAX_BYTES) -> None:
        self._folder = folder or paths.cache_dir() / "speech"
        self._max_bytes = max_bytes

    def get(self, voice: Voice, speed: float, text: str) -> Sound | None:
        path = self._path(voice, speed, text)
        try:
            data = path.read_bytes()
            sound = Sound.from_wav(data)
        except (OSError, EOFError, wave.Error, ValueError):
            return None
        with suppress(OSError):
            os.utime(path)
        # A file cut short by a power cut would say half a sentence.
        return sound if sound.to_wav() == data else None

    def put(self, voice: Voice, speed: float, text: str, sound: Sound) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            partial = self._folder / f"{uuid.uuid4().hex}.partial"
            partial.write_bytes(sound.to_wav())
            partial.replace(self._path(voice, speed, text))
            self._trim()

    def _trim(self) -> None:
        files = [(path.stat(), path) for path in self._folder.iterdir()]
        total = 0
        for facts, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            total += facts.st_size
            if total > self._max_bytes:
                path.unlink()

    def _path(self, voice: Voice, speed: float, text: str) -> Path:
        # A voice file that was replaced is another voice.
        changed = 0
        with suppress(OSError, RuntimeError):
            changed = Path(voice.name).expanduser().stat().st_mtime_ns
        key = ascii((_FORM, *voice, changed, float(speed), text))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.wav"
