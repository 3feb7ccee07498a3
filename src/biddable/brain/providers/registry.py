"""Opens a provider by name."""

from urllib.parse import urlsplit

from biddable.brain.providers.base import Connection, Provider
from biddable.errors import BiddableError


def open_provider(connection: Connection) -> Provider:
    """Sends nothing. Raises BiddableError for settings that cannot work."""
    if connection.url:
        _check_url(connection.url)
    if connection.provider in ("auto", "ollama"):
        from biddable.brain.providers.ollama import Ollama

        return Ollama(connection)
    if connection.provider == "claude":
        from biddable.brain.providers.claude import Claude

        return Claude(connection)
    from biddable.brain.providers.openai import OpenAICompatible

    return OpenAICompatible(connection)


def _check_url(url: str) -> None:
    if "@" in url:
        raise BiddableError("model_url must hold no credentials: keys come from the environment")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise BiddableError(f"model_url must look like http://HOST:PORT, not {url!r}")
