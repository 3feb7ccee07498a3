"""A model served by Ollama."""

import asyncio
import ipaddress
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, cast
from urllib.parse import urlsplit

import httpx
import ollama

from biddable.brain.providers.base import (
    Connection,
    OnText,
    OutOfTokensError,
    Prompt,
    Provider,
    ProviderError,
    ToolCall,
    cut_stream,
)
from biddable.brain.providers.presets import OLLAMA_MODEL
from biddable.errors import BiddableError

PORT = 11434
# The same in every call, since a change makes the server load the model again.
CONTEXT_TOKENS = 4096
MOST_IMAGES = 3
CHECK_TIMEOUT = 5.0
UNLOAD_TIMEOUT = 2.0
ERRORS = (OSError, ValueError, httpx.HTTPError, ollama.ResponseError, asyncio.TimeoutError)


def address_here(address: str) -> str | None:
    """`address`, written as OLLAMA_HOST may be, as a URL. None unless it is this machine."""
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        port = parts.port or PORT
        name = parts.hostname or "localhost"
        host = ipaddress.ip_address("127.0.0.1" if name == "localhost" else name)
    except ValueError:
        return None
    # A server that listens on every interface is reached on loopback.
    if host.is_unspecified:
        host = ipaddress.ip_address("127.0.0.1")
    if not host.is_loopback:
        return None
    return f"{parts.scheme}://{f'[{host}]' if host.version == 6 else host}:{port}"


def server_address(connection: Connection) -> str:
    """Only a provider that the owner named may leave this machine."""
    address = connection.url or os.environ.get("OLLAMA_HOST", "").strip()
    if here := address_here(address):
        return connection.url or here
    if connection.provider != "auto":
        return address
    if connection.url:
        raise BiddableError(f"{address} is not this machine: name the provider to use it")
    return f"http://127.0.0.1:{PORT}"


def client_options(address: str) -> dict[str, Any]:
    """Neither a proxy nor a redirect may carry a request for this machine elsewhere."""
    here = address_here(address) is not None
    return {"host": address, "trust_env": not here, "follow_redirects": not here}


class Ollama(Provider):
    local = True

    def __init__(self, connection: Connection) -> None:
        self._model = connection.model or OLLAMA_MODEL
        self.name = f"ollama {self._model}"
        if connection.provider == "auto" and self._model.endswith((":cloud", "-cloud")):
            raise BiddableError(f"{self._model} runs in Ollama's cloud: set provider:=ollama")
        self._address = server_address(connection)
        self._client = ollama.AsyncClient(**client_options(self._address))
        self._options = connection.extra_body
        self._keep_alive = -1 if connection.resident else None
        self._loaded = False
        self._images = connection.images
        self.sees = bool(connection.images)

    async def check(self) -> None:
        try:
            shown = await asyncio.wait_for(self._client.show(self._model), CHECK_TIMEOUT)
        except ERRORS as error:
            raise ProviderError(self._describe(error)) from None
        if self._images is None:
            self.sees = "vision" in (shown.capabilities or ())

    async def close(self) -> None:
        if self._loaded and self._keep_alive:
            with suppress(*ERRORS):
                unload = self._client.chat(self._model, keep_alive=0)
                await asyncio.wait_for(unload, UNLOAD_TIMEOUT)
        await self._client.close()  # type: ignore[no-untyped-call]

    async def _stream(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]:
        self._loaded = True
        tools = [
            {"type": "function", "function": {"name": name, "description": text, "parameters": fit}}
            for name, text, fit in prompt.tools
        ]
        turns: list[dict[str, Any]] = list(prompt.turns)
        if prompt.images:
            # Each takes hundreds of tokens, of a small context.
            stride = -(-len(prompt.images) // MOST_IMAGES)
            turns[-1]["images"] = list(prompt.images[::-stride][::-1])
        parts = await self._client.chat(
            self._model,
            [{"role": "system", "content": prompt.system}, *turns],
            tools=tools or None,
            stream=True,
            think=False,
            format=dict(prompt.schema) if prompt.schema else None,
            options={
                "temperature": prompt.temperature,
                # The default penalty steers a model away from an action that it has just named.
                "repeat_penalty": 1.0,
                "num_predict": prompt.max_tokens,
                "num_ctx": CONTEXT_TOKENS,
                **self._options,
            },
            keep_alive=self._keep_alive,
        )
        calls: list[ToolCall] = []
        ending = None
        async with aclosing(cast(AsyncGenerator[ollama.ChatResponse, None], parts)) as stream:
            async for part in stream:
                on_text(part.message.content or "")
                for call in part.message.tool_calls or ():
                    calls.append(ToolCall(call.function.name, dict(call.function.arguments)))
                ending = part.done_reason
        if ending == "length":
            raise OutOfTokensError
        if ending != "stop":
            raise cut_stream()
        return tuple(calls)

    def _describe(self, error: Exception) -> str:
        if isinstance(error, ConnectionError | httpx.ConnectError | asyncio.TimeoutError):
            return f"no Ollama server answers at {self._address}"
        if getattr(error, "status_code", None) == 404:
            return f"Ollama does not have it: run `biddable models pull {self._model}`"
        return super()._describe(error)
