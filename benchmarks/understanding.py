"""Scores understanding without a language model, and times the phrase tier.

    python benchmarks/understanding.py DATA [DATA ...] [--similar] [--spoken] [--faults] [--scale]

DATA is a folder or a file. A .tsv file has the columns robot, kind, text and expect. In `expect`,
`-` is no motion, `|` separates acceptable answers, `+` joins steps, and `walk:0.5` or `turn:>`
gives an amount or its sign. A .txt file is a list of sentences, and every motion is printed.
The baseline looks each text up in a table of the actions' names.
"""

import argparse
import csv
import math
import random
import statistics
import string
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import yaml

from biddable.actions.catalogue import Call, Catalogue
from biddable.actions.plan import LANGUAGES
from biddable.brain.phrases import Phrasebook
from biddable.brain.phrases.files import shipped
from biddable.robots.registry import ROBOTS, load_robot

Understand = Callable[[str], Sequence[Call]]


def read_cases(path: Path) -> list[dict[str, str]]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def judge(calls: Sequence[Call], expect: str) -> str:
    """One of "right", "missed stop", "wrong motion", "false stop" and "passed on"."""
    answers = [[] if answer == "-" else answer.split("+") for answer in expect.strip().split("|")]
    if any(len(steps) == len(calls) and all(map(_fits, calls, steps)) for steps in answers):
        return "right"
    if answers == [["stop"]]:
        return "missed stop"
    if not calls:
        return "passed on"
    return "false stop" if calls[0].action == "stop" else "wrong motion"


def _fits(call: Call, step: str) -> bool:
    action, _, amount = step.partition(":")
    if call.action != action or not amount:
        return call.action == action
    value = next(iter(call.args.values()), 0.0)
    if amount in "<>":
        return value > 0 if amount == ">" else value < 0
    return math.isclose(value, float(amount), rel_tol=0.02, abs_tol=0.005)


def tiers(catalogue: Catalogue, similar: bool, spoken: bool) -> Understand:
    book = Phrasebook(catalogue)
    if not similar:
        return lambda text: book.match(text, spoken).calls
    from biddable.brain.similar import SimilarMeaning

    embedder = SimilarMeaning(catalogue)

    def understand(text: str) -> Sequence[Call]:
        meaning = book.match(text, spoken)
        unknown = meaning.route == "none" and not meaning.no_motion
        return (embedder.match(text) if unknown else meaning).calls

    return understand


def exact_names(catalogue: Catalogue) -> Understand:
    table = {name.replace("_", " "): action for name, action in catalogue.actions.items()}

    def understand(text: str) -> Sequence[Call]:
        action = table.get(text.casefold().strip(" .!?"))
        return [Call(action.name, action.complete({}))] if action else []

    return understand


def score(path: Path, label: str, by_robot: dict[str, Understand], faults: bool) -> None:
    counts: Counter[str] = Counter()
    times, commands, commands_right = [], 0, 0
    for case in read_cases(path):
        began = time.process_time()
        calls = by_robot[case["robot"]](case["text"])
        times.append(time.process_time() - began)
        verdict = judge(calls, case["expect"])
        counts[verdict] += 1
        if "-" not in case["expect"].split("|"):
            commands += 1
            commands_right += verdict == "right"
        if faults and verdict != "right":
            print(f"  {verdict}:", *case.values(), "+".join(map(str, calls)), sep="\t")
    print(
        f"{path.name:16} {label:9} {len(times):5} {counts['right'] / len(times):7.1%}"
        f" {commands_right / max(commands, 1):9.1%} {counts['wrong motion']:13}"
        f" {counts['missed stop']:12} {counts['false stop']:11}"
        f" {statistics.median(times) * 1000:7.2f}"
    )


def list_motions(path: Path, by_robot: dict[str, Understand]) -> None:
    for text in path.read_text(encoding="utf-8-sig").splitlines():
        for robot, understand in by_robot.items():
            if calls := understand(text):
                print(f"  {path.name}: {robot}: {text}: {' + '.join(map(str, calls))}")


def time_at_scale(catalogue: Catalogue, texts: list[str]) -> None:
    """Time the shipped phrases beside ten times as many, which start with the same words."""
    chance = random.Random(0)
    parts = {
        "en": (["sit ", "turn ", "go ", "do a ", "please ", "walk ", ""], string.ascii_lowercase),
        "ja": (["座", "前に", "右", "お", ""], "あいうえおかきくけこさしすせそたちつてと"),
        "zh": (["坐", "向前", "向左", "请", ""], "天地玄黄宇宙洪荒日月盈辰宿列张寒暑"),
    }
    shipped_count = sum(len(shipped(language).templates) for language in LANGUAGES)
    with tempfile.TemporaryDirectory() as folder:
        for language in LANGUAGES:
            starts, letters = parts[language]
            phrases = [
                "{}({}|{}) [{}]".format(
                    chance.choice(starts),
                    *("".join(chance.choices(letters, k=5)) for _ in range(3)),
                )
                for _ in range(9 * len(shipped(language).templates))
            ]
            document = {"language": language, "actions": {"sit": phrases}}
            Path(folder, f"{language}.yaml").write_text(yaml.safe_dump(document), encoding="utf-8")
        books = {1: Phrasebook(catalogue), 10: Phrasebook(catalogue, Path(folder).iterdir())}
    print(f"\n{'templates':>9} {'first time, ms':>15} {'median, ms':>11} {'95%, ms':>8}")
    times: dict[int, list[float]] = {factor: [] for factor in books}
    for text in texts * 4:
        for factor, book in books.items():
            began = time.process_time()
            book.match(text)
            times[factor].append((time.process_time() - began) * 1000)
    for factor, taken in times.items():
        first, later = taken[: len(texts)], taken[len(texts) :]
        print(
            f"{factor * shipped_count:9} {statistics.median(first):15.2f}"
            f" {statistics.median(later):11.2f} {statistics.quantiles(later, n=20)[-1]:8.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--similar", action="store_true", help="add the similar-meaning tier")
    parser.add_argument("--spoken", action="store_true", help="treat the texts as heard")
    parser.add_argument("--faults", action="store_true", help="print each case that is not right")
    parser.add_argument("--scale", action="store_true", help="time ten times the phrases")
    args = parser.parse_args()
    files = [f for path in args.data for f in (sorted(path.iterdir()) if path.is_dir() else [path])]
    tables = [file for file in files if file.suffix == ".tsv"]
    catalogues = {robot: load_robot(robot).catalogue for robot in ROBOTS}
    ours = {robot: tiers(cat, args.similar, args.spoken) for robot, cat in catalogues.items()}
    baseline = {robot: exact_names(catalogue) for robot, catalogue in catalogues.items()}

    print(f"{'':26} cases   right  commands wrong motions missed stops false stops  CPU ms")
    for table in tables:
        score(table, "baseline", baseline, faults=False)
        score(table, "biddable", ours, args.faults)
    for file in files:
        if file.suffix == ".txt":
            list_motions(file, ours)
    if args.scale:
        texts = [case["text"] for table in tables for case in read_cases(table)]
        time_at_scale(catalogues[ROBOTS[0]], texts)


if __name__ == "__main__":
    main()
