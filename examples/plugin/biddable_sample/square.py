"""A tool. Its steps are proposals, so the goal's contract must allow walk and turn."""

import math

from pydantic import BaseModel, Field

from biddable.actions.catalogue import Call
from biddable.brain.goals.body import Body
from biddable.brain.goals.report import Report
from biddable.brain.goals.tools import Tool


class Square(BaseModel):
    side: float = Field(0.5, gt=0, description="In metres.")


async def walk_square(body: Body, square: Square) -> Report:
    start = body.place
    for _ in range(4):
        if not await body.move(Call("walk", {"distance": square.side})):
            return Report("not_done")
        await body.turn(math.pi / 2)
    return Report("acted" if abs(body.place - start) < square.side else "not_done")


SQUARE = Tool("square", "Walk a square, and end where it began.", walk_square, Square)
