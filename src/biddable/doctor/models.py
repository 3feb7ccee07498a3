"""The models on this machine, and whoever serves the language model."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from biddable.brain.providers.base import Connection, Message, OutOfTokensError, Prompt
from biddable.brain.providers.registry import open_provider
from biddable.brain.settings import BrainSettings
from biddable.doctor.finding import Finding, fail, ok, warn
from biddable.errors import BiddableError
from biddable.graph.description import Choices
from biddable.model_store import DownloadError
from biddable.speech.settings import HearingSettings
from biddable.speech.voice_settings import VoiceSettings

GREETING = Prompt("Answer with one word.", (Message("user", "Hello"),), max_tokens=16)


def check_hearing_models(choices: Choices, *, fetch: bool) -> Iterator[Finding]:
    _allow_downloads(fetch)
    from biddable.speech.recogniser import Recogniser

    settings = choices.settings(HearingSettings)
    for setting in ("asr_model", "asr_careful_model"):
        if (model := getattr(settings, setting)).lower() != "none":
            load = partial(Recogniser, model, settings.asr_device)
            yield _load("speech model", model, load, f"correct {setting} or asr_device", fetch)


def check_embedder(*, fetch: bool) -> Iterator[Finding]:
    _allow_downloads(fetch)
    from biddable.brain.embedder import DEFAULT_MODEL, Embedder, model_folder

    def load() -> Embedder:
        return Embedder(model_folder(DEFAULT_MODEL))

    yield _load("meaning model", DEFAULT_MODEL, load, "set similar_meaning:=false", fetch)


def check_voices(choices: Choices, *, fetch: bool) -> Iterator[Finding]:
    _allow_downloads(fetch)
    from biddable.speech.synthesis.engine import open_engine

    for language, voices in choices.settings(VoiceSettings).voices().items():
        fix = f"correct voice_{language}"
        found = [_load("voice", str(v), partial(open_engine, v), fix, fetch) for v in voices]
        usable = next((each for each in found if each.level == "ok"), None)
        for finding in found[: found.index(usable) + 1] if usable else found:
            # A fallback keeps the language spoken.
            yield finding._replace(level="warn") if usable and finding != usable else finding


def check_provider(choices: Choices) -> Iterator[Finding]:
    settings = choices.settings(BrainSettings)
    if settings.provider == "none":
        yield ok("provider", "none, so only phrases are understood")
        return
    try:
        yield ok("provider", asyncio.run(_ask(settings)))
    except BiddableError as error:
        fix = "check the key, model and model_url: `biddable models` lists the choices"
        if settings.provider in ("auto", "ollama"):
            fix = "install Ollama from ollama.com, then run `biddable models pull`"
        unasked = settings.provider == "auto" and not (settings.model or settings.model_url)
        yield (warn if unasked else fail)("provider", error, fix)


async def _ask(settings: BrainSettings) -> str:
    provider = open_provider(
        Connection(
            settings.provider,
            settings.model,
            settings.model_url,
            settings.model_key_variable,
            settings.model_api,
            settings.extra_body,
        )
    )
    try:
        await provider.check()
        # Only a call shows that a key works. Ollama would first load gigabytes.
        if settings.provider not in ("auto", "ollama"):
            with suppress(OutOfTokensError):
                await provider.complete(GREETING, settings.model_timeout)
    finally:
        await provider.close()
    return provider.name


def _allow_downloads(allowed: bool) -> None:
    """The hub's client reads this as it is imported."""
    if not allowed:
        os.environ["HF_HUB_OFFLINE"] = "1"


def _load(subject: str, name: str, load: Callable[[], object], fix: str, fetch: bool) -> Finding:
    try:
        load()
    except DownloadError as error:
        if fetch:
            return fail(subject, error, f"connect to the internet, or {fix}")
        return warn(subject, f"{name} is not downloaded", "add --fetch while you are online")
    except (BiddableError, RuntimeError) as error:
        return fail(subject, error, f"{fix}, or delete a damaged copy in ~/.cache/biddable/models")
    return ok(subject, name)
