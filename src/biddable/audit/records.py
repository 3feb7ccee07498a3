"""The audit log's format: one JSON object a line. It holds nothing that anyone said."""

from datetime import datetime, timezone
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from biddable.actions.catalogue import Call
from biddable.actions.contract import Contract
from biddable.actions.plan import Result, Verdict
from biddable.safety.limits import Limits
from biddable.safety.rules import Situation


class _Record(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")

    version: Literal[1] = 1
    time: datetime = Field(default_factory=lambda: datetime.now(timezone.utc))


class SettingsRecord(_Record):
    """Opens each file and each run, so that any one file can be replayed."""

    type: Literal["settings"] = "settings"
    robot: str
    limits: Limits


class VerdictRecord(_Record):
    type: Literal["verdict"] = "verdict"
    id: str
    input: str
    calls: tuple[Call, ...]
    proposed: bool
    situation: Situation
    verdict: Verdict
    # The contract that it asks for, or the id of the goal that it is a step of.
    contract: Contract | None = None
    goal: str = ""


class ResultRecord(_Record):
    type: Literal["result"] = "result"
    id: str
    result: Result


class EventRecord(_Record):
    type: Literal["event"] = "event"
    event: Literal[
        "stop", "emergency_stop", "reset", "driving", "driving_ended", "model_call", "records_lost"
    ]
    id: str = ""
    count: int = 1


Record = SettingsRecord | VerdictRecord | ResultRecord | EventRecord
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="type")])
