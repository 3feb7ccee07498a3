import queue
from types import SimpleNamespace

import pytest
from support.waiting import wait_for

from biddable.camera import feed as feeds
from biddable.camera.source import Frame
from biddable.errors import BiddableError


class Shutter:
    """A source whose every capture waits for the test to say how it ends."""

    name = "shutter"

    def __init__(self):
        self.endings, self.begun, self.held = queue.Queue(), 0, False

    def capture(self):
        self.begun, self.held = self.begun + 1, True
        if isinstance(ending := self.endings.get(), Exception):
            raise ending
        return Frame(b"", 1, 1, ending)

    def rest(self):
        self.held = False


@pytest.fixture
def start():
    started = []

    def start(check_period=0):
        source, heard = Shutter(), queue.Queue()
        feed = feeds.Feed(source, 30, check_period, heard.put)
        started.append(feed)

        def ask():
            answer = queue.Queue()
            feed.request(answer.put)
            return lambda: answer.get(timeout=30)

        def begun(count):
            wait_for(lambda: source.begun >= count, f"capture {count}")

        return SimpleNamespace(source=source, feed=feed, heard=heard, ask=ask, begun=begun)

    yield start
    for feed in started:
        feed.close()


def test_those_who_ask_during_a_capture_share_the_next_one(start):
    rig = start()
    first = rig.ask()
    rig.begun(1)
    later = [rig.ask(), rig.ask()]
    rig.source.endings.put(1)
    rig.source.endings.put(2)
    assert [answer().taken for answer in (first, *later)] == [1, 2, 2]


@pytest.mark.parametrize("fault", [BiddableError("unplugged"), KeyError("unplugged")])
def test_a_failure_is_never_answered_with_the_last_frame(start, fault):
    rig = start()
    for ending in (1, fault, 3):
        rig.source.endings.put(ending)
    assert rig.ask()().taken == 1
    assert "unplugged" in str(rig.ask()())
    assert rig.ask()().taken == 3


def test_a_stuck_source_is_answered_for_and_its_late_frame_dropped(start, monkeypatch):
    rig = start()
    first = rig.ask()
    rig.begun(1)
    second = rig.ask()
    monkeypatch.setattr(feeds, "STUCK_SECONDS", 0)
    rig.feed.tend(streaming=False)
    assert str(first()) == str(second()) == "shutter: it has stopped answering"
    rig.heard.get(timeout=30)
    rig.source.endings.put(1)
    assert "too late" in str(rig.heard.get(timeout=30))


def test_a_flood_of_requests_is_refused_at_once(start):
    rig = start()
    rig.ask()
    rig.begun(1)
    answers = [rig.ask() for _ in range(feeds.MAX_WAITING + 1)]
    assert "ask more slowly" in str(answers[-1]())


def test_the_stream_ends_with_its_listeners_and_the_source_is_let_go(start, monkeypatch):
    monkeypatch.setattr(feeds, "LINGER_SECONDS", 0.1)
    rig = start()
    rig.source.endings.put(1)
    rig.feed.tend(streaming=True)
    rig.begun(2)
    rig.feed.tend(streaming=False)
    rig.source.endings.put(2)
    wait_for(lambda: not rig.source.held, "the source to be let go")
    assert rig.source.begun == 2


def test_test_frames_find_a_death_and_a_recovery_with_nobody_looking(start):
    rig = start(check_period=0.01)
    for ending in (1, BiddableError("unplugged"), 3):
        rig.source.endings.put(ending)
    kinds = [type(rig.heard.get(timeout=30)) for _ in range(3)]
    assert kinds == [Frame, BiddableError, Frame]
