"""Renders synthetic Go2 commands in many voices, for the hearing benchmarks.

    python benchmarks/synthetic_commands.py FOLDER [--kokoro-voices FOLDER] [--language zh]

The commands and their model-labelled actions are in synthetic_commands.tsv. A negated command has
no action, and `sign` is that of a walk's, strafe's or turn's argument. FOLDER gets 16 kHz WAV files
and `clips.tsv`, which adds each clip's file, voice and split. Clips that exist are kept. English
needs espeak-ng.
"""

import argparse
import csv
import hashlib
import re
import subprocess
from functools import cache
from pathlib import Path

from biddable.speech.audio import RATE
from biddable.speech.synthesis.engine import Engine, open_engine
from biddable.speech.synthesis.kokoro import Kokoro
from biddable.speech.synthesis.mandarin import kokoro_phonemes
from biddable.speech.synthesis.sound import Sound
from biddable.speech.synthesis.voice import parse_voices

# A bare name is a Kokoro voice. Tune nothing on the held-out ones.
VOICES = {
    ("en", "tuning"): "piper:en_US-ljspeech-medium af_heart am_michael bm_george",
    ("en", "held_out"): "piper:en_US-john-medium af_sarah am_fenrir bf_emma",
    ("ja", "tuning"): "openjtalk:mei jf_alpha jf_nezumi",
    ("ja", "held_out"): "jf_gongitsune jf_tebukuro jm_kumo",
    ("zh", "tuning"): "zf_xiaoxiao zm_yunxi zf_xiaobei zm_yunxia",
    ("zh", "held_out"): "zf_xiaoyi zm_yunjian zf_xiaoni zm_yunyang",
}
VOICES_PER_COMMAND = 2

# From eSpeak's and Open JTalk's phonemes to the spelling that Kokoro was trained on.
ENGLISH = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "oʊ": "O", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ɚ": "əɹ"}
ENGLISH |= {"ɜː": "ɜɹ", "ː": "", "ɾ": "T", "ɐ": "ə"}
JAPANESE = {"u": "ɯ", "U": "ɯ", "I": "i", "sh": "ɕ", "ch": "ʨ", "ts": "ʦ", "j": "ʥ", "z": "ʣ"}
JAPANESE |= {"y": "j", "r": "ɾ", "f": "ɸ", "w": "β", "g": "ɡ", "N": "ɴ", "cl": "ʔ", "pau": ", "}
JAPANESE |= {"ky": "kʲ", "gy": "ɡʲ", "ny": "ɲ", "hy": "ç", "ry": "ɾʲ"}
JAPANESE |= {"my": "mʲ", "by": "bʲ", "py": "pʲ"}
JAPANESE_IN_CONTEXT = {
    r"([kɡɾmbp])i": r"\1ʲi",
    "ni": "ɲi",
    "hi": "çi",
    "([sʦɕʨʥʲ])ɯ": r"\1ɨ",
    "ɴ(?=[tdnɾʣ])": "n",
    "ɴ(?=[mbp])": "m",
    "ɴ(?=[kɡ])": "ŋ",
    r"([aiɯeo])\1": r"\1ː",
    "ɨɯ": "ɨː",
}


class FullKokoro(Kokoro):
    model = "model.onnx"


def phonemes(text: str, language: str) -> str:
    if language == "zh":
        return kokoro_phonemes(text)
    if language == "ja":
        import pyopenjtalk

        spelled = "".join(JAPANESE.get(sound, sound) for sound in pyopenjtalk.g2p(text).split())
        for pattern, replacement in JAPANESE_IN_CONTEXT.items():
            spelled = re.sub(pattern, replacement, spelled)
        return f"{spelled}."
    command = ["espeak-ng", "-q", "--ipa", "-ven-us", "--stdin"]
    spelled = ", ".join(subprocess.check_output(command, input=text, encoding="utf-8").splitlines())
    for ipa, spelling in ENGLISH.items():
        spelled = spelled.replace(ipa, spelling)
    return f"{spelled.strip()}."


@cache
def _engine(voice: str, language: str) -> Engine:
    return open_engine(parse_voices(voice, language)[0])


def say(text: str, language: str, voice: str, kokoro_voices: Path | None = None) -> Sound:
    """Any text in one of `VOICES`."""
    if ":" in voice:
        return _engine(voice, language).render(text).at(RATE)
    name = str(kokoro_voices / f"{voice}.bin") if kokoro_voices else voice
    return FullKokoro(name, language, 1.0).pronounce(phonemes(text, language)).at(RATE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kokoro-voices", type=Path, help="a folder of NAME.bin; default: the hub")
    parser.add_argument("--language", choices=["en", "ja", "zh"], help="render only this one")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        commands = list(csv.DictReader(file, delimiter="\t"))

    clips = []
    for (language, split), names in VOICES.items():
        voices = names.split()
        for number, command in enumerate(row for row in commands if row["language"] == language):
            for take in range(VOICES_PER_COMMAND):
                voice = voices[(number + take) % len(voices)]
                digest = hashlib.sha256(f"{voice} {command['text']}".encode()).hexdigest()
                path = args.folder / f"{language}-{digest[:10]}.wav"
                if not path.exists() and args.language in (None, language):
                    sound = say(command["text"], language, voice, args.kokoro_voices)
                    path.write_bytes(sound.to_wav())
                if path.exists():
                    clips.append({"file": path.name, "split": split, "voice": voice, **command})

    with (args.folder / "clips.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, clips[0].keys(), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(clips)
    print(f"{len(clips)} clips in {args.folder}")


if __name__ == "__main__":
    main()
