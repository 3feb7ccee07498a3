"""The Go2's front camera."""

import time
from typing import TYPE_CHECKING

from biddable.camera.lens import Lens
from biddable.camera.mount import mounted
from biddable.camera.source import BuiltInCamera, Frame
from biddable.robots.go2.install import check_before_joining
from biddable.robots.go2.settings import Go2Link

if TYPE_CHECKING:
    from biddable.robots.go2.video import Go2Video

# From the centre of the body, in Unitree's URDF. It looks straight ahead.
POSITION = (0.327, 0.0, 0.043)
# One owner's calibration, published with go2_ros2_sdk.
_MEASURED_LENS = Lens(1280, 720, 864.4, 863.7, 639.2, 373.3, (-0.3546, 0.1021, -0.0016, -0.0012, 0))
# The simulator's: as wide in the middle, without distortion, and at a size that no Go2 sends.
LENS = Lens.from_view(960, 540, 73)
# The service hands over its newest frame, unstamped. This gives it time to take another.
_FRAME_GAP = 0.1


class VideoSource:
    name = "the front camera"

    def __init__(self, link: Go2Link) -> None:
        self._link = link
        self._video: Go2Video | None = None

    def capture(self) -> Frame:
        from biddable.camera import pictures

        asked = time.time_ns()
        if self._video is None:
            check_before_joining(self._link)
            from biddable.robots.go2 import video

            self._video = video.Go2Video(self._link)
        time.sleep(_FRAME_GAP)
        return pictures.from_file(self._video.jpeg(), asked)

    def rest(self) -> None:
        """The channel is silent between requests, and slow to open again."""


CAMERA = BuiltInCamera(VideoSource, (_MEASURED_LENS, LENS), mounted(*POSITION), rate=5)
