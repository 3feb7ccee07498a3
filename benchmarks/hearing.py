"""Accuracy and cost of hearing, with the wake word off and no graph.

    PYTHONPATH=tests:$PYTHONPATH python benchmarks/hearing.py PART DATA [--commands FOLDER]

DATA holds words/, sentences/ and kitchen-noise.flac. FOLDER comes from synthetic_commands.py.
"""

import argparse
import random
import signal
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
from speech_data import SPLITS, Kitchen, Stock, commands, words
from support.listening import Witness

from biddable.nodes.ears import open_hearing
from biddable.robots.registry import load_robot
from biddable.speech.audio import RATE, read_audio
from biddable.speech.recogniser import default_threads, release_memory
from biddable.speech.settings import HearingSettings


class Tally:
    def __init__(self):
        self._hits, self._tries = Counter(), Counter()

    def add(self, row, hit):
        self._hits[row] += bool(hit)
        self._tries[row] += 1

    def show(self):
        for row, tries in sorted(self._tries.items()):
            print(f"{row:56} {self._hits[row]:4}/{tries:<4} {self._hits[row] / tries:6.1%}")


def results(hearing, sound, args, moving):
    """All that came of a sound, heard as a recording or, with --live, as a stream."""
    if not args.live:
        return [hearing.hear_recording(sound, moving=moving)]
    with Witness(hearing) as witness:
        witness.situation.moving = moving
        witness.play(sound, then=0.1)
        return witness.stops + witness.commands


def moves(heard):
    return heard.kind == "phrase" and bool(heard.gist.what[0])


def share(items, args):
    """In a shuffled order, so that an interrupted run is still a fair sample."""
    chosen = list(enumerate(items))[args.start :: args.every]
    return random.Random(0).sample(chosen, len(chosen))


def real_words(hearing, args, tally):
    """Single words by real speakers, while the robot moves."""
    kitchen = Kitchen(args.data)
    for seed, (word, path) in share(words(args.data), args):
        # Every stop is heard both ways, and the other words take turns.
        for noisy in (False, True) if word == "stop" else (bool(seed % 2),):
            sound = kitchen.around(read_audio(path), seed, noisy)
            heard = results(hearing, sound, args, moving=True)
            kinds = {each.kind for each in heard}
            if word == "stop":
                tally.add(f"stop stops, {'10 dB' if noisy else 'clean'}", "stop" in kinds)
                continue
            tally.add("other words stop", "stop" in kinds)
            tally.add("yes confirms" if word == "yes" else "other words confirm", "yes" in kinds)
            if word in ("yes", "no", "other") and "ward_" not in path.name:
                tally.add("yes, no and unrelated words move", any(map(moves, heard)))


def chatter(hearing, args, tally):
    """Coffee orders and kitchen noise."""
    noise = np.array_split(Kitchen(args.data).noise, 6)
    orders = [read_audio(path) for _, path in share(sorted(args.data.glob("sentences/*")), args)]
    for name, sounds in (("coffee orders", orders), ("loud noise", [8 * n for n in noise])):
        for sound in sounds:
            heard = results(hearing, np.pad(sound.clip(-1, 1), (0, RATE)), args, moving=False)
            tally.add(f"{name} move", any(map(moves, heard)))
            tally.add(f"{name} stop", any(each.kind == "stop" for each in heard))


def synthetic(hearing, args, tally):
    """Synthetic commands and negations in three languages, while the robot is still."""
    kitchen = Kitchen(args.data)
    for seed, row in share(commands(args.commands, args.split), args):
        wanted = hearing.lexicon.gist(row["text"], row["language"])
        for noisy in (False, True):
            sound = kitchen.around(read_audio(args.commands / row["file"]), seed, noisy)
            heard = results(hearing, sound, args, moving=False)
            if not row["action"]:
                tally.add("negated commands move", any(map(moves, heard)))
                continue
            for language in (row["language"], "all"):
                label = f"right, {'10 dB' if noisy else 'clean'}, {language}"
                tally.add(label, any(each.gist == wanted for each in heard))
            tally.add("wrong motion", any(moves(each) and each.gist != wanted for each in heard))
            if row["action"] != "stop":
                tally.add("taken for a stop", any(each.kind == "stop" for each in heard))


def recognition(hearing, args, tally):
    """Recognition alone on real speakers, beside stock faster-whisper on as many threads."""
    clock = time.process_time if args.cpu_time else time.perf_counter
    stock, times = Stock(default_threads()), {"ours": [], "stock": []}
    for _, (word, path) in share(words(args.data), args):
        clip = read_audio(path)
        for name, run in (
            ("ours", lambda clip=clip: hearing.hear_recording(clip).text),
            ("stock", lambda clip=clip: stock.transcribe(clip, "en")),
        ):
            began = clock()
            text = run()
            times[name].append(clock() - began)
            if word in ("stop", "yes", "no"):
                kind = hearing.lexicon.gist(text, "en").kind
                tally.add(f"{name}: stop, yes and no right", kind == word)
    for name, seconds in times.items():
        median, p95 = 1000 * np.percentile(seconds, [50, 95])
        print(f"{name:6} median {median:5.0f} ms  p95 {p95:5.0f} ms  ({len(seconds)} clips)")
    print(f"ratio of medians {np.median(times['stock']) / np.median(times['ours']):.1f}x")


def memory(hearing, args, tally):
    """An hour of kitchen noise with speech every few seconds, faster than real time."""
    kitchen, chance = Kitchen(args.data), random.Random(0)
    clips = [*args.data.glob("sentences/*"), *(path for _, path in words(args.data))]
    with Witness(hearing) as witness:
        for minute in range(1, 61):
            sound = kitchen.noise.copy()
            for start in range(0, len(sound) - 15 * RATE + 1, 15 * RATE):
                clip = read_audio(chance.choice(sorted(clips)))[: 14 * RATE]
                sound[start : start + len(clip)] += clip
            witness.play(sound, then=0, block=RATE // 2)
            release_memory()  # As asr_node does every few seconds.
            if minute % 10 == 0:
                size = psutil.Process().memory_info().rss / 2**20
                passed = len(witness.commands) + len(witness.stops)
                print(f"{minute} min: {size:.0f} MiB resident, {passed} utterances", flush=True)


PARTS = {part.__name__: part for part in (real_words, chatter, synthetic, recognition, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("data", type=Path)
    parser.add_argument("--commands", type=Path, help="the folder of synthetic commands")
    parser.add_argument("--split", choices=SPLITS, default="held_out", help="synthetic voices")
    parser.add_argument("--live", action="store_true", help="through the listener, with spotting")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    parser.add_argument("--every", type=int, default=1, help="take only each Nth clip")
    parser.add_argument("--start", type=int, default=0, help="the first clip to take")
    args = parser.parse_args()
    settings = HearingSettings(require_wake_word=False)
    hearing = open_hearing(load_robot("go2").catalogue, settings=settings)
    hearing.warm_up()
    tally = Tally()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        PARTS[args.part](hearing, args, tally)
    except KeyboardInterrupt:
        print("Interrupted. So far:")
    tally.show()


if __name__ == "__main__":
    main()
