"""Frames from a V4L2 device, through FFmpeg."""

import time

import av
from av.container import InputContainer

from biddable.camera import pictures
from biddable.camera.source import CAPTURE_SECONDS, Frame
from biddable.errors import BiddableError

# A webcam's first frames are dark, until its exposure settles.
WARM_UP_SECONDS = 0.4
# The driver takes the nearest size that it has. `abs` puts its stamps on the wall clock.
_OPTIONS = {"video_size": "1280x720", "timestamps": "abs"}


class DeviceSource:
    def __init__(self, path: str, demuxer: str = "v4l2") -> None:
        self.name, self._demuxer = path, demuxer
        self._device: InputContainer | None = None

    def capture(self) -> Frame:
        deadline = time.monotonic() + CAPTURE_SECONDS
        try:
            earliest = time.time()
            if self._device is None:
                self._device = av.open(self.name, "r", self._demuxer, container_options=_OPTIONS)
                earliest = time.time() + WARM_UP_SECONDS
            for packet in self._device.demux(video=0):
                if time.monotonic() > deadline:
                    break
                # The driver queues frames while nobody reads. They are dropped undecoded.
                taken = float((packet.pts or 0) * (packet.time_base or 0))
                for frame in packet.decode() if taken >= earliest else ():
                    if isinstance(frame, av.VideoFrame):
                        picture = frame.to_image()
                        return pictures.from_picture(picture, round(taken * 1e9))
        except av.FFmpegError as error:
            hint = ": join the video group" if isinstance(error, PermissionError) else ""
            raise BiddableError(f"cannot read it as a camera: {error.strerror}{hint}") from None
        raise BiddableError("it gives no new frames")

    def rest(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            device.close()
