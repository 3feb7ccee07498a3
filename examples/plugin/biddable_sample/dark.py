"""A detector. It adds the darkest part of the picture to what the built-in one finds."""

from PIL.Image import Image

from biddable.vision import colours
from biddable.vision.detection import Detection

DARK = 110


def detect(image: Image) -> list[Detection]:
    box = image.convert("L").point(lambda level: 255 * (level < DARK)).getbbox()
    return [*colours.detect(image), *([Detection("dark patch", box)] if box else [])]
