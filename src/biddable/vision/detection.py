"""What a detector gives, and how a goal names what it is after."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

BALL = "ball"
# The label of a thing whose kind the detector cannot tell.
OBJECT = "object"
# Each colour's hues, in degrees.
HUES = {
    "red": (340, 15),
    "orange": (15, 43),
    "yellow": (43, 75),
    "green": (75, 175),
    "blue": (175, 260),
    "purple": (260, 340),
}


@dataclass(frozen=True)
class Detection:
    label: str
    # Left, top, right and bottom, in pixels. The last two are just past the thing.
    box: tuple[int, int, int, int]
    colour: str = ""

    @property
    def name(self) -> str:
        return f"{self.colour} {self.label}".strip()

    def answers_to(self, target: str) -> bool:
        """A "red box" is any red thing of unknown kind, but a "ball" must be seen to be one."""
        colour, kind = split_name(target)
        if colour and colour != self.colour:
            return False
        if self.label == OBJECT and kind != BALL:
            return bool(colour) or kind == OBJECT
        return kind in (self.label, OBJECT)


Detector = Callable[["Image"], Sequence[Detection]]


def split_name(target: str) -> tuple[str, str]:
    """The colour and the kind in a name such as "the red box"."""
    words = [word for word in target.lower().split() if word not in ("a", "an", "the")]
    colour = next((word for word in words if word in HUES), "")
    kind = " ".join(word for word in words if word != colour)
    return colour, OBJECT if kind in ("", "thing", "one") else kind
