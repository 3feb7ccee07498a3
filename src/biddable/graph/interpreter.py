"""The interpreter that has our dependencies, which is not the one that runs `ros2 launch`."""

import subprocess
import sys
from pathlib import Path

from ament_index_python.packages import get_package_prefix

from biddable.errors import BiddableError


def python_program() -> str:
    return str(Path(get_package_prefix("biddable")) / "lib" / "biddable" / "python")


def borrow_dependencies() -> None:
    """Lets this process import what the nodes can, without changing the user's PYTHONPATH."""
    where = "import pathlib, pydantic_core; print(pathlib.Path(pydantic_core.__file__).parents[1])"
    found = subprocess.run([python_program(), "-c", where], capture_output=True, text=True)
    if found.returncode:
        raise BiddableError(
            "Biddable's Python dependencies are missing: source the file that "
            "`scripts/setup --dependencies-only` names, then build again with --cmake-clean-cache"
        )
    folder = found.stdout.strip()
    if folder not in sys.path:
        sys.path.insert(0, folder)
        # ROS may have loaded the system's copy, which is too old for pydantic.
        sys.modules.pop("typing_extensions", None)
