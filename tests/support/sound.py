"""A virtual room: a sound device whose microphone hears its own speaker, and what a test plays.

    with virtual_room() as room, running_graph(microphone=DEVICE, speaker=DEVICE, ...):
        room.play(synthetic_speech("sit down", "en"))

It is a private PulseAudio null sink on a Unix socket. Processes started inside the `with` see it
as their only ALSA device, also under the name "default", so no test can reach a real speaker.
"""

import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from support.waiting import wait_for

from biddable.speech.audio import RATE, to_pcm

DEVICE = "virtual_room"
PACKAGES = "pulseaudio pulseaudio-utils libasound2-plugins libportaudio2"
_FORMAT = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1"]


class Room:
    def __init__(self, folder):
        self._socket = folder / "socket"
        self._server = None
        pulse = f'{{ type pulse server "unix:{self._socket}" }}'
        (folder / "alsa.conf").write_text(f"pcm.default {pulse}\npcm.{DEVICE} {pulse}\n")
        (folder / "client.conf").write_text("autospawn = no\n")
        self.environment = {
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_CLIENTCONFIG": str(folder / "client.conf"),
            "PULSE_COOKIE": str(folder / "cookie"),
        }
        self._home = {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "PATH": os.environ["PATH"],
        }

    def plug_in(self):
        modules = [
            f"module-null-sink sink_name={DEVICE} rate=48000 channels=1 norewinds=1",
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        ]
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        self._server = subprocess.Popen(
            ["pulseaudio", *options, "--log-level=error", *(f"--load={each}" for each in modules)],
            env=self._home,
        )
        wait_for(lambda: self._socket.exists() or self._server.poll() is not None, "PulseAudio")
        assert self._server.poll() is None, "PulseAudio did not start"

    def unplug(self):
        """Every open stream fails, and the device is gone until `plug_in`."""
        self._server.kill()
        self._server.wait()
        self._socket.unlink(missing_ok=True)

    def play(self, samples):
        """Float mono at 16 kHz, in real time, mixed with other sound. Returns when it has ended."""
        subprocess.run(
            ["pacat", *_FORMAT, "--latency-msec=300"],
            input=to_pcm(samples).tobytes(),
            check=True,
            timeout=120,
        )

    def has_listener(self):
        """Whether anything has the microphone open."""
        return bool(subprocess.check_output(["pactl", "list", "short", "source-outputs"]).strip())

    @contextmanager
    def recording(self):
        """Gives a function that returns what the microphone has heard, from a given sample on."""
        data = bytearray()

        def keep():
            while block := recorder.stdout.read(160):
                data.extend(block)

        command = ["parec", *_FORMAT, "--latency-msec=10"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as recorder:
            reader = threading.Thread(target=keep)
            reader.start()
            try:
                wait_for(lambda: data, "the recording")
                yield lambda start=0: np.frombuffer(data[2 * start :], np.int16) / np.float32(32768)
            finally:
                recorder.kill()
                reader.join()


@contextmanager
def virtual_room():
    if not (shutil.which("pulseaudio") and shutil.which("pacat")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs: apt install {PACKAGES}")
    with tempfile.TemporaryDirectory(prefix="room-") as folder:
        room = Room(Path(folder))
        with patch.dict(os.environ, room.environment):
            try:
                room.plug_in()
                yield room
            finally:
                room.unplug()


def loud_seconds(samples):
    """How much of a recording is not silence."""
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    return np.count_nonzero(np.abs(frames).max(axis=1, initial=0) > 0.01) * 160 / RATE
