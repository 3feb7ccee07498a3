"""OpenAI, and any server that speaks its Chat Completions or Responses API."""

import json
import os
from collections import defaultdict
from typing import Any

import openai

from biddable.brain.providers.base import (
    RETRIES,
    THINKING_TOKENS,
    Connection,
    OnText,
    OutOfTokensError,
    Prompt,
    Provider,
    ProviderError,
    Tool,
    ToolCall,
    cut_stream,
)
from biddable.brain.providers.presets import PRESETS
from biddable.errors import BiddableError

CACHE_KEY = "biddable"
JPEG_URL = "data:image/jpeg;base64,"


class OpenAICompatible(Provider):
    def __init__(self, connection: Connection) -> None:
        preset = PRESETS[connection.provider]
        self._model = connection.model or preset.model
        if not self._model:
            raise BiddableError(f"{connection.provider} has no default model: name one")
        self.name = f"{connection.provider} {self._model}"
        self.local = preset.local
        # Fields that OpenAI needs, and that other servers may refuse.
        self._is_openai = connection.provider == "openai"
        self.sees = self._is_openai if connection.images is None else connection.images
        self._api = connection.api
        self._extra_body = dict(connection.extra_body)
        url = connection.url or (os.environ.get("OPENAI_BASE_URL", "") if self._is_openai else "")
        variable = connection.key_variable or preset.key_variable
        self._key = os.environ.get(variable, "").strip() if variable else ""
        if not self._key and (connection.key_variable or (variable and not url)):
            raise BiddableError(f"{connection.provider} needs a key: set {variable}")
        self._client = openai.AsyncOpenAI(
            # Left out, the SDK would send OpenAI's key to whichever server this is.
            api_key=self._key or "none",
            base_url=url or preset.url,
            max_retries=RETRIES,
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not self.local),
        )

    async def close(self) -> None:
        await self._client.close()

    async def _stream(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]:
        if self._api != "responses":
            try:
                return await self._chat(prompt, on_text)
            except (openai.BadRequestError, openai.NotFoundError) as error:
                if self._api != "auto" or "v1/responses" not in str(error):
                    raise
                self._api = "responses"
        return await self._respond(prompt, on_text)

    async def _chat(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]:
        request = self._request(prompt)
        turns = prompt.turns_with_images(_chat_image, "text")
        request["messages"] = [{"role": "system", "content": prompt.system}, *turns]
        request["max_completion_tokens" if self._is_openai else "max_tokens"] = self._tokens(prompt)
        if prompt.schema:
            request["response_format"] = {"type": "json_schema", "json_schema": _format(prompt)}
        if prompt.tools:
            functions = map(self._function, prompt.tools)
            request["tools"] = [{"type": "function", "function": each} for each in functions]
        names: dict[int, str] = {}
        arguments: dict[int, str] = defaultdict(str)
        ending = None
        async with await self._client.chat.completions.create(**request) as stream:
            async for chunk in stream:
                for choice in chunk.choices or ():
                    ending = choice.finish_reason or ending
                    if choice.delta is None:
                        continue
                    if choice.delta.refusal:
                        raise _refused()
                    on_text(choice.delta.content or "")
                    for call in choice.delta.tool_calls or ():
                        names[call.index] = names.get(call.index) or call.function.name
                        arguments[call.index] += call.function.arguments or ""
        _check_ending(ending)
        return tuple(_call(name, arguments[index]) for index, name in names.items())

    async def _respond(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]:
        request = self._request(prompt)
        turns = prompt.turns_with_images(_responses_image, "input_text")
        request.update(instructions=prompt.system, input=turns, store=False)
        request["max_output_tokens"] = self._tokens(prompt)
        if prompt.schema:
            request["text"] = {"format": {"type": "json_schema", **_format(prompt)}}
        if prompt.tools:
            request["tools"] = [{"type": "function", **self._function(t)} for t in prompt.tools]
        async with await self._client.responses.create(**request) as stream:
            async for event in stream:
                if event.type == "response.output_text.delta":
                    on_text(event.delta)
                elif event.type.startswith("response.refusal"):
                    raise _refused()
                elif event.type == "response.incomplete":
                    _check_ending(event.response.incomplete_details.reason)
                elif event.type in ("response.failed", "error"):
                    cause = event if event.type == "error" else event.response.error
                    raise RuntimeError(cause.message)
                elif event.type == "response.completed":
                    calls = (item for item in event.response.output if item.type == "function_call")
                    return tuple(_call(call.name, call.arguments) for call in calls)
        raise cut_stream()

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        request = {"model": self._model, "stream": True, "extra_body": self._extra_body}
        if self.local:
            request["temperature"] = prompt.temperature
        if self._is_openai:
            # Otherwise the account's logging setting decides whether speech is kept.
            request.update(store=False, prompt_cache_key=CACHE_KEY)
            if prompt.tools:
                request["parallel_tool_calls"] = False
        return request

    def _tokens(self, prompt: Prompt) -> int:
        return prompt.max_tokens + (0 if self.local else THINKING_TOKENS)

    def _function(self, tool: Tool) -> dict[str, Any]:
        function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
        return {**function, "strict": True} if self._is_openai else function

    def _secrets(self) -> tuple[str | None, ...]:
        return (self._key,)


def _chat_image(data: str) -> object:
    return {"type": "image_url", "image_url": {"url": f"{JPEG_URL}{data}"}}


def _responses_image(data: str) -> object:
    return {"type": "input_image", "image_url": f"{JPEG_URL}{data}", "detail": "auto"}


def _format(prompt: Prompt) -> dict[str, Any]:
    return {"name": "answer", "schema": prompt.schema, "strict": True}


def _call(name: str, arguments: str) -> ToolCall:
    return ToolCall(name, json.loads(arguments or "{}"))


def _refused() -> ProviderError:
    return ProviderError("the model refused to answer")


def _check_ending(reason: str | None) -> None:
    if reason is None:
        raise cut_stream()
    if reason in ("length", "max_output_tokens"):
        raise OutOfTokensError
    if reason == "content_filter":
        raise _refused()
    if reason not in ("stop", "tool_calls"):
        raise ProviderError(f"the answer ended with {reason}")
