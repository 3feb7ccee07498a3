"""Asks a language model what was meant, and for small talk."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from pydantic import BaseModel, ConfigDict, TypeAdapter

from biddable.actions.catalogue import Catalogue
from biddable.actions.plan import Language
from biddable.brain.history import Exchange
from biddable.brain.menu import Choice, Menu, OffMenuError, Step
from biddable.brain.prompts import TOOL, Prompts
from biddable.brain.providers.base import (
    Completion,
    OnText,
    OutOfTokensError,
    Prompt,
    Provider,
    ProviderError,
)
from biddable.brain.talk import Talk

# Reading a large model from disk, and then the whole prompt, on a small computer.
WARM_TIMEOUT = 600.0
RECHECK_PERIOD = 15.0

# Takes whether all is well, and a message.
Report = Callable[[bool, str], None]


class _ToolStep(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    action: str
    amounts: list[float] = []


class _ToolInput(BaseModel):
    model_config = ConfigDict(extra="forbid")

    steps: list[_ToolStep]


_WORDS = TypeAdapter(list[str])


class ModelTier:
    def __init__(self, catalogue: Catalogue, provider: Provider, timeout: float) -> None:
        self.provider = provider
        self._answers = False
        self._warm = False
        self._checked = asyncio.Event()
        self._timeout = timeout
        self._menu = Menu(catalogue)
        self._prompts = Prompts(catalogue, self._menu, local=provider.local)

    async def start(self, report: Report) -> None:
        """Load a local model and fill its prompt cache. A hosted one is sent nothing."""
        name = self.provider.name
        try:
            await self.provider.check()
            self._answers = True
            self._checked.set()
            if self.provider.local:
                report(True, f"loading {name}")
                prompt = self._prompts.decide("Good morning", ())
                await self.provider.complete(prompt, WARM_TIMEOUT)
        except OutOfTokensError:
            pass
        except ProviderError as error:
            self._answers = False
            self._checked.set()
            report(False, f"{name}: {error}")
            return
        self._warm = True
        report(True, name)

    async def keep_starting(self, report: Report) -> None:
        """Picks up a server that starts or restarts later, or a model that is pulled later."""
        while self.provider.local:
            await asyncio.sleep(RECHECK_PERIOD)
            if not self._warm:
                await self.start(report)

    async def answers(self) -> bool:
        """Whether its server was there, with the model, when last checked."""
        await self._checked.wait()
        return self._answers

    async def decide(self, said: str, history: Sequence[Exchange]) -> Choice:
        """Raises ProviderError or OffMenuError."""
        prompt = self._prompts.decide(said, history)
        completion = await self.complete(prompt)
        try:
            steps = _worded_steps(completion) if self.provider.local else _tool_steps(completion)
        except ValueError:
            raise ProviderError("the answer does not fit the schema") from None
        return self._menu.choice(steps)

    async def talk(
        self,
        said: str,
        history: Sequence[Exchange],
        language: Language,
        manner: str,
        facts: Mapping[str, object],
        say: Callable[[str], None],
    ) -> Talk:
        prompt = self._prompts.talk(said, history, language, manner, facts)
        talk = Talk(say, in_json=prompt.schema is not None)
        try:
            await self.complete(prompt, talk.add)
            talk.finish()
        except OutOfTokensError:
            # The sentences that it did finish make an answer.
            if not talk.sentences:
                raise
        if not (talk.sentences or talk.claimed):
            raise ProviderError("the answer was empty")
        return talk

    async def complete(self, prompt: Prompt, on_text: OnText | None = None) -> Completion:
        try:
            return await self.provider.complete(prompt, self._timeout, on_text)
        except ProviderError:
            # A model that was unloaded may never load within one call's deadline.
            self._warm = False
            raise


def _worded_steps(completion: Completion) -> list[Step]:
    steps = map(str.split, _WORDS.validate_json(completion.text))
    return [(name, list(map(float, amounts))) for name, *amounts in steps]


def _tool_steps(completion: Completion) -> list[Step]:
    steps: list[Step] = []
    for name, arguments in completion.calls:
        if name != TOOL:
            raise OffMenuError(f"the model called {str(name)[:40]!r}, which is not a tool")
        steps += [(s.action, s.amounts) for s in _ToolInput.model_validate(arguments).steps]
    return steps
