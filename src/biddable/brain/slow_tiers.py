"""Loads, holds and closes the tiers that come after phrases."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from biddable.actions.catalogue import Catalogue
from biddable.actions.plan import Language
from biddable.brain.meaning import Meaning
from biddable.brain.model_tier import ModelTier
from biddable.brain.providers.base import Connection
from biddable.brain.providers.registry import open_provider
from biddable.brain.settings import BrainSettings
from biddable.brain.shadow import Shadow

if TYPE_CHECKING:
    from biddable.brain.similar import SimilarMeaning

# Seconds that an utterance waits for the embedder to load. Its first download takes minutes.
EMBEDDER_WAIT = 5.0

# Takes a part's name, whether it is well, and a message.
Report = Callable[[str, bool, str], None]


class SlowTiers:
    """With no `data_dir` it is a dry run, which logs nothing and pins no model in memory."""

    def __init__(
        self, catalogue: Catalogue, settings: BrainSettings, data_dir: Path | None
    ) -> None:
        self._catalogue = catalogue
        self._settings = settings
        self._similar: SimilarMeaning | None = None
        self._embedder_tried = asyncio.Event()
        self._model = self._tier(
            Connection(
                settings.provider,
                settings.model,
                settings.model_url,
                settings.model_key_variable,
                settings.model_api,
                settings.extra_body,
                resident=data_dir is not None,
                images={"always": True, "never": False}.get(settings.model_images),
            )
        )
        self.shadow: Shadow | None = None
        second = Connection(
            settings.shadow_provider, settings.shadow_model, settings.shadow_model_url
        )
        if data_dir and (tier := self._tier(second)):
            self.shadow = Shadow(tier, data_dir / "shadow.jsonl")

    async def start(self, report: Report) -> None:
        """Returns once everything has loaded, or has failed to."""
        loading = [self._load_embedder(report)]
        if self._model:
            loading.append(self._model.start(partial(self._report_model, report)))
        await asyncio.gather(*loading)

    async def run(self, report: Report) -> None:
        await self.start(report)
        if self._model:
            await self._model.keep_starting(partial(self._report_model, report))

    async def close(self) -> None:
        for tier in (self._model, self.shadow and self.shadow.tier):
            if tier:
                await tier.provider.close()

    async def similar(self, text: str, language: Language) -> Meaning | None:
        if self._settings.similar_meaning and not self._embedder_tried.is_set():
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._embedder_tried.wait(), EMBEDDER_WAIT)
        if self._similar is None:
            return None
        return await asyncio.to_thread(self._similar.match, text, language)

    async def model(self) -> ModelTier | None:
        """A provider that the owner named is always tried, so that its failure is reported."""
        if self._model and self._settings.provider == "auto" and not await self._model.answers():
            return None
        return self._model

    def _tier(self, connection: Connection) -> ModelTier | None:
        if connection.provider == "none":
            return None
        return ModelTier(self._catalogue, open_provider(connection), self._settings.model_timeout)

    def _report_model(self, report: Report, well: bool, message: str) -> None:
        # Having no Ollama is no fault, unless the owner asked for a model.
        if not well and self._settings.provider == "auto" and not self._settings.model:
            well, message = True, f"none ({message})"
        report("model", well, message)

    async def _load_embedder(self, report: Report) -> None:
        if not self._settings.similar_meaning:
            return
        try:
            self._similar = await asyncio.to_thread(self._build_embedder)
            report("similar meaning", True, "loaded")
        except Exception as error:  # Whatever is wrong with it, the other tiers still work.
            report("similar meaning", False, str(error))
        finally:
            self._embedder_tried.set()

    def _build_embedder(self) -> "SimilarMeaning":
        from biddable.brain.similar import SimilarMeaning

        return SimilarMeaning(self._catalogue)
