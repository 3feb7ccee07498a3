import mmap
from contextlib import nullcontext

import pytest

from biddable.errors import BiddableError
from biddable.robots.go2.install import check_loaded_library


@pytest.mark.parametrize(
    ("library", "refused"),
    [
        ("lib/libddsc.so.0.10.5", False),
        ("lib/libddsc.so.0.11.0", True),
        ("lib/libddsc.so.11.0.1", True),
        # What the cyclonedds 0.10.2 wheel for Python 3.10 holds.
        ("cyclonedds.libs/libddsc-62ba48e6.so.0.11.0", False),
    ],
)
def test_the_loaded_library_is_judged(tmp_path, library, refused):
    path = tmp_path / library
    path.parent.mkdir()
    path.write_bytes(b"mapped")
    outcome = pytest.raises(BiddableError, match="a Go2 needs") if refused else nullcontext()
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0), outcome:
        check_loaded_library()
