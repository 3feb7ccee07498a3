"""Who may use the page. Another web site in the same browser must not be able to."""

import hashlib
import hmac
import ipaddress
import socket
from urllib.parse import urlsplit

from biddable.errors import BiddableError
from biddable.web.settings import TOKEN_VARIABLE, WebSettings

SHORTEST_TOKEN = 16


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


class Access:
    def __init__(self, settings: WebSettings, token: str) -> None:
        host = settings.web_host.strip().lower()
        address = _address("127.0.0.1" if host == "localhost" else host)
        if address is None:
            raise BiddableError(f"bad parameter web_host:={host!r}: not an IP address")
        self.address = address
        self._token = token.strip()
        self._names = {"localhost", *(name.lower() for name in settings.web_names)}
        # A name of its own means that something forwards the network to this port.
        self._networked = not address.is_loopback or self._names != {"localhost"}
        if (self._networked or self._token) and len(self._token) < SHORTEST_TOKEN:
            raise BiddableError(
                f"{TOKEN_VARIABLE} must hold a secret of at least {SHORTEST_TOKEN} characters"
                + (" before the page is opened to the network" if self._networked else "")
            )
        if self._networked:
            own = socket.gethostname().lower()
            self._names |= {own, f"{own}.local"}

    def objection(self, host: str, origin: str | None, *, acts: bool) -> str:
        """Why a request with these headers is refused. One that `acts` must name its origin."""
        if not self._is_ours(host):
            return "that host name is not this page's: add it to web_names"
        own = (f"http://{host.lower()}", f"https://{host.lower()}")
        if (acts or origin is not None) and (origin or "").lower() not in own:
            return "only the cockpit's own page may do that"
        return ""

    @property
    def ticket(self) -> str:
        """What a browser keeps in place of the token."""
        return hmac.new(_bytes(self._token), b"cockpit", hashlib.sha256).hexdigest()

    def is_token(self, offered: str) -> bool:
        return hmac.compare_digest(_bytes(offered.strip()), _bytes(self._token))

    def admits(self, ticket: str) -> bool:
        return not self._token or hmac.compare_digest(_bytes(ticket), _bytes(self.ticket))

    def _is_ours(self, host: str) -> bool:
        """Any port will do, as with an SSH forward. DNS cannot be made to rebind an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if address := _address(name):
            return self._networked or address.is_loopback
        return name in self._names


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
