"""What a page may send. Each `token` is the gate's, as the page held it at that moment."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from biddable.actions.plan import Language

MAX_TEXT = 2000
Name = Annotated[str, Field(max_length=64)]
# Of the top speed.
Share = Annotated[float, Field(ge=-1, le=1)]
Moment = tuple[Name, Annotated[int, Field(ge=0, lt=2**63)], float]
ActionKey = Literal["Q", "E", "G", "K", "R"]


class Order(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    token: Moment = ("", 0, 0.0)
    language: Language = "en"


class Plain(Order):
    do: Literal["beat", "stop", "emergency", "reset", "release", "blur", "listen", "log"]


class Push(Order):
    """A hand on a key or the joystick. `press` begins it, and `hold` repeats or changes it."""

    do: Literal["press", "hold"]
    hand: Name
    shares: tuple[Share, Share, Share]


class Say(Order):
    do: Literal["say"]
    text: str = Field(min_length=1, max_length=MAX_TEXT)
    begun: Moment


class Speech(Order):
    """Comes beside a recording, which travels apart from the orders so as not to delay them."""

    page: Name
    rate: int = Field(ge=8000, le=48000)
    begun: Moment


class Button(Order):
    do: Literal["button"]
    action: Name
    args: dict[Name, float] = Field({}, max_length=8)


class Key(Order):
    do: Literal["key"]
    key: ActionKey


class Answer(Order):
    do: Literal["answer"]
    question: Name
    yes: bool


AnyOrder = Plain | Push | Say | Button | Key | Answer
ORDERS: TypeAdapter[AnyOrder] = TypeAdapter(Annotated[AnyOrder, Field(discriminator="do")])
