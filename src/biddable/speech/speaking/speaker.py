"""What a speaker is, and the one on this machine."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any, Protocol

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.synthesis.sound import Sound

BLOCK_SECONDS = 0.02
# Enough to ride out a busy processor. Falling silent discards it, so it adds no delay there.
_BUFFER_SECONDS = 0.1


class Speaker(Protocol):
    """One thread uses it. Its methods raise BiddableError."""

    def connect(self) -> str:
        """Find it, at first and after a fault. Returns its name."""

    def play(self, sound: Sound, begin: Callable[[], None], dropped: threading.Event) -> None:
        """Calls `begin` just before the sound. Returns when it has ended, or `dropped` ended it."""

    def close(self) -> None: ...


class LocalSpeaker:
    """A PortAudio device. It is open only during a sentence, so other programs can use it."""

    def __init__(self, name: str | None) -> None:
        """`name` is part of a device's name. None is the system's default."""
        self._name = name
        self._portaudio: Any = None
        self._device: dict[str, Any] = {}

    def connect(self) -> str:
        try:
            import sounddevice

            if self._portaudio:
                # PortAudio lists the devices only when it starts.
                sounddevice._terminate()
                sounddevice._initialize()
        except OSError:
            raise BiddableError("PortAudio is missing (sudo apt install libportaudio2)") from None
        except Exception as error:  # Its error class is in the module that failed to load.
            raise BiddableError(f"PortAudio cannot start: {error}") from None
        self._portaudio = sounddevice
        outputs = [each for each in sounddevice.query_devices() if each["max_output_channels"]]
        if not outputs:
            raise BiddableError("this machine has no sound output")
        if self._name is None:
            found = [each for each in outputs if each["index"] == sounddevice.default.device[1]]
        else:
            found = [each for each in outputs if self._name.casefold() in each["name"].casefold()]
        if not found:
            names = ", ".join(repr(each["name"]) for each in outputs)
            raise BiddableError(f"no output is named {self._name or 'default'!r}. There is {names}")
        # The shortest name is the exact one, where there is one.
        self._device = min(found, key=lambda each: len(each["name"]))
        return str(self._device["name"])

    def play(self, sound: Sound, begin: Callable[[], None], dropped: threading.Event) -> None:
        rate = int(self._device["default_samplerate"])
        pcm = sound.at(rate).pcm
        try:
            stream = self._portaudio.OutputStream(
                rate,
                device=self._device["index"],
                channels=1,
                dtype="int16",
                latency=_BUFFER_SECONDS,
            )
            # Closing discards what is buffered.
            with closing(stream):
                # Once the device has taken this silence, the last of the sound has left it.
                flush = np.zeros(int((stream.latency + BLOCK_SECONDS) * rate), np.int16)
                pcm, block = np.concatenate([pcm, flush]), int(BLOCK_SECONDS * rate)
                stream.start()
                begin()
                for start in range(0, len(pcm), block):
                    if dropped.is_set():
                        break
                    stream.write(pcm[start : start + block])
        except self._portaudio.PortAudioError as error:
            raise BiddableError(f"cannot play on {self._device['name']}: {error}") from None

    def close(self) -> None:
        pass
