"""Sees, and works out whether a goal can be put to the compiler. Nothing here moves."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from biddable.actions.catalogue import Catalogue
from biddable.actions.plan import LANGUAGES, Language
from biddable.actions.state import RobotState
from biddable.brain.goals import asking
from biddable.brain.goals.assessment import assess
from biddable.brain.goals.feasibility import Objection, judge_needs
from biddable.brain.goals.files import LONGEST_TITLE, Goal, parse_goal, read_source, shipped_goal
from biddable.brain.goals.orders import OPEN, SEE, Order, find_order, needs_in, plain
from biddable.brain.goals.words import GoalWords
from biddable.brain.meaning import Route
from biddable.brain.model_tier import ModelTier
from biddable.brain.providers.base import ProviderError
from biddable.brain.responses import Answer, Heard
from biddable.brain.settings import BrainSettings
from biddable.brain.wording import Wording
from biddable.errors import BiddableError
from biddable.plugins import load_plugin
from biddable.vision.detection import BALL, OBJECT, Detector, split_name

if TYPE_CHECKING:
    from biddable.brain.goals.tools import Tool
    from biddable.vision.picture import Picture

Camera = Callable[[], Awaitable["Picture"]]


@dataclass(frozen=True)
class Brief:
    """A feasible goal, for the runner to put to the compiler."""

    goal: Goal
    route: Route
    # Why it is uncertain, in the person's language, if it is.
    doubt: str = ""


class Errands:
    """The tools and the detector need large libraries, so they load when first used."""

    def __init__(
        self,
        catalogue: Catalogue,
        settings: BrainSettings,
        words: Mapping[Language, Wording],
        model: Callable[[], Awaitable[ModelTier | None]],
        state: Callable[[], RobotState],
        camera: Camera | None,
    ) -> None:
        self.catalogue = catalogue
        self.model = model
        self.state = state
        self._settings = settings
        self._camera = camera
        self.words = {
            language: GoalWords(general, language, built_in_detector=not settings.detector)
            for language, general in words.items()
        }
        # What the owner named is checked now, rather than in the middle of a goal.
        self._plugged_detector = settings.detector and load_plugin("detectors", settings.detector)
        if settings.tool_plugins:
            _ = self.tools
        paths = [Path(path).expanduser() for path in settings.goal_files]
        self._owners_goals = [self._checked(read_source(path), str(path)) for path in paths]

    @cached_property
    def tools(self) -> dict[str, "Tool"]:
        from biddable.brain.goals.tools import load_tools

        return load_tools(self._settings.tool_plugins)

    @cached_property
    def detector(self) -> Detector:
        from biddable.vision.colours import detect

        return self._plugged_detector or detect

    async def picture(self) -> "Picture":
        if self._camera is None:
            raise BiddableError("a dry run has no camera")
        return await self._camera()

    async def overhear(self, heard: Heard) -> Answer | None:
        """For any utterance. None unless it is the whole of a known order."""
        said = plain(heard.text, heard.language)
        for goal in self._owners_goals:
            titles = (goal.title(each).replace("{target}", goal.spec.target) for each in LANGUAGES)
            if said and said in (plain(title, heard.language) for title in titles):
                return await self._judge(goal, heard, "phrase")
        order = find_order(heard.text, heard.language, tuple(self._settings.robot_names))
        return await self._follow(order, heard) if order else None

    async def goal_from(self, heard: Heard, source: str) -> Answer:
        """For text that is meant as a goal, or for a file's `source` with its name as the text."""
        if not source:
            return await self.overhear(heard) or await self._follow(Order(OPEN), heard)
        try:
            goal = self._checked(source, heard.text)
        except BiddableError as error:
            text = self.words[heard.language].line("bad_file")
            return Answer("none", text, "refused", str(error))
        return await self._judge(goal, heard, "phrase")

    def objection_to(self, heard: Heard) -> Answer | None:
        """A refusal, if the words alone show that the body cannot do it."""
        objection = judge_needs(needs_in(heard.text, heard.language), self.catalogue)
        if objection and objection.certain and self.catalogue.datasheet:
            return self._declined(objection, heard, "none")
        return None

    async def see(self, heard: Heard) -> Answer:
        from biddable.brain.goals.eyes import interpret

        words = self.words[heard.language]
        try:
            picture = await self.picture()
        except BiddableError as error:
            return Answer("phrase", words.line("no_camera"), "failed", str(error))
        model = await self.model()
        sees = model and model.provider.sees
        if (
            model
            and sees
            and (text := await asking.describe(model, [picture.jpeg], heard.text, heard.language))
        ):
            return Answer("model", text, fixed=False)
        view = await interpret(picture, self.state(), self.catalogue.datasheet, self.detector)
        return Answer("phrase", words.report(view.report()), fixed=False)

    def _checked(self, source: str, file: str) -> Goal:
        from biddable.brain.goals.scripted import compile_script

        goal = parse_goal(source, file)
        for where, problem in goal.lacking(self.catalogue):
            goal.reject(where, problem)
        compile_script(goal, self.tools)
        return goal

    async def _follow(self, order: Order, heard: Heard) -> Answer:
        if order.name == SEE:
            return await self.see(heard)
        if order.name != OPEN:
            return await self._judge(
                shipped_goal(order.name).aimed_at(order.target), heard, "phrase"
            )
        general = self.words[heard.language].general
        if len(heard.text) > LONGEST_TITLE:
            reason = f"a goal has at most {LONGEST_TITLE} characters"
            return Answer("none", general.line("too_long"), "refused", reason)
        if refusal := self.objection_to(heard):
            return refusal
        goal = replace(shipped_goal(OPEN), shipped=False).changed(goal={heard.language: heard.text})
        model = await self.model()
        if model is None:
            return await self._judge(goal, heard, "none")
        try:
            found = await assess(model, heard.text, self.catalogue)
        except ProviderError as error:
            reason = f"{model.provider.name}: {error}"
            return Answer("model", general.line("model_failed"), "failed", reason)
        allow = list(dict.fromkeys([*goal.spec.allow, *found.actions]))
        goal = goal.changed(allow=allow, needs=found, success=found.success, target=found.target)
        opinion = Objection("body", "the model judged it beyond this robot", found.possible == "no")
        return await self._judge(goal, heard, "model", None if found.possible == "yes" else opinion)

    async def _judge(
        self, goal: Goal, heard: Heard, route: Route, opinion: Objection | None = None
    ) -> Answer:
        words, spec = self.words[heard.language], goal.spec
        model = None if spec.script else await self.model()
        unavailable = self.state().unavailable
        found = [
            judge_needs(spec.needs, self.catalogue),
            None
            if spec.script
            else judge_needs(needs_in(heard.text, heard.language), self.catalogue),
            *(Objection("body", problem) for _, problem in goal.lacking(self.catalogue)),
            *(
                Objection("body", f"{name} is unavailable: {unavailable[name]}")
                for name in spec.allow
                if name in unavailable and not self.catalogue.actions[name].substitute
            ),
            self._objection_to_target(goal, model),
            opinion,
        ]
        if not (spec.script or model):
            found.append(Objection("needs_model", "it has no script, and there is no model"))
        worst = max(filter(None, found), key=lambda objection: objection.certain, default=None)
        if worst and worst.certain:
            return self._declined(worst, heard, route)
        cause = (
            words.line(worst.line, n=f"{worst.limit:g}") if worst and worst.line != "body" else ""
        )
        doubt = words.general.sentences(words.line("doubt"), cause) if worst else ""
        return Answer(route, words.title(goal), fixed=False, brief=Brief(goal, route, doubt))

    def _objection_to_target(self, goal: Goal, model: ModelTier | None) -> Objection | None:
        colour, kind = split_name(goal.spec.target)
        if goal.spec.success == "kicked" and kind != BALL:
            return Objection("not_a_ball", "only a ball is ever kicked")
        if self._plugged_detector or colour or kind in (BALL, OBJECT):
            return None
        reason = f"the detector finds balls and vivid colours, not {kind!r}: name its colour"
        return Objection("target", reason, certain=not (model and model.provider.sees))

    def _declined(self, objection: Objection, heard: Heard, route: Route) -> Answer:
        words = self.words[heard.language]
        cause = words.line(objection.line, n=f"{objection.limit:g}")
        text = words.general.sentences(words.general.outcome("refused"), cause)
        return Answer(route, text, "refused", objection.reason)
