"""Plans, verdicts, results and state in a person's language, from config/replies."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any

import yaml

from biddable.actions.catalogue import Action, Call, Catalogue
from biddable.actions.plan import Language, Result, Verdict
from biddable.actions.state import RobotState
from biddable.brain.persona import Persona
from biddable.paths import config_dir

OFFERS_NAMED = 7
_ARGUMENT = re.compile(r"\{\w+\}")


@cache
def reply_file(language: Language) -> dict[str, Any]:
    source = (config_dir() / "replies" / f"{language}.yaml").read_text(encoding="utf-8-sig")
    return dict(yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def ends_a_stop(result: Result) -> bool:
    """Whether it reports on a stop, rather than on a plan."""
    if result.steps:
        return result.steps[0].action == "stop"
    if result.rule == "state_unknown":
        return result.outcome == "unknown"
    return result.rule in ("stop", "emergency_stop", "uninterruptible", "still_moving")


class Wording:
    """One robot's words in one language."""

    def __init__(self, catalogue: Catalogue, language: Language, persona: Persona) -> None:
        self._catalogue = catalogue
        self._words = reply_file(language)
        self._lines = {**self._words["lines"], **persona.lines.get(language, {})}

    def line(self, key: str, **blanks: object) -> str:
        return str(self._lines[key]).format(**blanks)

    def sentences(self, *sentences: str) -> str:
        return self._join("sentences", filter(None, sentences))

    def plan(self, calls: Sequence[Call]) -> str:
        runs = [(step, len(list(run))) for step, run in groupby(map(self._step, calls))]
        steps = (self.line("repeated", action=step, n=n) if n > 1 else step for step, n in runs)
        return self._join("steps", steps)

    def question(self, verdict: Verdict) -> str:
        plan = self.plan(verdict.steps)
        if verdict.rule == "substitute":
            # The offer has the amounts of what was asked for, where the two share them.
            offer = self._catalogue.actions[verdict.action].substitute
            args = next((step.args for step in verdict.steps if step.action == offer), {})
            asked = self._step(Call(verdict.action, args))
            question = self.line("ask_substitute", action=asked, plan=plan)
            if verdict.risk != "high":
                return question
        return self.line("ask_high_risk" if verdict.risk == "high" else "ask", plan=plan)

    def result(self, result: Result) -> str:
        cause = self.rule(result.rule)
        if ends_a_stop(result):
            if result.outcome == "unknown":
                return self.sentences(self.line("stop_unseen"), cause)
            at_rest = result.rule in ("stop", "emergency_stop")
            return self.sentences(self.line("at_rest") if at_rest else "", cause)
        if result.outcome == "done":
            return self.line("done")
        if result.rule == "allow_list" and result.action in self._words["withheld"]:
            return self.unable(result.action)
        progress = self.line("progress", done=result.completed, steps=len(result.steps))
        outcome = self.outcome(result.outcome)
        return self.sentences(outcome, cause, progress if result.completed else "")

    def outcome(self, outcome: str) -> str:
        return str(self._words["outcomes"].get(outcome, ""))

    def rule(self, rule: str) -> str:
        return str(self._words["rules"].get(rule, ""))

    def refusal(self, rule: str) -> str:
        return self.sentences(self.outcome("refused"), self.rule(rule))

    def unable(self, name: str) -> str:
        """For an action that is withheld, or that belongs to another robot."""
        if name not in self._catalogue.actions:
            why = self.line("other_robot")
        else:
            why = self._words["withheld"].get(name) or self.rule("allow_list")
        verb = self._words["actions"].get(name)
        if isinstance(verb, str) and not _ARGUMENT.search(verb):
            return self.sentences(self.line("unable", action=verb), why)
        return self.sentences(self.outcome("refused"), why)

    def abilities(self, unavailable: Iterable[str] = ()) -> str:
        names = {action.name for action in self._catalogue.motions}.difference(unavailable)
        offers = [label for name, label in self._words["offers"].items() if name in names]
        return self.line("abilities", list=self._join("list", offers[:OFFERS_NAMED]))

    def time(self, now: datetime) -> str:
        half = self.line("morning" if now.hour < 12 else "afternoon")
        hour = now.hour % 12
        return self.line("time", half=half, hour11=hour, hour12=hour or 12, minute=now.minute)

    def status(self, state: RobotState | None, *, latched: bool) -> str:
        latch = self.rule("latched") if latched else ""
        if state is None:
            return self.sentences(self.rule("state_unknown"), latch)
        readiness = {"limp": self.line("limp"), "lifted": self.rule("lifted")}
        charged = math.isfinite(state.battery)
        return self.sentences(
            self._words["postures"].get(state.posture, ""),
            readiness.get(state.readiness, ""),
            self.line("battery", percent=round(state.battery)) if charged else "",
            latch,
        )

    def recalled(self, texts: Sequence[str]) -> str:
        if not texts:
            return self.line("nothing_recalled")
        quoted = (self.line("quoted", text=text) for text in texts)
        return self.line("recalled", list=self._join("list", quoted))

    def _step(self, call: Call) -> str:
        action = self._catalogue.actions.get(call.action) or Action(call.action, call.action)
        args = action.complete(call.args)
        amounts = {arg.name: self._amount(args[arg.name], arg.unit) for arg in action.arguments}
        template = self._words["actions"].get(call.action)
        if template is None:
            summary = action.summary[:1].lower() + action.summary[1:].rstrip(".")
            signs = {name: "-" if value < 0 else "" for name, value in args.items()}
            details = ", ".join(f"{name} {signs[name]}{text}" for name, text in amounts.items())
            return f"{summary} ({details})" if details else summary
        if isinstance(template, list):
            template = template[next(iter(args.values()), 0) < 0]
        axes = (
            sides[args[name] < 0].format(angle=amounts[name])
            for name, sides in self._words["axes"].items()
            if args.get(name)
        )
        if "level" in args:
            amounts["level"] = self._words["levels"].get(args["level"], f"{args['level']:g}")
        return str(template).format(axes=self._join("axes", axes), **amounts)

    def _amount(self, value: float, unit: str) -> str:
        size = abs(value)
        if unit == "rad":
            unit, size = "degrees", round(math.degrees(size), 0)
        elif unit == "m":
            unit, size = ("metres", size) if size >= 0.995 else ("centimetres", round(size * 100))
        elif unit == "s":
            unit = "seconds"
        number = f"{round(size, 2):g}"
        forms = self._words["units"].get(unit)
        return str(forms[number != "1"].format(n=number)) if forms else f"{number} {unit}".rstrip()

    def _join(self, kind: str, parts: Iterable[str]) -> str:
        return str(self._words["joins"][kind]).join(parts)
