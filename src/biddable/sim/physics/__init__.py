"""MuJoCo and learned walking policies, for `physics:=true`. MuJoCo is an optional dependency."""

from importlib import util

from biddable.errors import BiddableError


def require_mujoco() -> None:
    """Call this before importing `scene`."""
    if util.find_spec("mujoco") is None:
        raise BiddableError("physics:=true needs MuJoCo: install biddable with its physics extra")
