"""eSpeak NG's formant voices. It is GPL, and runs as a program."""

import re
import shutil
import subprocess

from biddable.errors import BiddableError
from biddable.speech.synthesis.engine import Engine
from biddable.speech.synthesis.sound import Sound

_PROGRAM = "espeak-ng"
_WORDS_A_MINUTE = 155


class Espeak(Engine):
    def __init__(self, name: str, language: str, speed: float) -> None:
        super().__init__(name, language, speed)
        if not shutil.which(_PROGRAM):
            raise BiddableError(f"{_PROGRAM} is not installed (sudo apt install {_PROGRAM})")

    def render(self, text: str) -> Sound:
        pace = round(_WORDS_A_MINUTE * self.speed)
        program = subprocess.run(
            [_PROGRAM, "--stdin", "--stdout", "-b1", f"-s{pace}", f"-v{self.name}"],
            # [[ ]] would be taken as phonemes.
            input=re.sub(r"[][]", " ", self._readable(text)).encode(),
            capture_output=True,
            check=False,
        )
        if program.returncode or not program.stdout:
            cause = program.stderr.decode(errors="replace").strip()
            raise BiddableError(f"{_PROGRAM} failed with the voice {self.name}: {cause}")
        sound = Sound.from_wav(program.stdout)
        return Sound.levelled(sound.pcm, sound.rate)

    def _readable(self, text: str) -> str:
        """It reads no kanji, and knows only one reading of a Chinese character."""
        if self.language == "zh":
            from biddable.speech.synthesis.mandarin import pinyin_words

            return " ".join(syllable for word in pinyin_words(text) for syllable in word)
        if self.language == "ja":
            import pyopenjtalk

            return str(pyopenjtalk.g2p(text, kana=True))
        return text
