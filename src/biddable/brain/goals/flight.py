"""One confirmed goal, flown to its end by a script or a model."""

from collections.abc import Callable
from dataclasses import replace

from biddable.actions.contract import Contract
from biddable.actions.plan import Language
from biddable.brain.goals import asking
from biddable.brain.goals.body import Body
from biddable.brain.goals.errands import Errands
from biddable.brain.goals.files import Goal
from biddable.brain.goals.link import Link
from biddable.brain.goals.model_pilot import fly_model
from biddable.brain.goals.report import Report
from biddable.brain.goals.scripted import fly_script


async def fly(
    goal: Goal,
    contract: Contract,
    link: Link,
    errands: Errands,
    language: Language,
    progress: Callable[[Report], None],
) -> Report:
    """The report succeeds only if the camera or the measured state showed the goal met."""
    body, tools = Body(link, errands.catalogue, errands.detector), errands.tools
    model = await errands.model() if contract.budget.model_calls or not goal.spec.script else None
    if model and not goal.spec.script:
        return await fly_model(goal, contract, tools, body, model, language, progress)
    reports = await fly_script(goal, tools, body, progress)
    if reports and not reports[-1].succeeded:
        return reports[-1]
    proofs = [each for each in reports if each.proves(goal.spec.success, goal.spec.target)]
    if not proofs:
        return Report("not_done")
    if proofs[-1].pictures and model and model.provider.sees:
        await link.model_call()
        text = await asking.describe(model, proofs[-1].pictures, "", language)
        return replace(proofs[-1], text=text)
    return proofs[-1]
