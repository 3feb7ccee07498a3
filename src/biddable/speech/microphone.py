"""Sound from a microphone or a file, as it happens. Capture recovers by itself."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.audio import RATE, Resampler, Samples, audio_blocks

# Only a dead microphone ends the plans that it started. A poor one still hears a stop.
Condition = Literal["good", "poor", "dead"]

_BLOCK_SECONDS = 0.016
_STALLED_SECONDS = 1.0
_RETRY_SECONDS = 1.0
_MUTED_SECONDS = 10.0
_CLIPPING_SHOWN_SECONDS = 5.0
_CLIPPED_SHARE = 0.02


@dataclass(frozen=True)
class Ear:
    """Where a source sends its sound. Called on the source's thread."""

    feed: Callable[[Samples], None]
    interrupt: Callable[[], None]
    report: Callable[[Condition, str], None]


class Levels:
    """Watches a stream for a muted or an overloaded input."""

    def __init__(self) -> None:
        self._silent_for = 0.0
        self._since_clipping = _CLIPPING_SHOWN_SECONDS

    def problem(self, pcm: Any, seconds: float) -> str:
        size = np.abs(pcm.astype(np.int32))
        self._silent_for = self._silent_for + seconds if size.max(initial=0) <= 1 else 0.0
        clipped = np.count_nonzero(size >= 32700) > _CLIPPED_SHARE * size.size
        self._since_clipping = 0.0 if clipped else self._since_clipping + seconds
        if self._silent_for >= _MUTED_SECONDS:
            return "gives pure silence: is it muted?"
        if self._since_clipping < _CLIPPING_SHOWN_SECONDS:
            return "is clipping: turn its gain down"
        return ""


class Source:
    def __init__(self, ear: Ear) -> None:
        self._ear = ear
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def _run(self) -> None:
        raise NotImplementedError


class Microphone(Source):
    def __init__(self, name: str, ear: Ear) -> None:
        """`name` is "auto", or part of a device's name."""
        super().__init__(ear)
        self._name = name

    def _run(self) -> None:
        try:
            import sounddevice
        except OSError:
            self._ear.report("dead", "PortAudio is missing (sudo apt install libportaudio2)")
            return
        while not self._closing.is_set():
            try:
                self._capture(sounddevice)
            except (BiddableError, sounddevice.PortAudioError) as error:
                self._ear.report("dead", str(error))
            self._ear.interrupt()
            if not self._closing.wait(_RETRY_SECONDS):
                # PortAudio lists the devices only when it starts.
                sounddevice._terminate()
                sounddevice._initialize()

    def _capture(self, sounddevice: Any) -> None:
        device = choose_device(
            self._name, sounddevice.query_devices(), sounddevice.default.device[0]
        )
        blocks: queue.SimpleQueue[tuple[Any, bool]] = queue.SimpleQueue()

        def arrived(pcm: Any, _frames: int, _time: object, status: Any) -> None:
            blocks.put((pcm.copy(), status.input_overflow))

        with closing(_open(sounddevice, device, arrived)) as stream:
            stream.start()
            name, rate = device["name"], int(stream.samplerate)
            resample, levels = Resampler(rate, stream.channels), Levels()
            # A sound server can take a moment to deliver the first block.
            patience, shown = 5 * _STALLED_SECONDS, None
            while not self._closing.is_set():
                try:
                    pcm, overflowed = blocks.get(timeout=patience)
                except queue.Empty:
                    raise BiddableError(f"{name} has stopped: is it unplugged?") from None
                patience = _STALLED_SECONDS
                if overflowed:
                    self._ear.interrupt()
                self._ear.feed(resample(pcm))
                if (problem := levels.problem(pcm, len(pcm) / rate)) != shown:
                    shown = problem
                    self._ear.report("poor" if problem else "good", f"{name} {problem or 'is on'}")


def choose_device(name: str, devices: Any, default: int) -> dict[str, Any]:
    inputs: list[dict[str, Any]] = [each for each in devices if each["max_input_channels"]]
    if name.lower() == "auto":
        # A Jetson's default input is one of its many unconnected internal ones.
        real = [each for each in inputs if "APE" not in each["name"]]
        server = any(each["name"] in ("pulse", "pipewire") for each in real)
        found = sorted(
            real, key=lambda each: (server or "USB" not in each["name"], each["index"] != default)
        )
    else:
        found = [each for each in inputs if name.casefold() in each["name"].casefold()]
        found.sort(key=lambda each: each["name"].casefold() != name.casefold())
    if found:
        return found[0]
    if name.lower() == "auto":
        raise BiddableError("none was found")
    others = ", ".join(each["name"] for each in inputs) or "none"
    raise BiddableError(f"none is called {name!r} (found: {others})")


def _open(sounddevice: Any, device: dict[str, Any], callback: Any) -> Any:
    """One channel if the device allows it, since an array's first is its processed one."""
    rates = dict.fromkeys([int(device["default_samplerate"]), 48_000, RATE, 44_100, 8_000])
    most = device["max_input_channels"]
    cause = None
    for channels in dict.fromkeys([1, min(2, most), most]):
        for rate in rates:
            try:
                return sounddevice.InputStream(
                    device=device["index"],
                    samplerate=rate,
                    channels=channels,
                    dtype="int16",
                    blocksize=int(rate * _BLOCK_SECONDS),
                    callback=callback,
                )
            except sounddevice.PortAudioError as error:
                cause = error
    raise BiddableError(f"cannot open {device['name']}: {cause}")


class PlayedFile(Source):
    """A file in real time, and then silence."""

    def __init__(self, path: str, ear: Ear) -> None:
        super().__init__(ear)
        self._path = path
        next(audio_blocks(path))  # An unreadable file is an error at start-up.

    def _run(self) -> None:
        self._ear.report("good", f"playing {self._path}")
        step, due = int(_BLOCK_SECONDS * RATE), time.monotonic()
        try:
            for block in chain(audio_blocks(self._path), [np.zeros(3 * RATE, np.float32)]):
                for start in range(0, len(block), step):
                    piece = block[start : start + step]
                    due += len(piece) / RATE
                    if self._closing.wait(due - time.monotonic()):
                        return
                    self._ear.feed(piece)
        except BiddableError as error:
            self._ear.interrupt()
            self._ear.report("dead", str(error))
        else:
            self._ear.report("good", f"{self._path} has ended")
