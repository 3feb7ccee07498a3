"""All that a running goal can reach: the compiler, the camera and the measured state."""

from typing import TYPE_CHECKING, Protocol

from biddable.actions.catalogue import Call
from biddable.actions.plan import Result
from biddable.actions.state import RobotState

if TYPE_CHECKING:
    from biddable.vision.picture import Picture


class Link(Protocol):
    async def step(self, call: Call) -> Result:
        """Propose one step of the goal, and wait for its end."""

    async def model_call(self) -> None:
        """Returns once the compiler has counted one more call to a model."""

    async def picture(self) -> "Picture":
        """One taken after this call. Raises BiddableError if there is none."""

    def state(self) -> RobotState:
        """The latest. Nothing is known in it while it is stale."""


class GoalOverError(Exception):
    """The compiler refused or broke off a step, for a cause that no other step would mend."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.reason)
        self.result = result
