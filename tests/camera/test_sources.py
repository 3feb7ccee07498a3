import itertools
import os
import shutil
import socket
import threading
import time
from contextlib import suppress
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.cameras import BLUE, RED, http_ok, picture_file, shows, web_camera
from support.waiting import wait_for

from biddable.camera import device, pictures
from biddable.camera.lens import lens_for
from biddable.camera.mount import mounted
from biddable.camera.settings import CameraSettings
from biddable.camera.url import UrlSource
from biddable.errors import BiddableError
from biddable.robots.duck import camera as duck
from biddable.robots.duck.settings import DuckLinkSettings
from biddable.settings import validate
from biddable.sim.world import rotation

quick = settings(max_examples=60, derandomize=True, deadline=None)
JPEG = picture_file(form="JPEG")
OPEN_ENDED = b"HTTP/1.0 200 OK\r\n\r\n"


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_png_becomes_a_jpeg(mode):
    frame = pictures.from_file(picture_file((204, 51, 0), mode=mode), 0)
    assert (frame.width, frame.height) == (64, 48)
    assert shows(frame.jpeg, (204, 51, 0))


def test_a_jpeg_passes_through_untouched():
    frame = pictures.from_file(JPEG, 0)
    assert (frame.jpeg, frame.width, frame.height) == (JPEG, 64, 48)


@quick
@given(st.sampled_from([JPEG, picture_file()]), st.integers(0, 700), st.binary(max_size=8))
def test_a_damaged_file_gives_a_frame_or_a_clear_error(file, place, junk):
    place %= len(file)
    with suppress(BiddableError):
        assert pictures.from_file(file[:place] + junk + file[place + 4 :], 0).jpeg[:2] == JPEG[:2]


@pytest.mark.parametrize(
    ("encoding", "pair", "colour"),
    [
        ("rgb8", RED * 2, RED),
        ("bgr8", RED * 2, BLUE),
        ("rgba8", (*RED, 0) * 2, RED),
        ("bgra8", (*RED, 0) * 2, BLUE),
        ("mono8", (90, 90), (90, 90, 90)),
        ("yuv422", (99, 81, 213, 81), RED),
        ("yuv422_yuy2", (81, 99, 81, 213), RED),
    ],
)
def test_raw_encodings_with_padded_rows(encoding, pair, colour):
    row = bytes(pair) * 8 + b"pad"
    assert shows(pictures.from_pixels(row * 8, encoding, 16, 8, len(row), 0).jpeg, colour)
    with pytest.raises(BiddableError, match="does not make a 16x8"):
        pictures.from_pixels(row * 7, encoding, 16, 8, len(row), 0)


def test_a_depth_image_is_refused_by_name():
    with pytest.raises(BiddableError, match="'32fc1' is not one of rgb8"):
        pictures.from_pixels(bytes(4), "32fc1", 1, 1, 4, 0)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ([b"HTTP/1.0 503 No\r\n\r\n"], "capture is down"),
        ([b"HTTP/1.0 404 No\r\n\r\n"], "HTTP 404"),
        ([b"SSH-2.0\r\n"], "not whole HTTP"),
        ([], "cannot reach it"),
        ([http_ok(b"<html>")], "not a PNG or JPEG"),
        ([http_ok(picture_file(form="GIF"))], "not a PNG or JPEG"),
        ([http_ok(JPEG)[:-20]], "truncated"),
        ([http_ok(picture_file())[:-60]], "truncated"),
        ([http_ok(picture_file(size=(4097, 1)))], "4097x1"),
        ([b"HTTP/1.0 200 OK\r\nContent-Length: 99999999\r\n\r\n"], "16 MiB"),
        ([OPEN_ENDED, *[bytes(2**20)] * 17], "16 MiB"),
        ([b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace\r\n\r\n"], "video stream"),
    ],
)
def test_a_bad_answer_is_an_error_that_names_the_cause(response, cause):
    with web_camera(lambda: response) as (url, _), pytest.raises(BiddableError, match=cause):
        UrlSource(url, seconds=30).capture()


@pytest.mark.parametrize("drip", [b"", b"x"])
def test_a_silent_or_dripping_server_runs_out_of_time(drip):
    over = threading.Event()

    def answer():
        yield OPEN_ENDED
        while not over.wait(0.01):
            yield drip

    with web_camera(answer) as (url, _), pytest.raises(BiddableError, match="no picture came"):
        UrlSource(url, seconds=0.1).capture()
    over.set()


def test_a_closed_port_is_an_error():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(BiddableError, match="refused"):
            UrlSource(f"http://127.0.0.1:{held.getsockname()[1]}/frame").capture()


def test_neither_a_redirect_nor_a_proxy_leads_to_another_server(monkeypatch):
    with web_camera(lambda: [http_ok(JPEG)]) as (other, asked_of_other):
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, other)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        moved = f"HTTP/1.0 302 Found\r\nLocation: {other}\r\n\r\n".encode()
        with (
            web_camera(lambda: [moved]) as (url, _),
            pytest.raises(BiddableError, match="redirect"),
        ):
            UrlSource(url).capture()
    assert asked_of_other == []


def test_the_query_is_sent_but_never_shown():
    with web_camera(lambda: [http_ok(JPEG)]) as (url, asked):
        source = UrlSource(f"{url}?key=a%2Fb&name=front door")
        assert source.capture().jpeg == JPEG
    assert (source.name, asked) == (url, ["/frame?key=a%2Fb&name=front%20door"])


@pytest.mark.parametrize(("name", "cause"), [("gone", "No such file"), ("notes", "as a camera")])
def test_a_path_that_is_no_camera_is_an_error(tmp_path, name, cause):
    (tmp_path / "notes").write_text("not a device")
    with pytest.raises(BiddableError, match=cause):
        device.DeviceSource(str(tmp_path / name)).capture()


def test_frames_that_a_device_queued_before_the_call_are_dropped(tmp_path, monkeypatch):
    """A pipe of stamped frames stands in for the driver's queue, since CI has no V4L2 device."""
    monkeypatch.setattr(device, "WARM_UP_SECONDS", 0)
    monkeypatch.setattr(device, "CAPTURE_SECONDS", 30)
    pipe, scene, filmed = str(tmp_path / "video"), [RED], []
    os.mkfifo(pipe)

    def film():
        with suppress(av.FFmpegError), av.open(pipe, "w", "nut", {"flush_packets": "1"}) as out:
            stream = out.add_stream("rawvideo", width=16, height=16, pix_fmt="rgb24")
            stream.codec_context.time_base = Fraction(1, 1000)
            while scene:
                stamp, colour = int(time.time() * 1000), scene[-1:] or [RED]
                frame = av.VideoFrame.from_image(Image.new("RGB", (16, 16), colour[0]))
                frame.pts, frame.time_base = stamp, Fraction(1, 1000)
                out.mux(stream.encode(frame))
                filmed.append(stamp)
                time.sleep(0.005)

    threading.Thread(target=film, daemon=True).start()
    source = device.DeviceSource(pipe, "nut")
    assert shows(source.capture().jpeg, RED)
    queued = len(filmed) + 5
    wait_for(lambda: len(filmed) > queued, "frames to queue up")
    scene.append(BLUE)
    assert shows(source.capture().jpeg, BLUE)
    scene.clear()
    source.rest()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *itertools.product(
            ["camera_url"], ["file:///frame", "duck:8080", "http://", "http://a:b/"]
        ),
        ("camera_url", "http://me:secret@duck.invalid/frame"),
        *itertools.product(["camera_mount"], ["1,2", "1,2,nan", "front", 3]),
        ("camera_rate", 31),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(BiddableError, match=f"bad parameter {name}"):
        validate(CameraSettings, {name: value})


@pytest.mark.parametrize("written", ["0.1,0,0.2", "[0.1, 0, 0.2]", "0.1 0 0.2", [0.1, 0.0, 0.2]])
def test_a_mount_as_people_write_it(written):
    assert validate(CameraSettings, {"camera_mount": written}).mount == mounted(0.1, 0, 0.2)


@quick
@given(*[st.floats(-3, 3)] * 3)
def test_a_mount_gives_the_optical_axes(roll, pitch, yaw):
    *axis, w = mounted(0, 0, 0, roll, pitch, yaw).orientation
    turned = [v + 2 * np.cross(axis, np.cross(axis, v) + w * v) for v in np.eye(3)]
    forward, left, up = rotation(yaw, pitch, roll).T
    assert np.allclose(turned, [-left, -up, forward])


def test_a_frames_size_picks_the_ducks_lens():
    assert lens_for(360, 640, duck.CAMERA.lenses) == duck.SIMULATED_LENS
    assert lens_for(720, 1280, duck.CAMERA.lenses).cx == pytest.approx(360 - 115, abs=1)
    assert lens_for(1080, 1920, duck.CAMERA.lenses).fy == pytest.approx(1061.8 * 1.5)
    assert lens_for(1280, 720, duck.CAMERA.lenses) is None


def test_a_duck_behind_an_unknown_socket_needs_camera_url():
    assert duck.frame_url(DuckLinkSettings()) == "http://127.0.0.1:8080/frame"
    with pytest.raises(BiddableError, match="set camera_url"):
        duck.frame_url(DuckLinkSettings(duck_socket="forwarded.sock"))


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the ssh client")
@pytest.mark.parametrize(("host", "shown"), [("duck.invalid", "duck.invalid"), ("::1", "[::1]")])
def test_duck_host_says_where_the_camera_is(host, shown):
    link = DuckLinkSettings.model_construct(duck_host=f"microduck@{host}")
    assert duck.frame_url(link) == f"http://{shown}:8080/frame"
