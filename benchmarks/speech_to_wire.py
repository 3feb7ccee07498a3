"""End of speech to the request arriving at the Go2 simulator, with sound fed in real time.

    PYTHONPATH=tests:$PYTHONPATH python benchmarks/speech_to_wire.py FOLDER [--count 40]

FOLDER comes from synthetic_commands.py. The baseline takes turns with asr_node: the same detector
with a 300 ms hang-over, then stock faster-whisper, whose text is typed into the same graph. Speech
ends at its last sample within 40 dB of its peak. A stop can arrive before its word has ended.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import psutil
from speech_data import Stock, commands
from support.graph import running_graph
from support.listening import joined, silence
from support.waiting import wait_for

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.nodes import topics
from biddable.speech.audio import RATE, read_audio, to_pcm
from biddable.speech.voice_activity import FRAME, VoiceActivity

# These need no confirmation, and move a standing robot.
ACTIONS = ("sit", "stand_down", "hello", "stretch", "wiggle_hips", "heart", "scrape")
BLOCK = FRAME // 2
LEAD = 0.3
HANG_OVER = 0.3


def in_real_time(sound, size, began):
    """Each block, at the moment that a microphone would have finished recording it."""
    for start in range(0, len(sound) - size + 1, size):
        time.sleep(max(0, began + (start + size) / RATE - time.monotonic()))
        yield sound[start : start + size]


class Speaker:
    def __init__(self, graph):
        self._graph, self._stock = graph, Stock()
        self._audio = topics.publisher(graph.client.node, topics.AUDIO)
        wait_for(self._audio.get_subscription_count, "asr_node")

    def ours(self, sound, _language, began):
        for block in in_real_time(sound, BLOCK, began):
            samples = to_pcm(block).tolist()
            self._audio.publish(msg.Audio(sample_rate=RATE, channels=1, samples=samples))
        self._audio.publish(msg.Audio(sample_rate=RATE, channels=1, last=True))

    def baseline(self, sound, language, began):
        detector, frames, silent = VoiceActivity(), [], -np.inf
        for frame in in_real_time(sound, FRAME, began):
            frames.append(frame)
            silent = 0 if detector(frame) >= 0.45 else silent + FRAME / RATE
            if silent >= HANG_OVER:
                break
        self._graph.client.say(self._stock.transcribe(np.concatenate(frames), language))


def trial(graph, speak, clip, row):
    """Milliseconds to the wire, or None if the robot was not told the right thing."""
    client, stop = graph.client, row["action"] == "stop"
    client.finish(client.stop())
    graph.restore()
    if stop:
        direction = -1 if graph.simulator.truth()["x"] > 0 else 1
        walk = client.finish(client.request([Call("walk", {"distance": direction})]), or_ask=True)
        client.answer(walk.id, yes=True)
        wait_for(lambda: client.state.moving, "the walk")
    graph.events.clear()
    speech = joined(LEAD, clip)
    sound = np.concatenate([speech, silence(0.8)])
    sound += np.random.default_rng(0).normal(0, 2e-4, len(sound)).astype(np.float32)
    began = time.monotonic()
    speak(sound, row["language"], began)
    kind = "stop" if stop else "motion"
    client.wait(lambda: graph.simulator.wire(began, kind), 1.5)
    wire = graph.simulator.wire(began, kind)
    if stop:
        right = any(isinstance(e, msg.Utterance) and e.handled for e in graph.events)
    else:
        verdicts = [e for e in graph.events if isinstance(e, msg.Verdict) and e.steps]
        right = verdicts and verdicts[0].steps[-1].action == row["action"]
    return 1000 * (wire[0]["time"] - began - len(speech) / RATE) if wire and right else None


def idle_share(graph, speaker, seconds=8):
    process = psutil.Process(graph.pid("asr_node"))
    hiss = np.random.default_rng(0).normal(0, 0.002, seconds * RATE).astype(np.float32)
    process.cpu_percent()
    speaker.ours(hiss, "en", time.monotonic())
    return process.cpu_percent(), process.memory_full_info().pss / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=40, help="commands; a quarter as many stops")
    args = parser.parse_args()
    rows = commands(args.folder, "held_out")
    random.Random(0).shuffle(rows)
    sets = {
        "command": [row for row in rows if row["action"] in ACTIONS][: args.count],
        "stop": [row for row in rows if row["action"] == "stop"][: args.count // 4],
    }
    with running_graph(asr=True, require_wake_word=False, sim_speed=20) as graph:
        speaker = Speaker(graph)
        for name, chosen in sets.items():
            times = {speaker.ours: [], speaker.baseline: []}
            for row in chosen:
                for speak, found in times.items():
                    found.append(trial(graph, speak, read_audio(args.folder / row["file"]), row))
            for speak, found in times.items():
                right = [each for each in found if each is not None]
                median, p95 = np.percentile(right, [50, 95])
                print(
                    f"{name:8} {speak.__name__:9} median {median:5.0f} ms  p95 {p95:5.0f} ms"
                    f"  right {len(right)}/{len(found)}",
                    flush=True,
                )
            both = [pair for pair in zip(*times.values(), strict=True) if None not in pair]
            ours, baseline = np.median(both, axis=0)
            print(f"{name:8} the {len(both)} that both got: {ours:.0f} against {baseline:.0f} ms")
        print("quiet room: {:.1f}% of a core, {:.0f} MiB".format(*idle_share(graph, speaker)))


if __name__ == "__main__":
    main()
