"""A dry run of hearing and understanding, with no graph and no motion."""

import argparse
import asyncio
import io
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from biddable.actions.plan import Language
from biddable.brain.interpreter import Interpreter
from biddable.brain.responses import STOP, Answer, Heard, Plan
from biddable.brain.settings import BrainSettings
from biddable.robots.registry import ROBOTS, load_robot
from biddable.settings import parse_assignments, validate

# What was said, its language if it was spoken, and when work on it began.
Line = tuple[str, Language | None, float]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--robot", default="go2", help=" or ".join(ROBOTS))
    parser.add_argument(
        "--llm", metavar="PROVIDER", help="none, ollama, claude, ... (default: auto)"
    )
    parser.add_argument(
        "--audio",
        nargs="+",
        action="extend",
        type=Path,
        metavar="FILE",
        help="hear these recordings instead of reading lines of standard input",
    )
    parser.add_argument("settings", nargs="*", metavar="name:=value", help="the brain's settings")


def run(args: argparse.Namespace) -> int:
    values: dict[str, object] = dict(parse_assignments(args.settings))
    if args.llm:
        values["provider"] = args.llm
    interpreter = Interpreter(load_robot(args.robot).catalogue, validate(BrainSettings, values))
    lines = _recordings(args.audio, interpreter) if args.audio else _typed_lines()
    dry_run = _DryRun(interpreter)
    try:
        for line in lines:
            print(json.dumps(dry_run.understand(*line), ensure_ascii=False), flush=True)
    finally:
        dry_run.close()
    return 0


def _typed_lines() -> Iterator[Line]:
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        yield line.rstrip("\n"), None, time.perf_counter()


def _recordings(paths: list[Path], interpreter: Interpreter) -> Iterator[Line]:
    from biddable.nodes.ears import open_hearing
    from biddable.speech.audio import read_audio

    hearing = None
    for path in paths:
        audio = read_audio(path)
        hearing = hearing or open_hearing(interpreter.catalogue, interpreter.phrasebook)
        began = time.perf_counter()
        heard = hearing.hear_recording(audio)
        yield heard.text, heard.language or "en", began


class _DryRun:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._loop = asyncio.new_event_loop()
        self._loaded = False

    def understand(self, text: str, spoken: Language | None, began: float) -> dict[str, object]:
        interpreter = self._interpreter
        meaning = interpreter.phrasebook.match(text, spoken is not None, spoken)
        heard = Heard("", text, meaning.language)
        response = interpreter.at_once(heard, meaning)
        if response is None:
            began += self._load()
            thinking = interpreter.at_length(heard, meaning, lambda _: None)
            response = self._loop.run_until_complete(thinking)
        milliseconds = 1000 * (time.perf_counter() - began)
        interpreter.note(heard, meaning, response)
        calls = response.calls if isinstance(response, Plan) else ()
        record: dict[str, object] = {
            "text": text,
            "route": response.route,
            "steps": [call.as_json() for call in calls],
            "reply": self._reply(heard, response),
            "ms": round(milliseconds, 2),
        }
        if meaning.answer is not None:
            record["answer"] = "yes" if meaning.answer else "no"
        elif isinstance(response, Answer) and response.reason:
            record["reason"] = response.reason
        return record

    def close(self) -> None:
        self._loop.run_until_complete(self._interpreter.slow.close())
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def _load(self) -> float:
        """Load the slow tiers when first needed. Returns the seconds that this took."""
        began = time.perf_counter()
        if not self._loaded:
            self._loaded = True
            self._loop.run_until_complete(self._interpreter.slow.start(_warn))
        return time.perf_counter() - began

    def _reply(self, heard: Heard, response: Plan | Answer) -> str:
        words = self._interpreter.words[heard.language]
        if isinstance(response, Answer):
            return words.sentences(response.streamed, response.text)
        if response.calls == STOP:
            return words.line("stop_understood")
        actions = self._interpreter.catalogue.actions
        if any(actions[call.action].argument_problem(call.args) for call in response.calls):
            return words.refusal("arguments")
        return words.line("understood", plan=words.plan(response.calls))


def _warn(part: str, well: bool, message: str) -> None:
    if not well:
        print(f"warning: {part}: {message}", file=sys.stderr)
