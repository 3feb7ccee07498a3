"""Opens the page's port."""

import errno
import socket
import ssl
from pathlib import Path

from biddable.errors import BiddableError

PORTS_TRIED = 10


def listen(host: str, port: int) -> socket.socket | None:
    """On `port` or one of the next few, which other graphs may hold. None if all are taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, min(port + PORTS_TRIED, 65536)):
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                problem = f"the page cannot be served on {host} port {candidate}: {error.strerror}"
                raise BiddableError(problem) from None
    return None


def encryption(certificate: str) -> ssl.SSLContext | None:
    if not certificate:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password given, OpenSSL would wait for one at the terminal.
        context.load_cert_chain(Path(certificate).expanduser(), password="")
    except OSError as error:
        raise BiddableError(
            f"bad parameter web_certificate:={certificate!r}: "
            f"it needs a certificate and its unencrypted key ({error.strerror})"
        ) from None
    return context


def url_of(listener: socket.socket, *, encrypted: bool) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http{'s' if encrypted else ''}://{f'[{host}]' if ':' in host else host}:{port}"
