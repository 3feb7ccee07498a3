"""Piper's neural voices. Piper is GPL, so it is never imported: it runs as a program."""

import os
import re
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import Engine, hub_folder, local_file
from biddable.speech.synthesis.sound import Sound

_REPOSITORY = "rhasspy/piper-voices"
_HUB_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_MEMORY_FOLDER = "/dev/shm"


class Piper(Engine):
    def __init__(self, name: str, language: str, speed: float) -> None:
        super().__init__(name, language, speed)
        if name.endswith(".onnx"):
            self._model = local_file(name)
            local_file(f"{name}.json")
        elif parts := _HUB_NAME.fullmatch(name):
            locale, family, speaker, quality = parts.groups()
            model = f"{family}/{locale}/{speaker}/{quality}/{name}.onnx"
            self._model = hub_folder(_REPOSITORY, [model, f"{model}.json"]) / f"{name}.onnx"
        else:
            raise BiddableError(
                f"a Piper voice is a name like en_US-ljspeech-medium or an .onnx file, not {name!r}"
            )

    def render(self, text: str) -> Sound:
        program = self._program
        assert program.stdin is not None
        assert program.stderr is not None
        # One line is one request, and [[ ]] would be taken as phonemes.
        print(*re.sub(r"[][]", " ", text).split(), file=program.stdin, flush=True)
        line = ""
        for line in program.stderr:
            if written := line.partition(":Wrote ")[2].strip():
                file = Path(written)
                sound = Sound.from_wav(file.read_bytes())
                file.unlink()
                return Sound.levelled(sound.pcm, sound.rate)
        self.close()
        raise BiddableError(f"Piper failed: {line.strip()}")

    def close(self) -> None:
        if program := vars(self).pop("_program", None):
            program.kill()
            program.communicate()
        if folder := vars(self).pop("_folder", None):
            folder.cleanup()

    @cached_property
    def _folder(self) -> "tempfile.TemporaryDirectory[str]":
        # Piper marks the end of a request only when it writes files. These never reach a disk.
        parent = _MEMORY_FOLDER if os.access(_MEMORY_FOLDER, os.W_OK) else None
        return tempfile.TemporaryDirectory(prefix="biddable-piper-", dir=parent)

    @cached_property
    def _program(self) -> "subprocess.Popen[str]":
        """Ends when its input closes, and so with this process."""
        options = {
            "model": self._model,
            "output-dir": self._folder.name,
            "length-scale": 1 / self.speed,
            # Without noise, the same text always gives the same sound.
            "noise-scale": 0,
            "noise-w-scale": 0,
        }
        return subprocess.Popen(
            [sys.executable, "-m", "piper", *(f"--{key}={options[key]}" for key in options)],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            # Otherwise a folder named piper beside the user would be run instead.
            cwd=self._folder.name,
        )
