"""What the whole graph costs: memory, idle CPU, and the time of each command from the shell.

Run from the checkout: PYTHONPATH=tests:$PYTHONPATH python benchmarks/graph.py [go2|duck]

Every node runs, with a virtual microphone and speaker and no language model. The simulator is
left out of the totals. Memory is measured after speech in all three languages.
"""

import statistics
import subprocess
import sys
import time

import psutil
from support.graph import running_graph
from support.sound import DEVICE, virtual_room

from biddable.speech.audio import RATE, to_pcm
from biddable.speech.synthesis.synthetic import synthetic_speech

IDLE_SECONDS = 20
ROUNDS = 10
BARE_NODE = "import rclpy; rclpy.init(); rclpy.create_node('bare').destroy_node(); rclpy.shutdown()"
EVERYTHING = {"asr": True, "tts": True, "web": True, "camera": "auto", "similar_meaning": True}
SPEECH = {"ja": "座って", "zh": "站起来", "en": "the weather is nice today"}


def families(graph):
    """Each node's process, with its children."""
    nodes = [process.name for process in graph.description.processes if process.is_node]
    parents = {name: psutil.Process(graph.pid(name)) for name in nodes}
    return {name: [parent, *parent.children(recursive=True)] for name, parent in parents.items()}


def print_costs(graph):
    def cpu_seconds(family):
        return sum(sum(process.cpu_times()[:2]) for process in family)

    groups = families(graph)
    before = {name: cpu_seconds(family) for name, family in groups.items()}
    time.sleep(IDLE_SECONDS)
    rows = {
        name: (
            sum(process.memory_full_info().pss for process in family) / 1e6,
            (cpu_seconds(family) - before[name]) / IDLE_SECONDS * 100,
        )
        for name, family in groups.items()
    }
    rows["total"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    print(f"{'':24}{'PSS MB':>8}{'idle % of a core':>18}")
    for name, (memory, share) in rows.items():
        print(f"{name:24}{memory:8.0f}{share:18.1f}")


def print_command_times(graph):
    commands = {
        "a bare rclpy node": [sys.executable, "-c", BARE_NODE],
        "do what time is it": graph.command("do", "what time is it"),
        "status": graph.command("status"),
        "stop": graph.command("stop"),
    }
    times = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            began = time.monotonic()
            subprocess.run(command, env=graph.environment, check=True, stdout=subprocess.DEVNULL)
            times[name].append(time.monotonic() - began)
            graph.client.finish(graph.client.stop())
    bare = statistics.median(times["a bare rclpy node"])
    for name, taken in times.items():
        median = statistics.median(taken)
        print(f"{name:24}{median * 1000:6.0f} ms{median / bare:7.1f}x")


def main():
    robot = sys.argv[1] if sys.argv[1:] else "go2"
    sound = {"microphone": DEVICE, "speaker": DEVICE, "require_wake_word": True}
    with virtual_room(), running_graph(robot=robot, sim_speed=4, **EVERYTHING, **sound) as graph:
        for language, text in SPEECH.items():
            pcm = to_pcm(synthetic_speech(text, language)).tolist()
            graph.client.finish(graph.client.hear(pcm, RATE))
        # Lets the last reply be spoken.
        time.sleep(15)
        print_costs(graph)
        print_command_times(graph)


if __name__ == "__main__":
    main()
