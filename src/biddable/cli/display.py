"""The graph's events, as lines for a terminal."""

import re
from collections.abc import Iterable

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.nodes import convert
from biddable.terminal import plain as plain


def plan(steps: Iterable[Call]) -> str:
    return ", ".join(map(str, steps))


def line_for(event: msg.Utterance | msg.Verdict | msg.Result | msg.Reply) -> str:
    """Empty when there is nothing to show."""
    if isinstance(event, msg.Utterance):
        label, text = "heard", event.text
    elif isinstance(event, msg.Verdict):
        label = "verdict"
        subject = plan(convert.calls_from(event.steps)) or event.reason
        text = f"{event.decision} [{event.rule}]: {subject}"
    elif isinstance(event, msg.Result):
        done = plan(convert.calls_from(event.steps[: event.completed]))
        detail = done if event.outcome == "done" else event.reason
        label, text = "result", "" if event.outcome == "refused" else f"{event.outcome}: {detail}"
    else:
        label, text = "robot", event.text
    return f"{label:>8}  {plain(text)}" if text else ""


def show(event: msg.Utterance | msg.Verdict | msg.Result | msg.Reply) -> None:
    if line := line_for(event):
        print(line, flush=True)


def show_problems(process: str, line: str) -> None:
    """A graph's warnings, for a console that shares its terminal."""
    if re.match(r"\[(WARN|ERROR|FATAL)\]|waiting for|Downloading|Converting", line):
        text = re.sub(r"^(\[[^]]*\] ?)+:? ?", "", line)
        print(f"[{process}] {plain(text)}", flush=True)
