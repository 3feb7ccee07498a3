"""Frames from an HTTP address, one for each request."""

import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import quote, urlsplit, urlunsplit

from biddable.camera import pictures
from biddable.camera.source import CAPTURE_SECONDS, Frame
from biddable.errors import BiddableError


class UrlSource:
    """Built on http.client, which knows nothing of proxies and follows no redirect."""

    def __init__(self, url: str, seconds: float = CAPTURE_SECONDS) -> None:
        self._url, self._seconds = urlsplit(url), seconds
        # Without the query, which may hold a token.
        self.name = urlunsplit((*self._url[:3], "", ""))

    def capture(self) -> Frame:
        asked, deadline = time.time_ns(), time.monotonic() + self._seconds
        connect = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        target = quote(
            urlunsplit(("", "", self._url.path or "/", self._url.query, "")), "/?&=%+:,;@"
        )
        try:
            with closing(connect(self._url.netloc, timeout=self._seconds)) as link:
                link.request("GET", target, headers={"Cache-Control": "no-cache"})
                with link.getresponse() as response:
                    _check(response)
                    data = bytearray()
                    while chunk := response.read1(2**20):
                        data += chunk
                        pictures.check_length(len(data))
                        if time.monotonic() > deadline:
                            raise TimeoutError
        except TimeoutError:
            raise BiddableError(f"no picture came within {self._seconds:g} s") from None
        except OSError as error:
            raise BiddableError(f"cannot reach it: {error.strerror or error}") from None
        except HTTPException as error:
            raise BiddableError(f"its answer is not whole HTTP ({type(error).__name__})") from None
        return pictures.from_file(bytes(data), asked)

    def rest(self) -> None:
        """Nothing is held between frames."""


def _check(response: HTTPResponse) -> None:
    if 300 <= response.status < 400:
        raise BiddableError("it redirects, and redirects are not followed: give the final address")
    if response.status == 503:
        raise BiddableError("it answered HTTP 503: its capture is down or busy")
    if response.status != 200:
        raise BiddableError(f"it answered HTTP {response.status}")
    if response.headers.get_content_maintype() in ("multipart", "video"):
        raise BiddableError("it is a video stream: give the address of a single picture")
    pictures.check_length(response.length or 0)
