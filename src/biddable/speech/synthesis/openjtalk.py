"""Open JTalk's Japanese voices."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import Engine, local_file
from biddable.speech.synthesis.sound import Sound

_INCLUDED_VOICE = "mei"


class OpenJTalk(Engine):
    def __init__(self, name: str, language: str, speed: float) -> None:
        super().__init__(name, language, speed)
        if name != _INCLUDED_VOICE and not name.endswith(".htsvoice"):
            raise BiddableError(
                f"an Open JTalk voice is {_INCLUDED_VOICE} or an .htsvoice file, not {name!r}"
            )
        self._file = None if name == _INCLUDED_VOICE else local_file(name)

    def render(self, text: str) -> Sound:
        import pyopenjtalk

        labels = pyopenjtalk.extract_fullcontext(text)
        self._engine.set_speed(self.speed)
        samples = self._engine.synthesize(labels) if labels else np.zeros(0)
        return Sound.levelled(samples, self._engine.get_sampling_frequency())

    @cached_property
    def _engine(self) -> Any:
        from pyopenjtalk import DEFAULT_HTS_VOICE
        from pyopenjtalk.htsengine import HTSEngine

        return HTSEngine(os.fsencode(self._file or DEFAULT_HTS_VOICE))
