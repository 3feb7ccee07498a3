"""The camera in the duck's head, which mediad serves over HTTP."""

import subprocess

from biddable.camera.lens import Lens
from biddable.camera.source import BuiltInCamera, Frame, Source
from biddable.errors import BiddableError
from biddable.robots.duck.settings import CONTROL_SOCKET, DuckLinkSettings

FRAME_PORT = 8080
SIMULATED_LENS = Lens.from_view(360, 640, 45)
# Pollen's calibration of the alpha board, turned upright. Nobody has measured the beta's.
_ALPHA_LENS = Lens(720, 1280, 1062.2, 1061.8, 244.5, 596.8)


def frame_url(link: DuckLinkSettings) -> str:
    if not link.duck_host and link.duck_socket != CONTROL_SOCKET:
        raise BiddableError("set camera_url, since duck_socket does not say where the duck is")
    host = _host_name(link.duck_host) if link.duck_host else "127.0.0.1"
    return f"http://{f'[{host}]' if ':' in host else host}:{FRAME_PORT}/frame"


def _host_name(destination: str) -> str:
    """The host may be an alias in the user's SSH configuration. Asking connects to nothing."""
    ssh = subprocess.run(
        ["ssh", "-G", "--", destination], capture_output=True, text=True, timeout=3
    )
    for line in ssh.stdout.splitlines():
        if line.startswith("hostname "):
            return line.removeprefix("hostname ")
    raise BiddableError(f"ssh cannot say where {destination} is: {ssh.stderr.strip()}")


class HeadSource:
    name = "the head camera"

    def __init__(self, link: DuckLinkSettings) -> None:
        self._link = link
        self._frames: Source | None = None

    def capture(self) -> Frame:
        from biddable.camera.url import UrlSource

        if self._frames is None:
            self._frames = UrlSource(frame_url(self._link))
            self.name = self._frames.name
        return self._frames.capture()

    def rest(self) -> None:
        """Nothing is held between frames."""


# Each PNG is encoded on the processor that also keeps the duck upright, so the rate is low.
CAMERA = BuiltInCamera(HeadSource, (_ALPHA_LENS, SIMULATED_LENS), None, rate=2, has_url=True)
