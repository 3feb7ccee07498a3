"""What an engine is, and where it finds its files."""

import importlib
import shutil
from abc import ABC, abstractmethod
from pathlib import Path

from biddable.errors import BiddableError
from biddable.model_store import cached_model
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.voice import ENGINES, Voice


class Engine(ABC):
    """Building one finds or downloads its files. The first `render` loads them."""

    def __init__(self, name: str, language: str, speed: float) -> None:
        self.name, self.language, self.speed = name, language, speed

    @abstractmethod
    def render(self, text: str) -> Sound: ...

    def close(self) -> None:  # noqa: B027
        """Ends any program that it started."""


def open_engine(voice: Voice, speed: float = 1.0) -> Engine:
    module = importlib.import_module(f"{__package__}.{voice.engine}")
    engine: Engine = getattr(module, ENGINES[voice.engine][0])(voice.name, voice.language, speed)
    return engine


def local_file(name: str) -> Path:
    path = Path(name).expanduser().absolute()
    if not path.is_file():
        raise BiddableError(f"the voice file {path} does not exist")
    return path


def hub_folder(repository: str, files: list[str]) -> Path:
    """A folder that holds `files` under their last names. It is downloaded once."""

    def keep(original: Path, target: Path) -> None:
        for file in files:
            if not (original / file).is_file():
                raise BiddableError(f"{repository} on the hub has no file {file}")
            shutil.copy(original / file, target)

    return cached_model(repository, files, keep, Path(files[0]).name)
