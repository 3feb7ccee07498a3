"""A download's progress in whole lines. A bar would not survive a launcher's pipe or a log."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def reporting_growth(folder: Path, title: str, period: float = 4.0) -> Iterator[None]:
    """Prints how much has arrived in `folder`, every `period` seconds."""
    finished = threading.Event()

    def report() -> None:
        while not finished.wait(period):
            # A file may be renamed between the listing and the look at it.
            with suppress(OSError):
                size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
                print(f"{title}: {size / 1e6:.0f} MB so far", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, name="progress", daemon=True)
    reporter.start()
    try:
        yield
    finally:
        finished.set()
        reporter.join()
