"""`biddable doctor`: what would keep a graph from working, and how to mend it."""

import argparse
from collections import Counter

from biddable.cli.up import mode_and_settings
from biddable.doctor.checks import checks_for
from biddable.doctor.runner import run_checks
from biddable.graph.description import Choices
from biddable.nodes import claims
from biddable.terminal import plain

LABELS = {"ok": "ok", "warn": "warn", "fail": "FAIL"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="[sim|hardware] name:=value", help="as for `biddable up`"
    )
    parser.add_argument("--fetch", action="store_true", help="download the models that are missing")


def run(args: argparse.Namespace) -> int:
    mode, settings = mode_and_settings(args.words)
    if not args.words and any(role == "hardware graph" for role, _ in claims.roles()):
        mode = "hardware"
    choices = Choices(mode, settings)
    choices.check_every_setting()
    print(f"Checking the {mode} graph. The robot will not move.", flush=True)
    levels = Counter[str]()
    for level, subject, text, fix in run_checks(checks_for(choices, fetch=args.fetch)):
        levels[level] += 1
        print(f"{LABELS[level]:<5} {subject:<14} {plain(text)}", flush=True)
        if fix:
            print(f"{'':<20} fix: {plain(fix)}", flush=True)
    print(f"Failures: {levels['fail']}. Warnings: {levels['warn']}.")
    return 1 if levels["fail"] else 0
