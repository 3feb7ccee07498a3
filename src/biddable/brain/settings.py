"""The brain's parameters."""

import json
from typing import Any, Literal

from pydantic import Field, field_validator

from biddable.brain.providers.presets import PROVIDERS
from biddable.settings import Settings


class BrainSettings(Settings):
    provider: str = Field(
        "auto",
        description="Who serves the language model. auto is Ollama if it answers on this "
        f"machine, and otherwise none. One of: {', '.join(PROVIDERS)}.",
    )
    model: str = Field("", description="The language model. Empty: the provider's default.")
    model_url: str = Field("", description="The model server's address. Empty: the provider's.")
    model_key_variable: str = Field(
        "",
        pattern=r"^[A-Z0-9_]*$",
        description="Name of the environment variable with the API key. Empty: the provider's.",
    )
    model_api: Literal["auto", "chat", "responses"] = Field(
        "auto", description="OpenAI's API to use. auto is chat, until a model demands responses."
    )
    model_extra_body: str = Field(
        "", description="A JSON object of extra fields for each model request."
    )
    model_timeout: float = Field(
        20.0, ge=0.1, le=600, description="Deadline for one model call, in seconds."
    )
    model_images: Literal["auto", "always", "never"] = Field(
        "auto", description="Show camera pictures to the model. auto: if it is known to take them."
    )
    shadow_provider: str = Field(
        "none", description="Provider of a second model, whose decisions are only logged."
    )
    shadow_model: str = Field("", description="The second model. Empty: its provider's default.")
    shadow_model_url: str = Field("", description="Its server's address. Empty: its provider's.")
    similar_meaning: bool = Field(
        True, description="Guess routine actions from similar meaning, with a small embedder."
    )
    persona: str = Field(
        "plain",
        description="Manner of speech: plain, duckling, zen, scholar, grumpy, narrator, or a file.",
    )
    phrase_files: list[str] = Field([], description="Files of extra phrases.")
    robot_names: list[str] = Field([], description="Extra names that the robot answers to.")
    goal_files: list[str] = Field([], description="Goal files, each started by saying its goal.")
    tool_plugins: list[str] = Field([], description="Entry points of biddable.tools to load.")
    detector: str = Field(
        "", description="An entry point of biddable.detectors. Empty: balls and vivid colours."
    )

    @field_validator("provider", "shadow_provider")
    @classmethod
    def _known_provider(cls, name: str) -> str:
        if name.lower() not in PROVIDERS:
            raise ValueError(f"choose from {', '.join(PROVIDERS)}")
        return name.lower()

    @field_validator("model_extra_body")
    @classmethod
    def _json_object(cls, text: str) -> str:
        if text and not isinstance(json.loads(text), dict):
            raise ValueError("it must be a JSON object")
        return text

    @property
    def extra_body(self) -> dict[str, Any]:
        return dict(json.loads(self.model_extra_body or "{}"))
