"""The emergency stop's latch: a file whose presence counts, whatever it holds."""

import json
import os
from contextlib import suppress
from pathlib import Path

from biddable.errors import BiddableError


class Latch:
    """Shared by the compiler and the bridge, so that either can set it while the other is dead."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "emergency-stop.json"

    def is_set(self) -> bool:
        try:
            self._path.lstat()
        except FileNotFoundError:
            return False
        except OSError:
            pass
        return True

    def set(self) -> None:
        """An empty file still latches, so a full disk does little harm."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(json.dumps({"version": 1}) + "\n")

    def sync(self) -> None:
        """Make it survive a power cut. This can take a while."""
        with suppress(OSError):
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def clear(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise BiddableError(f"cannot remove {self._path}: {error.strerror}") from None
