"""The pilot that needs no model: it calls the tools in a goal's script, in order."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel, ValidationError

from biddable.brain.goals.body import Body
from biddable.brain.goals.files import Goal, first_problem
from biddable.brain.goals.report import Report
from biddable.brain.goals.tools import Tool


def compile_script(goal: Goal, tools: Mapping[str, Tool]) -> list[tuple[Tool, BaseModel]]:
    """Raises BiddableError with the file and line. A step's target defaults to the goal's."""
    calls = []
    for index, step in enumerate(goal.spec.script):
        [(name, given)] = step.items()
        if name not in tools:
            goal.reject(("script", index), f"there is no tool {name[:40]!r}: {', '.join(tools)}")
        tool = tools[name]
        aimed = goal.spec.target and "target" in tool.arguments.model_fields
        try:
            arguments = {"target": goal.spec.target, **given} if aimed else given
            calls.append((tool, tool.arguments.model_validate(arguments)))
        except ValidationError as error:
            where, cause = first_problem(error)
            goal.reject(("script", index, name, *where), cause)
    return calls


async def fly_script(
    goal: Goal, tools: Mapping[str, Tool], body: Body, progress: Callable[[Report], None]
) -> list[Report]:
    """It ends at the first tool that fails."""
    reports: list[Report] = []
    for tool, arguments in compile_script(goal, tools):
        if reports:
            progress(reports[-1])
        reports.append(await tool.run(body, arguments))
        if not reports[-1].succeeded:
            break
    return reports
