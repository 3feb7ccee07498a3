"""Which camera to use. The first of topic, device and URL that is set wins over the robot's own."""

import math
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from biddable.camera.mount import Mount, mounted
from biddable.settings import Settings


class CameraSettings(Settings):
    camera: Literal["auto", "none"] = Field("auto", description="none leaves camera_node out.")
    camera_topic: str = Field(
        "", description="An Image or CompressedImage topic to use as the camera."
    )
    camera_device: str = Field(
        "", description="A V4L2 device to use as the camera, such as /dev/video0."
    )
    camera_url: str = Field(
        "", description="An HTTP address that gives one new PNG or JPEG for each request."
    )
    camera_rate: float = Field(
        0.0,
        ge=0,
        le=30,
        description="Frames a second while someone listens. 0: to suit the source.",
    )
    camera_view: float = Field(
        0.0, ge=0, le=170, description="Horizontal field of view in degrees. 0: the source's own."
    )
    camera_mount: str = Field(
        "",
        description="Where the camera sits in base_link: x,y,z or x,y,z,roll,pitch,yaw, "
        "in metres and radians. Empty: the source's own.",
    )
    camera_check_period: float = Field(
        30.0,
        ge=0,
        le=3600,
        description="Seconds between test frames while nobody is looking. 0: none.",
    )

    @property
    def mount(self) -> Mount | None:
        return mounted(*map(float, self.camera_mount.split(","))) if self.camera_mount else None

    @field_validator("camera_url")
    @classmethod
    def _plain_http(cls, url: str) -> str:
        parts = urlsplit(url := url.strip())
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
            raise ValueError("expected an address such as http://HOST:8080/frame")
        if "@" in parts.netloc:
            raise ValueError("any node can read a parameter, so it may not hold a password")
        return url

    @field_validator("camera_device")
    @classmethod
    def _device_path(cls, device: str) -> str:
        return f"/dev/video{device}" if device.isdecimal() else device

    @field_validator("camera_mount", mode="before")
    @classmethod
    def _three_or_six_numbers(cls, value: object) -> str:
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        numbers = [float(word) for word in text.strip("[] ").replace(",", " ").split()]
        if len(numbers) not in (0, 3, 6) or not all(map(math.isfinite, numbers)):
            raise ValueError("expected x,y,z or x,y,z,roll,pitch,yaw")
        return ",".join(map(str, numbers))
