"""Writes ROS messages to MCAP files, which `ros2 bag` and Foxglove read."""

import re
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from ament_index_python.packages import get_package_share_path
from mcap.writer import Writer

FILE_BYTES = 100_000_000
FILES_KEPT = 20
# A few seconds, which is what a recorder that is killed outright loses.
CHUNK_BYTES = 128_000


class Bag:
    """Methods raise OSError. The next `write` then begins a new file."""

    def __init__(self, folder: Path, file_bytes: int = FILE_BYTES, kept: int = FILES_KEPT) -> None:
        self._folder, self._file_bytes, self._kept = folder, file_bytes, kept
        self._open: tuple[BinaryIO, Writer] | None = None
        self._channels: dict[str, int] = {}

    def write(self, topic: str, type_name: str, data: bytes) -> None:
        """`data` is a serialised message of a type such as nav_msgs/Odometry."""
        file, writer = self._open or self._begin()
        try:
            if topic not in self._channels:
                name = type_name.replace("/", "/msg/")
                schema = writer.register_schema(name, "ros2msg", definition(type_name).encode())
                self._channels[topic] = writer.register_channel(topic, "cdr", schema)
            now = time.time_ns()
            writer.add_message(self._channels[topic], now, data, now)
        except OSError:
            with suppress(OSError):
                self.close()
            raise
        if file.tell() >= self._file_bytes:
            self.close()

    def close(self) -> None:
        if self._open:
            (file, writer), self._open = self._open, None
            with file:
                writer.finish()  # type: ignore[no-untyped-call]

    def _begin(self) -> tuple[BinaryIO, Writer]:
        self._folder.mkdir(parents=True, exist_ok=True)
        # Numbered, since a robot's clock can start again from 1970.
        older = sorted(self._folder.glob(f"bag-{'[0-9]' * 6}.mcap"))
        number = int(older[-1].stem.removeprefix("bag-")) + 1 if older else 1
        file = (self._folder / f"bag-{number:06}.mcap").open("xb")
        writer = Writer(file, chunk_size=CHUNK_BYTES)
        try:
            writer.start(profile="ros2")
            file.flush()
        except OSError:
            # On a full disk, empty files must not push out the real ones.
            Path(file.name).unlink()
            file.close()
            raise
        self._open, self._channels = (file, writer), {}
        for path in older[: max(0, len(older) + 1 - self._kept)]:
            path.unlink()
        return self._open


@cache
def definition(type_name: str) -> str:
    """A type's .msg text, then that of each type inside it."""
    names, texts = [type_name], list[str]()
    for name in names:
        package, message = name.split("/")
        text = (get_package_share_path(package) / "msg" / f"{message}.msg").read_text("utf-8")
        texts.append(f"{'=' * 80}\nMSG: {name}\n{text}" if texts else text)
        for other, inner in re.findall(r"^\s*(\w+/)?([A-Z]\w*)", text, re.MULTILINE):
            if (full := (other or f"{package}/") + inner) not in names:
                names.append(full)
    return "\n".join(texts)
