"""What an open page costs a stop, and what web_node costs the machine.

    PYTHONPATH=tests:$PYTHONPATH python benchmarks/cockpit.py [stop|cost] [--robot duck]

stop: each stop lands in the middle of a walk, and the simulator stamps its arrival. The conditions
take turns, so that each meets the same load. Chromium runs on this machine, with no GPU.
cost: processor and memory with no page, with a page, and with clients that do not keep up.
"""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from contextlib import AsyncExitStack

import aiohttp
import numpy as np
import psutil
from support.browser import chromium, open_cockpit, page_address
from support.graph import running_graph

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.nodes import topics

BASELINE = "another input, no page"
# The page's own record of when the key went down, on the wall clock.
NOTE_KEYS = "addEventListener('keydown', e => window.at = performance.timeOrigin + e.timeStamp)"


def time_stop(graph, chance, page=None):
    """With a page, the stop is its Space key."""
    client = graph.client
    walk = [Call("walk", {"distance": 1 if client.state.x < 0 else -1})]
    client.wait(lambda: client.dry_run(walk).decision == "ask", 10)
    exchange = client.request(walk)
    client.wait(lambda: client.asks(exchange), 10)
    client.answer(exchange.id, yes=True)
    time.sleep(chance.uniform(0.15, 0.25))
    began = time.monotonic()
    page.keyboard.press("Space") if page else client.stop()
    time.sleep(0.1)
    client.finish(exchange)
    arrived = graph.simulator.wire(began, "stop")[0]["time"]
    if page:
        began = page.evaluate("at") / 1000 - (time.time() - time.monotonic())
    return arrived - began


def stops(graph, browser, rounds):
    chance, times = random.Random(0), defaultdict(list)
    context = browser.new_context(viewport={"width": 960, "height": 600})
    for _ in range(rounds):
        times[BASELINE] += [time_stop(graph, chance) for _ in range(10)]
        for drawn, name in ((False, "page with camera"), (True, "page with software 3D")):
            with open_cockpit(context, page_address(graph), drawn) as page:
                page.wait_for_selector("#scene.drawn" if drawn else "#camera.showing")
                page.evaluate(NOTE_KEYS)
                for _ in range(10):
                    times[f"another input, {name}"].append(time_stop(graph, chance))
                for _ in range(5):
                    times[f"Space key, {name}"].append(time_stop(graph, chance, page))
    print(f"{'stop to wire':40}{'n':>5}{'median ms':>11}{'p90 ms':>9}{'worst ms':>10}")
    for name, each in times.items():
        median, p90, worst = np.percentile(each, [50, 90, 100]) * 1000
        print(f"{name:40}{len(each):5}{median:11.2f}{p90:9.2f}{worst:10.2f}")


def measure(node, name, during):
    before, began = sum(node.cpu_times()[:2]), time.monotonic()
    during()
    share = (sum(node.cpu_times()[:2]) - before) / (time.monotonic() - began)
    print(f"{name:52}{share:8.1%}{node.memory_info().rss / 1e6:9.1f}")


async def lag_behind(graph, replies, seconds):
    """Eight pages that claim to keep up and read nothing, under 200 kB of replies a second."""
    address = page_address(graph)
    async with aiohttp.ClientSession() as session, AsyncExitStack() as stack:
        connect = (session.ws_connect(f"{address}/socket", origin=address) for _ in range(8))
        pages = [await stack.enter_async_context(each) for each in connect]
        for page in pages:
            stack.callback(page._conn.transport.abort)
        for _ in range(seconds * 10):
            for _ in range(10):
                origin = msg.Origin(id=str(time.monotonic()))
                replies.publish(msg.Reply(origin=origin, text="x" * 2000))
            for page in pages:
                await page.send_json({"do": "beat"})
            await asyncio.sleep(0.1)
            yield


def cost(graph):
    node = psutil.Process(graph.pid("web_node"))
    print(f"{'web_node':52}{'of a core':>9}{'RSS MB':>8}")
    measure(node, "no page", lambda: time.sleep(10))
    with chromium() as browser, open_cockpit(browser.new_context(), page_address(graph)):
        measure(node, "one page with camera", lambda: time.sleep(10))
    time.sleep(6)
    measure(node, "closed again", lambda: time.sleep(10))

    async def watch_memory():
        tenths = 0
        async for _ in lag_behind(graph, topics.publisher(graph.client.node, topics.REPLY), 60):
            if (tenths := tenths + 1) % 100 == 0:
                name = f"8 pages that read nothing, after {tenths // 10} s"
                print(f"{name:60}{node.memory_info().rss / 1e6:9.1f}")

    asyncio.run(watch_memory())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="stop", choices=("stop", "cost"))
    parser.add_argument("--robot", default="go2")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    with running_graph(robot=args.robot, web=True, web_port=0, camera="auto") as graph:
        if args.part == "cost":
            cost(graph)
        else:
            with chromium() as browser:
                stops(graph, browser, args.rounds)


if __name__ == "__main__":
    main()
