"""Text for a terminal."""

import re


def plain(text: str) -> str:
    """Without control characters, which would let a model's words drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)
