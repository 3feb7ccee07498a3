"""Lists the language models that can be used, and pulls one for Ollama."""

import argparse
import os
import sys

import ollama
from tqdm import tqdm

from biddable.brain.providers.base import Connection
from biddable.brain.providers.ollama import CHECK_TIMEOUT, ERRORS, client_options, server_address
from biddable.brain.providers.presets import CLAUDE_MODEL, OLLAMA_MODEL, PRESETS
from biddable.errors import BiddableError

SUGGESTED = {
    OLLAMA_MODEL: "about 5 GB; the default, for a computer with 16 GB",
    "qwen2.5:3b": "about 2 GB; for a computer with 8 GB",
    "qwen2.5:1.5b": "about 1 GB; for a computer with no GPU",
}
# Seconds without progress. Checking a large download is silent for a long while.
PULL_TIMEOUT = 600.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "pull"), default="list")
    parser.add_argument("name", nargs="?", default=OLLAMA_MODEL, help="the model to pull")


def run(args: argparse.Namespace) -> int:
    address = server_address(Connection("auto"))
    installed = _installed(address)
    missing_server = f"no Ollama server answers at {address}: see https://ollama.com/download"
    if args.action == "pull":
        if installed is None:
            raise BiddableError(missing_server)
        _pull(address, args.name)
        return 0
    print("On this machine (provider:=ollama model:=NAME)")
    if installed is None:
        print(f"  {missing_server}")
    for name in dict.fromkeys([*SUGGESTED, *(installed or ())]):
        state = "installed" if name in (installed or ()) else "not installed"
        print(f"  {name:<24} {state:<14} {SUGGESTED.get(name, '')}".rstrip())
    _list_other_providers()
    if installed is not None and OLLAMA_MODEL not in installed:
        if not sys.stdin.isatty():
            print("\nTo pull a model: biddable models pull [NAME]")
        elif name := _ask_which():
            _pull(address, name)
    return 0


def _installed(address: str) -> list[str] | None:
    try:
        with ollama.Client(timeout=CHECK_TIMEOUT, **client_options(address)) as client:
            return [model.model or "" for model in client.list().models]
    except ERRORS:
        return None


def _list_other_providers() -> None:
    print("\nOther providers (provider:=NAME model:=MODEL)")
    rows = [("claude", CLAUDE_MODEL, "ANTHROPIC_API_KEY", "")]
    rows += [(name, each.model, each.key_variable, each.url) for name, each in PRESETS.items()]
    for name, model, variable, url in rows:
        is_set = "is set" if os.environ.get(variable) else "is not set"
        print(f"  {name:<12} {model or '-':<18} {f'{variable} {is_set}' if variable else url}")


def _ask_which() -> str:
    try:
        answer = input(f"\nPull {OLLAMA_MODEL}? Answer y, n or another model's name: ").strip()
    except EOFError:
        return ""
    return {"y": OLLAMA_MODEL, "yes": OLLAMA_MODEL, "n": "", "no": ""}.get(answer.lower(), answer)


def _pull(address: str, name: str) -> None:
    try:
        with (
            ollama.Client(timeout=PULL_TIMEOUT, **client_options(address)) as client,
            tqdm(desc=name, unit="B", unit_scale=True) as bar,
        ):
            status = None
            for progress in client.pull(name, stream=True):
                status = progress.status
                if progress.total:
                    bar.total, bar.n = progress.total, progress.completed or 0
                    bar.refresh()
    except ERRORS as error:
        raise BiddableError(f"cannot pull {name}: {error}") from None
    if status != "success":
        raise BiddableError(f"cannot pull {name}: the download broke off")
    print(f"Pulled {name}." + ("" if name == OLLAMA_MODEL else f" Use it with model:={name}"))
