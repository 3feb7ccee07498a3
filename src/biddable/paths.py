"""Where shipped data, downloaded models and users' data live."""

from pathlib import Path

import platformdirs


def config_dir() -> Path:
    """The shipped `config/` folder, which is installed inside the Python package."""
    return Path(__file__).parent / "config"


def cache_dir() -> Path:
    """Converted models and rendered speech. Safe to delete."""
    return platformdirs.user_cache_path("biddable")


def data_dir() -> Path:
    """Memories, audit logs and latches, in one subfolder for each graph."""
    return platformdirs.user_data_path("biddable")
