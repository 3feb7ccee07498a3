"""Times a local model's choice of action, beside a plain JSON prompt on the same model.

    python benchmarks/local_model.py DATA [--model NAME] [--url URL] [--every N] [--faults]

DATA is a folder with commands.tsv, or such a file: see understanding.py. Every Go2 case goes
straight to the model, although the phrase tier would answer most. The baseline gets the same list
of actions and the same examples, and answers {"reply": ..., "actions": [...]} in Ollama's JSON
mode. Ollama caches one prompt, so each form is warmed and then run through all the cases.
"""

import argparse
import asyncio
import json
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from understanding import judge, read_cases

from biddable.actions.catalogue import Call
from biddable.brain.menu import Choice, Menu, OffMenuError
from biddable.brain.model_tier import ModelTier
from biddable.brain.persona import Persona
from biddable.brain.prompts import Prompts
from biddable.brain.providers.base import Connection, Message, Prompt, Provider, ProviderError
from biddable.brain.providers.registry import open_provider
from biddable.brain.responses import STOP
from biddable.brain.wording import Wording
from biddable.brain.words import language_of
from biddable.robots.registry import load_robot

CATALOGUE = load_robot("go2").catalogue
MENU = Menu(CATALOGUE)
TIMEOUT = 600.0
PLAIN_FORM = 'Answer in JSON: {"reply": "a short reply in their language", "actions": ["sit"]}'
SMALL_TALK = {"en": "I see. Thanks for telling me.", "ja": "そうですね。", "zh": "原来如此。"}

Decide = Callable[[str], Awaitable[Choice]]


def choice_in(actions: Sequence[str]) -> Choice:
    steps = map(str.split, actions)
    return MENU.choice([(name, list(map(float, amounts))) for name, *amounts in steps])


def plain_example(said: str, steps: list[str]) -> str:
    language = language_of(said)
    words, choice = Wording(CATALOGUE, language, Persona()), choice_in(steps)
    if choice.calls:
        reply = words.line("accepted", plan=words.plan(choice.calls))
    else:
        reply = words.line("cannot") if choice.kind == "cannot" else SMALL_TALK[language]
    return json.dumps({"reply": reply, "actions": steps}, ensure_ascii=False)


def plain_json(provider: Provider) -> Decide:
    ours = Prompts(CATALOGUE, MENU, local=True).decide("", ())
    system = f"{ours.system.rpartition(chr(10))[0]}\n{PLAIN_FORM}"
    examples: list[Message] = []
    for said, steps in zip(ours.messages[:-1:2], ours.messages[1::2], strict=True):
        examples += [said, Message("assistant", plain_example(said.text, json.loads(steps.text)))]

    async def decide(text: str) -> Choice:
        messages = (*examples, Message("user", text))
        prompt = Prompt(system, messages, {"type": "object"}, max_tokens=100)
        return choice_in(json.loads((await provider.complete(prompt, TIMEOUT)).text)["actions"])

    return decide


async def measure(label: str, decide: Decide, cases: list[dict[str, str]], faults: bool) -> float:
    async def calls_for(text: str) -> Sequence[Call]:
        try:
            choice = await decide(text)
        except (ProviderError, OffMenuError, ValueError, KeyError, TypeError):
            return ()
        return STOP if choice.kind == "stop" else choice.calls

    await decide("Good morning")
    counts: Counter[str] = Counter()
    times = []
    for case in cases:
        began = time.perf_counter()
        calls = await calls_for(case["text"])
        times.append(time.perf_counter() - began)
        verdict = judge(calls, case["expect"])
        counts[verdict] += 1
        if faults and verdict != "right":
            print(f"  {verdict}:", *case.values(), "+".join(map(str, calls)), sep="\t")
    median = statistics.median(times)
    print(
        f"{label:14} {median:9.2f} {statistics.mean(times):7.2f} {max(times):8.2f}"
        f" {counts['right']:3}/{len(cases):<3} {counts['wrong motion']:12}",
        flush=True,
    )
    return median


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="")
    parser.add_argument("--url", default="")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth case")
    parser.add_argument("--first", type=int, default=0, help="starting from this one")
    parser.add_argument("--threads", type=int, default=0, help="1 is steadiest on a busy machine")
    parser.add_argument("--faults", action="store_true", help="print each wrong answer")
    args = parser.parse_args()
    rows = read_cases(args.data / "commands.tsv" if args.data.is_dir() else args.data)
    cases = [row for row in rows if row["robot"] == "go2"][args.first :: args.every]
    options = {"num_thread": args.threads}
    provider = open_provider(Connection("ollama", args.model, args.url, extra_body=options))
    tier = ModelTier(CATALOGUE, provider, TIMEOUT)
    print(f"{provider.name}: seconds from the text to a checked action")
    print(f"{'form':14} {'median':>9} {'mean':>7} {'worst':>8} {'right':^7} {'wrong motion':>12}")
    ours = await measure("action first", lambda text: tier.decide(text, ()), cases, args.faults)
    baseline = await measure("plain JSON", plain_json(provider), cases, args.faults)
    print(f"The median is {baseline / ours:.1f} times as fast.")
    await provider.close()


if __name__ == "__main__":
    asyncio.run(main())
