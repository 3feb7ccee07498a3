"""Where shipped data, downloaded models and users' data live."""

from pathlib import Path

import platformdirs


def config_dir() -> Path:
    """The shipped `config/` folder, which is installed inside the Python package."""
    return Path(__file__).parent / "config"


def cache_dir() -> Path:
    """Converted models and rendered speech. Safe to delete."""
    return platformdirs.user_cache_path("biddable")


def graph_data_dir(mode: str, robot: str, namespace: str) -> Path:
    """One graph's memories, audit log and latch."""
    name = ".".join([robot, *filter(None, namespace.split("/"))])
    return platformdirs.user_data_path("biddable") / mode / name
