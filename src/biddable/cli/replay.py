"""`biddable replay`: which verdicts in an audit log would be different today?"""

import argparse
import sys
from pathlib import Path

from biddable.actions.plan import Verdict
from biddable.audit.replay import replay
from biddable.cli.display import plain, plan
from biddable.graph.description import file_settings, refuse_unknown
from biddable.safety.limits import Limits
from biddable.settings import parse_assignments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help="an audit file, or their folder")
    parser.add_argument("limits", nargs="*", metavar="name:=value", help="limits to try")
    parser.add_argument("--params-file", default="", metavar="FILE", help="more limits to try")
    parser.add_argument("--namespace", default="", help="whose sections of that file to read")


def run(args: argparse.Namespace) -> int:
    given = {"params_file": args.params_file, **parse_assignments(args.limits)}
    refuse_unknown(given, ["params_file", *Limits.model_fields])
    settings = file_settings({"namespace": args.namespace, **given}) | given
    outcome = replay(args.log, {k: v for k, v in settings.items() if k in Limits.model_fields})
    for place in outcome.damaged:
        print(f"{place}: skipped a damaged line", file=sys.stderr)
    for record, verdict in outcome.changes:
        change = f"{_brief(record.verdict)} -> {_brief(verdict)}"
        print(plain(f"{record.time:%F %T} {record.id} {plan(record.calls)}: {change}"))
    print(f"{outcome.replayed} verdicts replayed, {len(outcome.changes)} changed")
    return 0


def _brief(verdict: Verdict) -> str:
    return f"{verdict.decision} [{verdict.rule}] {plan(verdict.steps)}".rstrip()
