"""Has a model say what a goal in free words needs. The datasheet then judges that."""

from typing import Literal

from pydantic import Field

from biddable.actions.catalogue import Catalogue
from biddable.brain.goals.asking import BadCallError, ask_for_call
from biddable.brain.goals.files import Name, Needs
from biddable.brain.goals.report import Proof
from biddable.brain.model_tier import ModelTier
from biddable.brain.providers.base import ProviderError

_SYSTEM = """\
You assess a goal for a small legged robot, a {robot}. It can look, walk to what it sees on a \
level floor, and do these actions: {actions}.
Call `assess` once. Give what the goal needs, whether or not this robot has it: payload in \
kilograms, speed in metres a second and step height in metres, or 0."""
_PROOFS = (
    "What shows the goal met. looked: one picture. surveyed: a look all round. seen, reached or "
    "kicked: the target was. acted: an action was done."
)


class Assessment(Needs):
    possible: Literal["yes", "unsure", "no"]
    actions: list[Name] = Field([], description="Those it needs, besides walking and turning.")
    success: Proof = Field(description=_PROOFS)
    target: Name = Field("", description="In English, such as `ball` or `red box`, or empty.")


async def assess(model: ModelTier, text: str, catalogue: Catalogue) -> Assessment:
    actions = ", ".join(action.name for action in catalogue.motions)
    system = _SYSTEM.format(robot=catalogue.robot, actions=actions)
    offer = {"assess": ("Say what the goal needs.", Assessment)}
    try:
        assessment: Assessment = (await ask_for_call(model, system, {"goal": text}, offer))[1]
    except BadCallError as error:
        raise ProviderError(f"the answer does not fit the schema: {error}") from None
    return assessment
