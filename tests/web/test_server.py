"""Promise 9, and clients that are slow or send nonsense, against the real server on loopback."""

import asyncio
import http.client
import json
import socket
import subprocess
import tracemalloc
from contextlib import asynccontextmanager

import aiohttp
import pytest
from support.cockpit import Recorder, show
from support.waiting import wait_for

from biddable.actions.plan import Origin
from biddable.errors import BiddableError
from biddable.robots.registry import load_robot
from biddable.web import listening
from biddable.web.access import Access
from biddable.web.cockpit import MOST_PAGES
from biddable.web.orders import Push
from biddable.web.server import Server
from biddable.web.settings import WebSettings
from biddable.web.transcript import ENTRIES_KEPT

TOKEN = "correct horse battery"
BEAT = {"do": "beat"}


class Site:
    def __init__(self, token="", encryption=None):
        self.out = Recorder()
        self.server = Server(load_robot("duck"), "/", "", Access(WebSettings(), token), self.out)
        show(self.server.readings)
        listener = listening.listen("127.0.0.1", 0)
        self.server.serve(listener, encryption)
        self.url = listening.url_of(listener, encrypted=bool(encryption))

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=30)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    @asynccontextmanager
    async def page(self, **options):
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{self.url}/socket", **{"origin": self.url, **options}) as page,
        ):
            yield page

    def status_of_socket(self, **options):
        async def connect():
            try:
                async with self.page(**options) as page:
                    assert "name" in await page.receive_json()
                    return 101
            except aiohttp.WSServerHandshakeError as refusal:
                return refusal.status

        return asyncio.run(connect())

    async def chatter(self, count):
        """Returns once the server has taken it all in."""
        transcript = self.server.cockpit.transcript
        goal = transcript.revision + count
        for number in range(transcript.revision, goal):
            self.server.tell(transcript.utterance, Origin(str(number)), f"{number:2000}", False)
        await asyncio.to_thread(wait_for, lambda: transcript.revision >= goal)


@pytest.fixture
def site():
    return Site()


@pytest.mark.parametrize("host", ["127.0.0.1:8777", "LOCALHOST:9000", "[::1]:8777", "localhost"])
def test_promise_9_its_own_names_are_served_on_any_port(site, host):
    assert site.ask("POST", "/stop", Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", "[", ""]
)
def test_promise_9_another_host_is_refused(site, host):
    assert site.ask("GET", "/", Host=host).status == 403
    assert site.status_of_socket(origin=f"http://{host}", headers={"Host": host}) == 403


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null", None])
def test_promise_9_another_origin_is_refused(site, origin):
    headers = {"Origin": origin} if origin else {}
    assert site.status_of_socket(origin=origin) == 403
    assert site.ask("POST", "/emergency", **headers).status == 403
    assert site.ask("POST", "/speech", **headers).status == 403
    assert site.ask("GET", "/setup", **headers).status == (403 if origin else 200)
    assert site.out.calls == []


def test_promise_9_it_cannot_be_framed_and_serves_only_its_own_files(site):
    assert "frame-ancestors 'none'" in site.ask("GET", "/").headers["Content-Security-Policy"]
    for path in ("/../server.py", "/..%2Fserver.py", "/server.py"):
        assert site.ask("GET", path).status == 404


@pytest.mark.parametrize("opening", [{"web_host": "0.0.0.0"}, {"web_names": ["robot.test"]}])
def test_promise_9_the_network_needs_a_token(opening):
    for token in ("", "short"):
        with pytest.raises(BiddableError, match="BIDDABLE_WEB_TOKEN"):
            Access(WebSettings(**opening), token)
    access = Access(WebSettings(**opening), TOKEN)
    assert not access.objection("192.0.2.1:8777", "http://192.0.2.1:8777", acts=True)
    assert access.objection("other.test", "http://other.test", acts=True)


def test_promise_9_a_token_guards_everything_but_the_login():
    site = Site(TOKEN)
    assert json.loads(site.ask("GET", "/setup").text).keys() == {"locked", "words"}
    assert site.status_of_socket() == 401
    for method, path in (("GET", "/picture"), ("POST", "/speech"), ("POST", "/emergency")):
        assert site.ask(method, path, Origin=site.url).status == 401
    assert site.ask("POST", "/login", "違う".encode(), Origin=site.url).status == 401
    assert site.out.calls == []
    cookie = site.ask("POST", "/login", TOKEN, Origin=site.url).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "horse" not in cookie
    assert site.status_of_socket(headers={"Cookie": cookie.partition(";")[0]}) == 101


def test_https(tmp_path):
    pem = tmp_path / "page.pem"
    with pytest.raises(BiddableError, match="web_certificate"):
        listening.encryption(str(pem))
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -"
    pem.write_bytes(subprocess.run(request.split(), capture_output=True, check=True).stdout)
    site = Site(encryption=listening.encryption(str(pem)))
    assert site.url.startswith("https://")
    assert site.status_of_socket(ssl=False) == 101


def test_a_taken_port_gives_way_to_the_next(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with listening.listen("127.0.0.1", port) as listener:
            assert listener.getsockname()[1] > port
        monkeypatch.setattr(listening, "PORTS_TRIED", 1)
        assert listening.listen("127.0.0.1", port) is None


def test_a_slow_page_gets_the_newest_and_no_backlog(site):
    async def dawdle():
        async with site.page() as page:
            await page.receive_json()
            await site.chatter(1000)
            await page.send_json(BEAT)
            return await page.receive_json()

    ids = [int(entry["id"]) for entry in asyncio.run(dawdle())["entries"]]
    assert ids == list(range(1000 - ENTRIES_KEPT, 1000))


def test_a_page_that_beats_but_never_reads_cannot_grow_memory_or_block_its_stop(site):
    async def deaf():
        async with site.page() as page:
            page._conn.transport.pause_reading()
            tracemalloc.start()
            try:
                # Each round would be a frame of 200 kB.
                for _ in range(100):
                    await site.chatter(ENTRIES_KEPT)
                    await page.send_json(BEAT)
                    for waiting in site.server.cockpit.pages.values():
                        site.server.tell(waiting.news.set)
                held = tracemalloc.get_traced_memory()[0]
            finally:
                tracemalloc.stop()
            await page.send_json({"do": "stop"})
            await asyncio.to_thread(wait_for, lambda: site.out.of("stop"))
            page._conn.transport.abort()
        return held

    assert asyncio.run(deaf()) < 3_000_000


@pytest.mark.parametrize(
    "order",
    [
        "{",
        '{"do": "fly"}',
        '{"do": "press", "hand": "W", "shares": [2, 0, 0]}',
        '{"do": "press", "hand": "W", "shares": [NaN, 0, 0]}',
        '{"do": "say", "text": "\\ud800", "begun": ["", 0, 0]}',
        '{"do": "button", "action": "sit", "token": ["", -1, 0]}',
        json.dumps({"do": "say", "text": "x" * 2001, "begun": ["", 0, 0]}),
    ],
    ids=lambda order: order[:50],
)
def test_a_bad_order_is_named_and_does_nothing(site, order):
    async def send():
        async with site.page() as page:
            await page.receive_json()
            await page.send_str(order)
            await page.send_json(BEAT)
            return await page.receive_json()

    assert asyncio.run(send())["notice"][2].startswith("bad order")
    assert {name for name, _, _ in site.out.calls} == {"watch_robot"}


def test_promise_7_shutting_down_takes_the_hand_off(site):
    page = site.server.cockpit.open()
    press = Push(do="press", hand="W", shares=(1, 0, 0), token=site.server.readings.gate.token)
    site.server.tell(site.server.cockpit.take, page, press)
    site.server.close()
    assert [any(velocity) for (velocity,) in site.out.of("drive")] == [False, True, False]


def test_limits_on_pages_and_recordings(site):
    assert site.ask("POST", "/speech?about=%7B%7D", b"\0\0", Origin=site.url).status == 400
    for _ in range(MOST_PAGES):
        site.server.tell(site.server.cockpit.open)
    assert site.status_of_socket() == 503


def test_the_robot_and_camera_are_watched_only_for_a_page(site, monkeypatch):
    monkeypatch.setattr("biddable.web.feeds.LONGEST_WAIT", 0.01)
    monkeypatch.setattr("biddable.web.feeds.LINGER", 0.01)
    assert site.status_of_socket() == 101
    assert site.ask("GET", "/picture").status == 204
    for feed in ("watch_robot", "watch_camera"):
        wait_for(lambda feed=feed: site.out.of(feed) == [(True,), (False,)], feed)
