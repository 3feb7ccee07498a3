"""The tiers of understanding, cheapest first. The node and the dry run both use this."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from biddable.actions.catalogue import Catalogue
from biddable.actions.plan import LANGUAGES, Language
from biddable.actions.state import RobotState
from biddable.brain import memory_orders
from biddable.brain.goals.errands import Camera, Errands
from biddable.brain.history import Exchange, History, opposite
from biddable.brain.meaning import Intent, Meaning
from biddable.brain.memory import Memory, Note
from biddable.brain.menu import Choice, OffMenuError
from biddable.brain.model_tier import ModelTier
from biddable.brain.persona import load_persona
from biddable.brain.phrases import Phrasebook
from biddable.brain.providers.base import ProviderError
from biddable.brain.responses import STOP, Answer, Heard, Plan
from biddable.brain.settings import BrainSettings
from biddable.brain.slow_tiers import SlowTiers
from biddable.brain.wording import Wording, reply_file
from biddable.brain.words import is_stop
from biddable.errors import BiddableError

LONGEST_UTTERANCE = 1000
# The share of an utterance's terms that a memory needs, for a model to be shown it.
RELEVANT_SHARE = 0.2

# Gives the fresh state, if there is one, and whether the emergency stop holds.
Body = Callable[[], tuple[RobotState | None, bool]]


class Interpreter:
    """With no `data_dir` it has no memories."""

    def __init__(
        self,
        catalogue: Catalogue,
        settings: BrainSettings,
        data_dir: Path | None = None,
        body: Body = lambda: (None, False),
        camera: Camera | None = None,
    ) -> None:
        self.catalogue = catalogue
        self._persona = load_persona(settings.persona)
        self.words = {each: Wording(catalogue, each, self._persona) for each in LANGUAGES}
        self.phrasebook = Phrasebook(catalogue, settings.phrase_files, settings.robot_names)
        self.slow = SlowTiers(catalogue, settings, data_dir)
        self.memory = Memory(data_dir / "memory.sqlite3" if data_dir else None)
        self.history = History()
        self._body = body
        self.errands = Errands(
            catalogue,
            settings,
            self.words,
            self.slow.model,
            lambda: body()[0] or RobotState(),
            camera,
        )

    def rehearse(self) -> None:
        """The phrasebook builds its automata as it goes. This keeps that off the first commands."""
        for language in LANGUAGES:
            for command in reply_file(language)["offers"].values():
                self.phrasebook.match(command)

    def at_once(self, heard: Heard, meaning: Meaning) -> Plan | Answer | None:
        """What the phrasebook's `meaning` comes to, or None if that takes `at_length`."""
        if meaning.route == "stop":
            return Plan("stop", STOP, proposed=False)
        if meaning.calls:
            return Plan("phrase", meaning.calls, proposed=False)
        words = self.words[heard.language]
        if not heard.text.strip():
            return Answer("none", words.line("not_heard"), "unknown", "no words were heard")
        if len(heard.text) > LONGEST_UTTERANCE:
            reason = f"an utterance has at most {LONGEST_UTTERANCE} characters"
            return Answer("none", words.line("too_long"), "refused", reason)
        if meaning.answer is not None:
            return Answer("phrase", words.line("no_question"), reason="no question is open")
        if meaning.unable:
            reason = self.catalogue.allow_list_problem(meaning.unable)
            return Answer("phrase", words.unable(meaning.unable), "refused", reason)
        match meaning.intent:
            case "time":
                return Answer("phrase", words.time(datetime.now()), fixed=False)
            case "status":
                return Answer("phrase", self._status(words))
            case "abilities":
                return Answer("phrase", self._abilities(words))
            case "again":
                return self._again(words)
            case "other_way":
                return self._other_way(words)
            case "remember":
                return memory_orders.remember(meaning.topic, "phrase", words)
        return None

    async def at_length(
        self, heard: Heard, meaning: Meaning, say: Callable[[str], None]
    ) -> Plan | Answer:
        """A model's small talk goes to `say`, a sentence at a time."""
        words = self.words[heard.language]
        if meaning.intent in ("recall", "forget"):
            order = memory_orders.recall if meaning.intent == "recall" else memory_orders.forget
            try:
                return await asyncio.to_thread(order, self.memory, meaning.topic, words)
            except BiddableError as error:
                return Answer("phrase", words.line("memory_failed"), "failed", str(error))
        if answer := await self.errands.overhear(heard):
            return answer
        shadow, history = self.slow.shadow, self.history.recent
        if shadow:
            shadow.cancel()
        response = await self._guess(heard, meaning, say)
        if shadow and not meaning.no_motion:
            shadow.follow(heard, history, response)
        return response

    async def errand(self, heard: Heard, kind: str, source: str) -> Plan | Answer:
        """See msg/Errand.msg. No person is known to have asked, so a write is only proposed."""
        words = self.words[heard.language]
        if kind == "goal":
            if not source and is_stop(heard.text):
                return Plan("stop", STOP, proposed=True)
            return await self.errands.goal_from(heard, source)
        if kind == "see":
            return await self.errands.see(heard)
        if kind == "remember":
            return memory_orders.remember(heard.text, "model", words)
        if kind not in ("recall", "forget"):
            return Answer("none", "", "refused", f"there is no errand {kind[:40]!r}")
        intent: Intent = "recall" if kind == "recall" else "forget"
        meaning = Meaning("model", heard.language, intent=intent, topic=heard.text)
        response = await self.at_length(heard, meaning, lambda _: None)
        return replace(response, proposed=True) if isinstance(response, Plan) else response

    def note(self, heard: Heard, meaning: Meaning, response: Plan | Answer) -> None:
        """Add an exchange to the history. Noise, stops and stray answers leave "again" alone."""
        if not heard.text.strip() or meaning.answer is not None or response.route == "stop":
            return
        if isinstance(response, Plan):
            calls = () if response.change or response.calls == STOP else response.calls
            self.history.add(Exchange(heard.id, heard.text, calls, response.proposed))
        else:
            reply = self.words[heard.language].sentences(response.streamed, response.text)
            answered = response.outcome == "answered"
            self.history.add(Exchange(heard.id, heard.text, reply=reply, answered=answered))

    async def _guess(
        self, heard: Heard, meaning: Meaning, say: Callable[[str], None]
    ) -> Plan | Answer:
        words = self.words[heard.language]
        if not meaning.no_motion:
            similar = await self.slow.similar(heard.text, heard.language)
            if similar and similar.calls:
                return Plan("similar", similar.calls, proposed=True)
        model = await self.slow.model()
        if model is None:
            return await self._without_model(heard, meaning, words)
        try:
            choice = Choice("chat")
            if not meaning.no_motion:
                choice = await model.decide(heard.text, self.history.recent)
            if choice.kind == "chat":
                return await self._chat(model, heard, say)
        except OffMenuError as error:
            return Answer("model", words.line("model_invented"), "refused", str(error))
        except ProviderError as error:
            reason = f"{model.provider.name}: {error}"
            return Answer("model", words.line("model_failed"), "failed", reason)
        if choice.kind == "cannot":
            reason = f"a {self.catalogue.robot} has no action for that"
            return Answer("model", words.line("cannot"), "refused", reason)
        if choice.kind == "remember":
            # The person's own words are stored, never the model's.
            return memory_orders.remember(heard.text, "model", words)
        return Plan("model", STOP if choice.kind == "stop" else choice.calls, proposed=True)

    async def _without_model(self, heard: Heard, meaning: Meaning, words: Wording) -> Answer:
        if notes := await self._notes_on(heard.text, share=1.0):
            return memory_orders.recital(notes, "none", words)
        if meaning.no_motion:
            return Answer("none", words.line("not_moving"), reason="no action was asked for")
        if refusal := self.errands.objection_to(heard):
            return refusal
        text = words.sentences(words.line("not_understood"), self._abilities(words))
        return Answer("none", text, "unknown", "not understood, and there is no language model")

    async def _chat(self, model: ModelTier, heard: Heard, say: Callable[[str], None]) -> Answer:
        notes = await self._notes_on(heard.text, RELEVANT_SHARE)
        facts = {
            "time": f"{datetime.now():%A %Y-%m-%d %H:%M}",
            "your_state": self._status(self.words["en"]),
            "things_they_once_said": [n.text for n in notes[: memory_orders.MOST_RECALLED]],
        }
        history, manner = self.history.recent, self._persona.manner
        talk = await model.talk(heard.text, history, heard.language, manner, facts, say)
        words = self.words[heard.language]
        text = words.line("no_claim") if talk.claimed else ""
        return Answer("model", text, streamed=words.sentences(*talk.sentences))

    async def _notes_on(self, text: str, share: float) -> list[Note]:
        try:
            return await asyncio.to_thread(self.memory.search, text, share)
        except BiddableError:
            return []  # Nobody asked for a memory. Those who do are told what is wrong.

    def _status(self, words: Wording) -> str:
        state, latched = self._body()
        return words.status(state, latched=latched)

    def _abilities(self, words: Wording) -> str:
        state, _ = self._body()
        return words.abilities(state.unavailable if state else ())

    def _last(self) -> Exchange:
        return (self.history.recent or (Exchange("", ""),))[-1]

    def _again(self, words: Wording) -> Plan | Answer:
        last = self._last()
        if last.calls:
            return Plan("phrase", last.calls, last.proposed)
        if last.answered:
            return Answer("phrase", last.reply, fixed=False)
        return Answer("phrase", words.line("nothing_to_repeat"), "unknown", "nothing came before")

    def _other_way(self, words: Wording) -> Plan | Answer:
        last = self._last()
        calls = opposite(last.calls)
        if calls and not any(self.catalogue.allow_list_problem(call.action) for call in calls):
            return Plan("phrase", calls, last.proposed)
        reason = "the last command had no single direction"
        return Answer("phrase", words.line("which_way"), "unknown", reason)


def known_language(name: str) -> Language | None:
    return next((language for language in LANGUAGES if language == name), None)
