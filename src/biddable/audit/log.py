"""Appends records on a thread of its own, so that no disk can hold up a stop."""

import os
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from biddable.audit.records import EventRecord, Record, SettingsRecord
from biddable.settings import Settings

QUEUE_LENGTH = 10_000


class AuditSettings(Settings):
    audit_file_size: int = Field(
        10_000_000, ge=10_000, le=1_000_000_000, description="Bytes in one audit file."
    )
    audit_files: int = Field(20, ge=2, le=10_000, description="How many audit files are kept.")


def log_files(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"audit-{'[0-9]' * 6}.jsonl"))


class AuditLog:
    def __init__(self, folder: Path, header: SettingsRecord, settings: AuditSettings) -> None:
        # Why records are being lost, or an empty string.
        self.problem = ""
        self._folder = folder
        self._header = header
        self._settings = settings
        self._path: Path | None = None
        self._lost = 0
        self._queue: queue.Queue[Callable[[], Record] | None] = queue.Queue(QUEUE_LENGTH)
        self._writer = threading.Thread(target=self._write_all, name="audit", daemon=True)
        self._writer.start()

    def add(self, make_record: Callable[[], Record]) -> None:
        """The record is built on the writer's thread too."""
        try:
            self._queue.put_nowait(make_record)
        except queue.Full:
            self._lost += 1
            self.problem = "the disk is too slow"

    def close(self, timeout: float = 2.0) -> None:
        if not self._queue.full():
            self._queue.put(None)
        self._writer.join(timeout)

    def _write_all(self) -> None:
        while make_record := self._queue.get():
            try:
                self._append(make_record())
                self.problem = ""
            except OSError as error:
                self._lost += 1
                self._path = None
                self.problem = f"cannot write to {self._folder}: {error.strerror}"

    def _append(self, record: Record) -> None:
        lost = self._lost
        records = [EventRecord(event="records_lost", count=lost), record] if lost else [record]
        if self._path is None or self._is_full(self._path):
            self._path = self._current_file()
            records.insert(0, self._header)
        with self._path.open("a+b") as file:
            if file.tell():
                # A crash or a full disk may have left half a line.
                file.seek(-1, os.SEEK_END)
                file.write(b"" if file.read(1) == b"\n" else b"\n")
            file.writelines(each.model_dump_json().encode() + b"\n" for each in records)
            file.flush()
            if self._queue.empty():
                os.fdatasync(file.fileno())
        self._lost -= lost
        if records[0] is self._header:
            # Only after a successful write, so that a full disk never costs an earlier file.
            for old in log_files(self._folder)[: -self._settings.audit_files]:
                old.unlink()

    def _current_file(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        files = log_files(self._folder)
        if files and not self._is_full(files[-1]):
            return files[-1]
        number = int(files[-1].stem.removeprefix("audit-")) + 1 if files else 1
        return self._folder / f"audit-{number:06}.jsonl"

    def _is_full(self, path: Path) -> bool:
        return path.stat().st_size >= self._settings.audit_file_size
