"""Turns what a camera sent into a checked JPEG frame."""

import io

import numpy as np
from PIL import Image, UnidentifiedImageError

from biddable.camera.source import Frame
from biddable.errors import BiddableError

MAX_BYTES = 16 * 2**20
MAX_SIDE = 4096
JPEG_QUALITY = 85

# For each sensor_msgs/Image encoding: the bytes in a pixel, and Pillow's name for their order.
_PACKED = {
    "rgb8": (3, "RGB"),
    "bgr8": (3, "BGR"),
    "rgba8": (4, "RGBX"),
    "bgra8": (4, "BGRX"),
    "mono8": (1, "L"),
}
# Where Y, U and V lie for each of the two pixels that share four bytes.
_UYVY, _YUYV = [1, 0, 2, 3, 0, 2], [0, 1, 3, 2, 1, 3]
_PAIRED = {"yuv422": _UYVY, "uyvy": _UYVY, "yuv422_yuy2": _YUYV, "yuyv": _YUYV}


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise BiddableError(f"the picture is over the limit of {MAX_BYTES // 2**20} MiB")


def from_file(data: bytes, taken: int) -> Frame:
    """A whole JPEG passes through untouched."""
    check_length(len(data))
    try:
        picture = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
        width, height = picture.size
        _check_size(width, height)
        # Decoding a JPEG at an eighth of its size is enough to show that it is all there.
        picture.draft("L", (1, 1))
        picture.load()
    except UnidentifiedImageError:
        raise BiddableError("what arrived is not a PNG or JPEG picture") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BiddableError(f"the picture cannot be read: {error}") from None
    if picture.format == "PNG":
        return from_picture(picture, taken)
    return Frame(data, width, height, taken)


def from_pixels(
    data: bytes, encoding: str, width: int, height: int, step: int, taken: int
) -> Frame:
    """The fields of a sensor_msgs/Image."""
    _check_size(width, height)
    if encoding not in _PACKED and encoding not in _PAIRED:
        known = ", ".join([*_PACKED, *_PAIRED])
        raise BiddableError(f"the encoding {encoding!r} is not one of {known}")
    depth, order = _PACKED.get(encoding, (2, ""))
    if step < width * depth or len(data) < step * height or (depth == 2 and width % 2):
        raise BiddableError(f"the data does not make a {width}x{height} {encoding} picture")
    if order:
        mode = "L" if depth == 1 else "RGB"
        return from_picture(Image.frombytes(mode, (width, height), data, "raw", order, step), taken)
    rows = np.frombuffer(data, np.uint8, step * height).reshape(height, step)
    pixels = rows[:, : width * 2].reshape(-1, 4)[:, _PAIRED[encoding]]
    return from_picture(Image.frombytes("YCbCr", (width, height), pixels.tobytes()), taken)


def from_picture(picture: Image.Image, taken: int) -> Frame:
    _check_size(*picture.size)
    file = io.BytesIO()
    picture.convert("RGB").save(file, "JPEG", quality=JPEG_QUALITY)
    return Frame(file.getvalue(), *picture.size, taken)


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise BiddableError(
            f"the picture is {width}x{height}: a side may be 1 to {MAX_SIDE} pixels"
        )
