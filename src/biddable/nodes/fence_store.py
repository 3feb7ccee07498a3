"""Keeps the fence's centre while nodes restart. A new launch centres it on the robot again."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from biddable.actions.state import Pose


class _Stored(BaseModel):
    version: Literal[1] = 1
    launch_id: str
    centre: Pose


class FenceStore:
    def __init__(self, folder: Path, launch_id: str) -> None:
        self._path = folder / "fence.json"
        self._launch_id = launch_id

    def load(self) -> Pose | None:
        with suppress(OSError, ValidationError):
            stored = _Stored.model_validate_json(self._path.read_bytes())
            if stored.launch_id == self._launch_id:
                return stored.centre
        return None

    def save(self, centre: Pose) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_suffix(".new")
        draft.write_text(_Stored(launch_id=self._launch_id, centre=centre).model_dump_json())
        draft.replace(self._path)
