"""Contracts and findings in a person's language, from config/goals/words."""

import math
import re
from collections.abc import Iterable

from biddable.actions.catalogue import Call
from biddable.actions.contract import Contract
from biddable.actions.plan import Language
from biddable.brain.goals.files import Goal
from biddable.brain.goals.orders import goal_words
from biddable.brain.goals.report import Report
from biddable.brain.wording import Wording
from biddable.vision.detection import split_name
from biddable.vision.sighting import Sighting

# Radians to either side that count as straight ahead.
AHEAD = math.radians(10)
MOST_NAMED = 5


class GoalWords:
    def __init__(self, general: Wording, language: Language, *, built_in_detector: bool) -> None:
        self.general = general
        self._language = language
        self._words = goal_words(language)
        self._nothing = "nothing" if built_in_detector else "nothing_known"

    def line(self, key: str, **blanks: object) -> str:
        text = str(self._words["lines"][key]).format(**blanks)
        return "".join(filter(str.isprintable, " ".join(text.split())))

    def title(self, goal: Goal) -> str:
        title = goal.title(self._language).replace("{target}", self.name(goal.spec.target))
        return self.line("title" if goal.shipped else "quoted_title", goal=title.rstrip(".。"))

    def question(self, contract: Contract) -> str:
        """Made from the compiler's verdict, so it states the limits that will hold."""
        steps, seconds, metres, model_calls = contract.budget
        actions = self._actions(contract.allow) or self.line("only_look")
        amounts = {"steps": steps, "seconds": f"{seconds:g}", "metres": f"{metres:g}"}
        return self.general.sentences(
            self.line("limits", actions=actions, **amounts),
            self.line("model_calls", n=model_calls) if model_calls else "",
            self.line("still_asks", actions=self._actions(contract.ask)) if contract.ask else "",
            self.line("ask"),
        )

    def report(self, report: Report) -> str:
        found = [*map(self._sighting, report.sightings), *map(self._some, report.things)]
        if report.finding in ("looked", "surveyed"):
            if report.text:
                return report.text
            if not found:
                return self.line(self._nothing)
        blanks = {"target": self.name(report.target), "list": self._list(found[:MOST_NAMED])}
        said = report.text if report.succeeded else ""
        return self.general.sentences(self.line(report.finding, **blanks), said)

    def name(self, target: str) -> str:
        colour, kind = split_name(target)
        colour = self._words["colours"].get(colour, [colour])[-1]
        return self.line("name", colour=colour, kind=self._words["kinds"].get(kind, [kind])[-1])

    def _some(self, name: str) -> str:
        return re.sub("^a (?=[aeiou])", "an ", self.line("some", name=self.name(name)))

    def _sighting(self, sighting: Sighting) -> str:
        name, bearing, place = self._some(sighting.detection.name), sighting.bearing, sighting.place
        if bearing is None:
            return name
        side = "ahead" if abs(bearing) < AHEAD else "left" if bearing > 0 else "right"
        distance = "" if place is None else self.line("metres", n=f"{abs(place):.1f}")
        return self.line("sighting", name=name, distance=distance, side=self.line(side))

    def _actions(self, names: Iterable[str]) -> str:
        labels = self._words["actions"]
        return self._list(labels.get(name) or self.general.plan([Call(name)]) for name in names)

    def _list(self, parts: Iterable[str]) -> str:
        return str(self._words["lines"]["list"]).join(dict.fromkeys(parts))
