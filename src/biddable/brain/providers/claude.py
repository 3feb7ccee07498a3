"""Claude, through Anthropic's SDK."""

import os
from typing import Any

import anthropic

from biddable.brain.providers.base import (
    RETRIES,
    THINKING_TOKENS,
    Connection,
    OnText,
    OutOfTokensError,
    Prompt,
    Provider,
    ProviderError,
    ToolCall,
    cut_stream,
)
from biddable.brain.providers.presets import CLAUDE_MODEL
from biddable.errors import BiddableError


def _image(data: str) -> object:
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}


class Claude(Provider):
    def __init__(self, connection: Connection) -> None:
        self._model = connection.model or CLAUDE_MODEL
        self.name = f"claude {self._model}"
        self.sees = connection.images is not False
        self._extra_body = dict(connection.extra_body)
        variable = connection.key_variable
        key = os.environ.get(variable, "").strip() if variable else None
        try:
            self._client = client = anthropic.AsyncAnthropic(
                api_key=key, base_url=connection.url or None, max_retries=RETRIES
            )
        except anthropic.AnthropicError as error:
            raise BiddableError(f"cannot read Claude's credentials: {error}") from None
        if not (client.api_key or client.auth_token or client.credentials):
            raise BiddableError(f"Claude needs a key: set {variable or 'ANTHROPIC_API_KEY'}")

    async def close(self) -> None:
        await self._client.close()

    async def _stream(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]:
        ended = False
        async with self._client.messages.stream(**self._request(prompt)) as stream:
            async for event in stream:
                if event.type == "text":
                    on_text(event.text)
                ended = ended or event.type == "message_stop"
            if not ended:
                raise cut_stream()
            message = await stream.get_final_message()
        if message.stop_reason == "max_tokens":
            raise OutOfTokensError
        if message.stop_reason == "refusal":
            raise ProviderError("the model refused to answer")
        if message.stop_reason not in ("end_turn", "tool_use"):
            raise ProviderError(f"the answer ended with {message.stop_reason}")
        return tuple(ToolCall(b.name, b.input) for b in message.content if b.type == "tool_use")

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": self._model,
            "max_tokens": prompt.max_tokens + THINKING_TOKENS,
            # The cached prefix takes in the tools too, which come before it.
            "system": [
                {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}
            ],
            "messages": prompt.turns_with_images(_image, "text"),
            "extra_body": self._extra_body,
        }
        output: dict[str, Any] = {}
        # A person is waiting. Only Haiku can do without thinking altogether.
        if "haiku" in self._model:
            request["thinking"] = {"type": "disabled"}
        else:
            output["effort"] = "low"
        if prompt.schema:
            output["format"] = {"type": "json_schema", "schema": prompt.schema}
        if output:
            request["output_config"] = output
        if prompt.tools:
            request["tools"] = [
                {"name": name, "description": text, "input_schema": schema, "strict": True}
                for name, text, schema in prompt.tools
            ]
            # Several models treat a forced tool as an error.
            request["tool_choice"] = {"type": "auto", "disable_parallel_tool_use": True}
        return request

    def _secrets(self) -> tuple[str | None, ...]:
        return self._client.api_key, self._client.auth_token
