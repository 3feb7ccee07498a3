"""What the brain needs from a language model."""

import asyncio
import base64
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from biddable.errors import BiddableError

Schema = Mapping[str, Any]
OnText = Callable[[str], None]

# For a busy or briefly failing server. The deadline covers the retry too.
RETRIES = 1
# Hosted models may think first, and their thinking counts as output.
THINKING_TOKENS = 2000
LONGEST_OUTPUT = 20_000


class ProviderError(BiddableError):
    """The model gave no usable answer. The message names the cause, and never holds a key."""


class OutOfTokensError(ProviderError):
    def __init__(self) -> None:
        super().__init__("the answer reached its limit of tokens")


class Message(NamedTuple):
    role: Literal["user", "assistant"]
    text: str


class Tool(NamedTuple):
    name: str
    description: str
    schema: Schema


class ToolCall(NamedTuple):
    name: str
    # As the model gave them, unchecked.
    arguments: Any


@dataclass(frozen=True)
class Prompt:
    # Keep it the same from call to call: providers cache it.
    system: str
    messages: tuple[Message, ...]
    # The text of the answer must be JSON that fits this.
    schema: Schema | None = None
    # The model may call one of these. It cannot be made to.
    tools: tuple[Tool, ...] = ()
    max_tokens: int = 200
    # Only a local model takes it.
    temperature: float = 0.0
    # JPEG files that go with the last message, for a provider that `sees`.
    images: tuple[bytes, ...] = ()

    @property
    def turns(self) -> list[dict[str, str]]:
        return [{"role": role, "content": text} for role, text in self.messages]

    def turns_with_images(self, image: Callable[[str], object], text_type: str) -> list[Any]:
        """`image` makes a provider's content block from a file in base 64."""
        *earlier, last = self.turns
        blocks = [image(base64.b64encode(jpeg).decode()) for jpeg in self.images]
        content = [*blocks, {"type": text_type, "text": last["content"]}]
        return [*earlier, {**last, "content": content} if blocks else last]


class Completion(NamedTuple):
    text: str
    calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True)
class Connection:
    """Empty fields take the provider's defaults."""

    provider: str
    model: str = ""
    url: str = ""
    key_variable: str = ""
    api: str = "auto"
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    # Hold a local model in memory until `close`.
    resident: bool = False
    # Whether the model is sent pictures. None: only if it is known to take them.
    images: bool | None = None


class Provider(ABC):
    """Use it from one event loop. Cancelling a call closes its connection."""

    # Such as "ollama qwen2.5:7b".
    name: str
    # Each token of output is slow, and any JSON schema can constrain it.
    local: bool = False
    # The model takes images.
    sees: bool = False

    async def complete(
        self, prompt: Prompt, timeout: float, on_text: OnText | None = None
    ) -> Completion:
        """The whole answer, only if the model ended it properly. Text also streams to `on_text`."""
        pieces: list[str] = []
        length = 0

        def take(text: str) -> None:
            nonlocal length
            length += len(text)
            if length > LONGEST_OUTPUT:
                raise OutOfTokensError
            pieces.append(text)
            if on_text:
                on_text(text)

        try:
            calls = await asyncio.wait_for(self._stream(prompt, take), timeout)
        except asyncio.TimeoutError:
            raise ProviderError(f"no answer within {timeout:g} s") from None
        except ProviderError:
            raise
        except Exception as error:  # A broken stream surfaces as any error of the SDK's parser.
            raise ProviderError(self._describe(error)) from None
        return Completion("".join(pieces), calls)

    async def check(self) -> None:  # noqa: B027 - most have nothing to check for free
        """Raises ProviderError if it is plain that no call can work."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _stream(self, prompt: Prompt, on_text: OnText) -> tuple[ToolCall, ...]: ...

    def _secrets(self) -> tuple[str | None, ...]:
        return ()

    def _describe(self, error: Exception) -> str:
        status = getattr(error, "status_code", None)
        # These answers often quote part of the key.
        if status in (401, 403):
            return f"the server refused the credentials (HTTP {status})"
        text = " ".join(str(error).split())
        for secret in filter(None, self._secrets()):
            text = text.replace(secret, "***")
        return f"{type(error).__name__}: {text[:300]}".rstrip(": ")


def closed_object(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def cut_stream() -> ProviderError:
    return ProviderError("the stream ended before the answer did")
