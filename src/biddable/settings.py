"""Settings are declared once, as pydantic models. Parameters, launch arguments and docs derive."""

from collections.abc import Mapping
from typing import Literal, TypeVar, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from biddable.errors import BiddableError

Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    """Fields are bool, int, float, str, Literal strings or list[str], each with a description."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_write_it(cls, value: object, info: ValidationInfo) -> object:
        """A choice may be in any letter case, and a list may be `a,b` or `[a, b]`."""
        kind = get_origin(cls.model_fields[info.field_name or ""].annotation)
        if isinstance(value, str) and kind is Literal:
            return value.strip().lower()
        if isinstance(value, str) and kind is list:
            return [word for item in value.strip("[]").split(",") if (word := item.strip(" '\""))]
        return value


class CommonSettings(Settings):
    """What every node is told."""

    robot: str = Field("go2", description="Which robot: go2 or duck.")
    data_dir: str = Field(
        "", description="Folder for memories, the audit log and the latch. Empty: the user's own."
    )
    launch_id: str = Field("", description="Set by the launcher, to tell a restart from a launch.")


def validate(model: type[Model], values: Mapping[str, object]) -> Model:
    """Build `model`, or raise an error that names each bad setting."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = [
            f"bad parameter {problem['loc'][0]}:={problem['input']!r}: {problem['msg']}"
            if problem["loc"]
            else f"bad parameters: {problem['msg']}"
            for problem in error.errors()
        ]
        raise BiddableError("; ".join(problems)) from None


def parse_assignments(words: list[str]) -> dict[str, str]:
    """Read `name:=value` words, as `ros2 launch` takes them."""
    for word in words:
        if ":=" not in word:
            raise BiddableError(f"expected name:=value, not {word!r}")
    return dict(word.split(":=", 1) for word in words)
