"""Pictures, and a loopback web server that answers as a test tells it to."""

import io
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def picture_file(colour=RED, form="PNG", size=(64, 48), mode="RGB"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).convert(mode).save(file, form)
    return file.getvalue()


def shows(jpeg, colour):
    picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).convert("RGB")
    middle = picture.getpixel((picture.width // 2, picture.height // 2))
    return all(abs(got - wanted) < 12 for got, wanted in zip(middle, colour, strict=True))


def http_ok(body):
    return b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n" % len(body) + body


@contextmanager
def web_camera(answer):
    """`answer()` yields the raw bytes of a response. Gives the URL and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            with suppress(OSError):
                for chunk in answer():
                    self.wfile.write(chunk)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/frame", asked
        finally:
            server.shutdown()
