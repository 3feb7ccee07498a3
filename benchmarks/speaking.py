"""Times the robot's voice in a live graph, as a microphone in a virtual room hears it.

    python benchmarks/speaking.py [--kokoro-voices FOLDER] [--runs 5]

The baseline is a script's way to speak: start the same engine, synthesise the whole reply, and only
then play it. It needs the packages named in tests/support/sound.py.
"""

import argparse
import statistics
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.graph import running_graph
from support.sound import DEVICE, virtual_room
from support.waiting import wait_for

from biddable import msg
from biddable.nodes import convert, topics
from biddable.speech.synthesis.process import EngineProcess
from biddable.speech.voice_settings import VoiceSettings

REPLIES = {
    "en": "I can see a red ball. It is about one metre ahead of me. There is a wall behind it.",
    "ja": "赤いボールが見えます。1メートルくらい先にあります。その後ろは壁です。",
    "zh": "我看到一个红色的球。它在我前面大约一米。它后面是一堵墙。",
}
STOCK = {"en": "Sitting down.", "ja": "座ります。", "zh": "我坐下了。"}


class Microphone:
    """Notes when sound arrives."""

    def __init__(self, heard):
        self.loud_at, self._heard, self.open = [], heard, True
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        seen = 0
        while self.open:
            new = self._heard(seen)
            seen += len(new)
            if np.abs(new).max(initial=0) > 0.005:
                self.loud_at.append(time.monotonic())
            time.sleep(0.003)

    def wait_for_quiet(self):
        wait_for(lambda: time.monotonic() - self.loud_at[-1] > 0.6)


class Stage:
    def __init__(self, graph, microphone):
        self.graph, self.microphone, self.told = graph, microphone, []
        node = graph.client.node
        topics.subscribe(node, topics.SPEAKING, self._note)
        self._replies = topics.publisher(node, topics.REPLY)
        wait_for(lambda: self._replies.get_subscription_count() >= 2)
        time.sleep(1)

    def _note(self, state):
        self.told.append((time.monotonic(), state))

    def begin(self, text, language, fixed=False):
        """Seconds until its first sound."""
        origin = convert.origin_message(self.graph.client.input.begin())
        origin.language = language
        self.told.clear()
        self.microphone.loud_at.clear()
        started = time.monotonic()
        self._replies.publish(msg.Reply(origin=origin, text=text, fixed=fixed))
        return wait_for(lambda: self.microphone.loud_at, timeout=90)[0] - started

    def interrupt(self):
        """Seconds from an utterance to the last sound."""
        time.sleep(0.3)
        source = self.graph.client.input
        started = time.monotonic()
        source.publish(source.begin(), "", spoken=False, handled=True)
        self.microphone.wait_for_quiet()
        return self.microphone.loud_at[-1] - started

    def megabytes(self):
        node = psutil.Process(self.graph.pid("tts_node"))
        return sum(p.memory_full_info().pss for p in [node, *node.children(recursive=True)]) / 1e6


def baseline(voice, text):
    started = time.monotonic()
    with closing(EngineProcess(voice, 1.0)) as engine:
        engine.render(text, threading.Event())
        return time.monotonic() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kokoro-voices", type=Path, help="a folder of NAME.bin; default: the hub")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    chosen = {}
    if args.kokoro_voices:
        chosen["voice_zh"] = f"kokoro:{args.kokoro_voices.absolute()}/zf_xiaoxiao.bin"
    voices = VoiceSettings(**chosen).voices()

    rows, silences, leads, tails = [], [], [], []
    with (
        virtual_room() as room,
        running_graph(tts=True, speaker=DEVICE, **chosen) as graph,
        room.recording() as heard,
    ):
        stage = Stage(graph, microphone := Microphone(heard))
        idle = stage.megabytes()
        for language, text in REPLIES.items():
            cold = stage.begin(text, language)
            stage.interrupt()
            whole, warm, stock = [], [], []
            for _ in range(args.runs):
                stage.begin(STOCK[language], language, fixed=True)
                wait_for(lambda: not stage.told[-1][1].active)
                microphone.wait_for_quiet()
                stock.append(stage.begin(STOCK[language], language, fixed=True))
                wait_for(lambda: not stage.told[-1][1].active)
                microphone.wait_for_quiet()
                leads.append(microphone.loud_at[0] - stage.told[0][0])
                tails.append(stage.told[-1][0] - microphone.loud_at[-1])
                whole.append(baseline(voices[language][0], text))
                warm.append(stage.begin(text, language))
                silences.append(stage.interrupt())
            times = [statistics.median(each) for each in (whole, [cold], warm, stock)]
            cells = " | ".join(f"{seconds * 1000:.0f}" for seconds in times)
            rows.append(f"| {language} | {cells} | {stage.megabytes():.0f} |")
        microphone.open = False

    print("Reply to first sound, median ms. The baseline leaves out the sound device.")
    print("| Language | Baseline | Engine not loaded | Loaded | Stock phrase | MB (PSS) |")
    print("|---|---|---|---|---|---|", *rows, sep="\n")
    print(f"With no engine loaded: {idle:.0f} MB")
    spans = {
        "Interruption to silence": silences,
        "`active` to the first sound": leads,
        "The last sound to `active` clearing": tails,
    }
    for name, values in spans.items():
        least, median, most = np.percentile(values, [0, 50, 100]) * 1000
        print(f"{name}: median {median:.0f} ms, from {least:.0f} to {most:.0f}")


if __name__ == "__main__":
    main()
