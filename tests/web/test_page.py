"""The page in headless Chromium, on a live graph with a simulated duck."""

import http.server
import math
import os
import re
import signal
import threading
import time
from contextlib import contextmanager, suppress

import av
import numpy as np
import pytest
from playwright.sync_api import expect
from support.browser import CHROMIUM, chromium, open_cockpit, page_address, say
from support.graph import running_graph
from support.waiting import wait_for

from biddable import msg
from biddable.actions.catalogue import Call
from biddable.nodes import topics
from biddable.web.settings import TOKEN_VARIABLE

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
TOKEN = "correct horse battery"
# As long as the gate allows, so that a starved browser does not pass for a dead one.
PATIENT = {"state_timeout": 2, "cmd_vel_timeout": 1, "input_timeout": 3, "confirm_timeout": 120}
MICROPHONE = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


@pytest.fixture(scope="module")
def duck():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(TOKEN_VARIABLE, TOKEN)
        settings = {"web": True, "web_port": 0, "camera": "auto", "sim_speed": 4, **PATIENT}
        with running_graph(robot="duck", **settings) as graph:
            yield graph


@pytest.fixture(scope="module")
def browser():
    with chromium(*MICROPHONE) as browser:
        yield browser


@pytest.fixture
def graph(duck):
    duck.client.finish(duck.client.stop())
    duck.restore()
    return duck


@contextmanager
def signed_in(browser, graph, **options):
    address, errors = page_address(graph), []
    with browser.new_context(**{"viewport": {"width": 960, "height": 600}, **options}) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        context.request.post(f"{address}/login", data=TOKEN, headers={"Origin": address})
        yield context
    assert errors == []


@pytest.fixture(scope="module")
def desktop(browser, duck):
    with signed_in(browser, duck) as context:
        yield context


@pytest.fixture
def page(desktop, graph):
    """Shared, since opening one costs more than most tests do."""
    page = desktop.pages[0] if desktop.pages else open_cockpit(desktop, page_address(graph))
    page.locator("#text").fill("")
    for key in ("w", "Shift", "a", "Escape"):
        page.keyboard.up(key)
    page.keyboard.press("Escape")
    return page


def gate(graph):
    return graph.client.input.gate


def awaited(graph, kind, **fields):
    """Waits for an event of a kind to have these fields."""

    def found():
        events = [event for event in graph.events if isinstance(event, kind)]
        return next((e for e in events if all(getattr(e, k) == fields[k] for k in fields)), None)

    return wait_for(found, f"{kind.__name__} {fields}")


def entry(page, event):
    return page.locator(f'.entry[data-id="{event.origin.id}"]')


def start_walking(page, graph):
    say(page, "walk forward 2 metres" if graph.simulator.truth()["x"] < 0 else "walk back 2 metres")
    page.click("#yes")
    wait_for(lambda: gate(graph).running and graph.simulator.truth()["moving"], "the walk")
    page.keyboard.press("Escape")
    return awaited(graph, msg.Verdict, rule="confirmed")


def drive(graph, release, press):
    """A press is rightly dropped if the machine stalls, so it may take more than one."""

    def driving():
        release()
        press()
        return graph.client.wait(lambda: gate(graph).driving and graph.client.state.moving, 3)

    wait_for(driving, "the robot to be driven", 60)


def hold(page, graph, key):
    drive(graph, lambda: page.keyboard.up(key), lambda: page.keyboard.down(key))


def assert_it_halts_for_good(graph):
    wait_for(lambda: not (gate(graph).driving or graph.simulator.truth()["moving"]), "the halt")
    graph.wait_until_idle()
    graph.let_pass(0.5)
    assert not gate(graph).driving
    assert not graph.simulator.truth()["moving"]


def test_a_typed_command_moves_the_robot_and_typing_never_drives(page, graph):
    page.locator("#text").focus()
    page.keyboard.type("please sit down\n")
    row = entry(page, awaited(graph, msg.Result, outcome="done"))
    assert graph.simulator.truth()["posture"] == "sitting"
    expect(page.locator("#posture")).to_have_text("Sitting")
    expect(row.locator(".heard")).to_have_text("please sit down")
    expect(row.locator(".tag")).to_have_text(["Phrase", "Acceptedallowed", "Done"])
    expect(row.locator(".legend span")).to_contain_text(["Understand", "Judge", "Act"])
    assert sum(isinstance(event, msg.Verdict) for event in graph.events) == 1
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    expect(page.locator("#posture")).to_have_text("Standing")


def test_no_declines_and_yes_confirms(page, graph):
    before = graph.simulator.truth()["yaw"]
    page.get_by_role("button", name="Turn right").click()
    page.click("#no")
    awaited(graph, msg.Result, rule="declined")
    assert graph.simulator.truth()["yaw"] == before
    say(page, "左に20度回って")
    expect(page.locator("#question p")).to_contain_text("左に20度")
    page.click("#yes")
    awaited(graph, msg.Result, outcome="done")
    assert graph.simulator.truth()["yaw"] - before == pytest.approx(math.radians(20), abs=0.2)
    expect(page.locator("#question")).to_be_hidden()


def test_a_yes_that_began_on_one_question_does_not_answer_the_next(page, graph):
    graph.client.request([Call("kick_left")])
    expect(page.locator("#question code")).to_have_text("kick_left")
    expect(page.locator("#yes")).to_be_enabled()
    page.hover("#yes")
    page.mouse.down()
    second = graph.client.request([Call("roulade")])
    expect(page.locator("#question code")).to_have_text("roulade")
    expect(page.locator("#yes")).to_be_enabled()
    page.mouse.up()
    graph.let_pass(0.3)
    assert gate(graph).question == second.id


def test_promise_2_text_begun_before_a_stop_does_not_run_after_it(page, graph):
    page.locator("#text").focus()
    page.keyboard.type("si")
    stop = graph.client.finish(graph.client.stop())
    expect(page.locator(f'.entry[data-id="{stop.id}"] .result')).to_be_visible()
    page.keyboard.type("t\n")
    awaited(graph, msg.Result, rule="superseded")


def test_promise_6_a_key_takes_over_a_running_goal(page, graph):
    say(page, "explore")
    page.click("#yes")
    goal = wait_for(lambda: gate(graph).running and gate(graph).goal, "the goal")
    page.keyboard.press("Escape")
    for idle in "21or":
        page.keyboard.press(idle)
    expect(page.locator(".entry code.heard").last).to_contain_text("posture=")
    assert gate(graph).goal == goal
    hold(page, graph, "a")
    expect(page.locator('[data-key="A"]')).to_have_class("lit")
    page.keyboard.up("a")
    expect(page.locator(f'.entry[data-id="{goal}"] .result')).to_have_text("Stoppedtakeover")
    expect(page.locator(".entry.took_over kbd").last).to_have_text("A")
    assert_it_halts_for_good(graph)
    assert not gate(graph).goal


def test_promise_6_an_action_key_takes_over_and_asks_nothing(page, graph):
    start_walking(page, graph)
    page.keyboard.press("k")
    done = awaited(graph, msg.Result, outcome="done")
    assert [step.action for step in done.steps] == ["kick_right"]
    expect(page.locator(".entry.took_over kbd").last).to_have_text("K")


@pytest.mark.parametrize("stopper", ["space", "someone else"])
def test_promise_6_after_a_stop_a_held_key_must_be_pressed_again(page, graph, stopper):
    hold(page, graph, "w")
    page.keyboard.press("Space") if stopper == "space" else graph.client.stop()
    awaited(graph, msg.Result, rule="stop")
    # The keyboard's own repeat.
    page.keyboard.down("w")
    page.keyboard.press("Shift")
    assert_it_halts_for_good(graph)
    hold(page, graph, "w")


def test_promise_2_the_emergency_stop_latches_until_it_is_reset(page, graph):
    walk = start_walking(page, graph)
    page.click("#emergency")
    expect(entry(page, walk).locator(".result")).to_contain_text("Stopped")
    expect(page.locator("#latch")).to_be_visible()
    page.keyboard.press("w")
    say(page, "sit down")
    awaited(graph, msg.Result, rule="latched")
    page.click("#reset")
    expect(page.locator("#latch")).to_be_hidden()
    assert_it_halts_for_good(graph)


def test_promise_7_losing_the_focus_halts_the_robot(page, graph):
    hold(page, graph, "w")
    # A headless page always has the focus, so it is only told that it has lost it.
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert_it_halts_for_good(graph)


def test_promise_7_closing_the_tab_ends_its_walk_though_another_is_open(page, desktop, graph):
    tab = open_cockpit(desktop, page_address(graph))
    walk = start_walking(tab, graph)
    tab.close()
    expect(entry(page, walk).locator(".result")).to_contain_text("Stopped")
    assert_it_halts_for_good(graph)


def test_promise_7_a_connection_that_falls_silent_ends_its_walk(page, graph):
    walk = start_walking(page, graph)
    page.evaluate("""() => {
        window.send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () { window.muted = this; };
    }""")
    awaited(graph, msg.Result, rule="input_lost")
    expect(page.locator("#offline")).to_be_visible()
    # The stops take another way.
    page.click("#emergency")
    wait_for(lambda: gate(graph).latched, "the latch")
    page.evaluate("WebSocket.prototype.send = window.send; window.muted.close()")
    expect(entry(page, walk).locator(".result")).to_have_text("Stoppedinput_lost")


def test_markup_is_shown_as_text(page, graph):
    markup = "<img src=x onerror=\"document.title='ran'\"><b>bold</b></p>&amp;"
    say(page, markup)
    heard = awaited(graph, msg.Utterance, text=markup)
    replies = topics.publisher(graph.client.node, topics.REPLY)
    wait_for(lambda: replies.get_subscription_count() > 1, "web_node to listen")
    replies.publish(msg.Reply(origin=heard.origin, text=markup, route=markup))
    row = entry(page, heard)
    expect(row.locator(".heard")).to_have_text(markup)
    expect(row.locator(".reply")).to_contain_text(markup)
    expect(row.locator("img, b")).to_have_count(0)


def test_promise_9_another_site_in_the_same_browser_is_refused(desktop, graph):
    class Blank(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    address = page_address(graph)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site,
        desktop.new_page() as tab,
    ):
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        # Another port of the same host, to which the browser even sends the cockpit's cookie.
        tab.goto(f"http://127.0.0.1:{site.server_port}")
        attempt = """async (address) => {
            const blind = { method: "POST", mode: "no-cors", credentials: "include" };
            await fetch(`${address}/emergency`, blind).catch(() => {});
            const socket = new WebSocket(`${address.replace("http", "ws")}/socket`);
            return new Promise((done) => (socket.onopen = socket.onerror = (e) => done(e.type)));
        }"""
        assert tab.evaluate(attempt, address) == "error"
        site.shutdown()
    graph.let_pass(0.3)
    assert not gate(graph).latched


def test_push_to_talk_sends_one_recording_with_the_token_from_its_start(page, graph):
    chunks = []
    graph.client.node.create_subscription(msg.Audio, "audio", chunks.append, topics.COMMANDS)
    page.hover("#speak")
    page.mouse.down()
    expect(page.locator("#speak")).to_have_attribute("aria-pressed", "true")
    speaking = time.monotonic()
    graph.let_pass(1.2)
    page.mouse.up()
    wait_for(lambda: chunks and chunks[-1].last, "the recording")
    assert {(c.recording, c.sample_rate, c.origin.id) for c in chunks} == {
        (True, 16000, chunks[0].origin.id)
    }
    assert chunks[0].origin.input.startswith("page-")
    assert chunks[0].origin.token.time < speaking < chunks[0].origin.sent
    assert np.ptp(np.concatenate([chunk.samples for chunk in chunks]).astype(int)) > 100


def test_on_a_japanese_phone_it_logs_in_and_the_joystick_drives(browser, graph):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(locale="ja-JP", **phone) as context:
        page = context.new_page()
        page.route("**/scene.js", lambda route: route.abort())
        page.goto(page_address(graph))
        page.fill("#token", TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator("#posture")).to_have_text("起立")
        for control in ("#emergency", "#stop", "#joystick", "#text"):
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
        pad, screen = page.locator("#joystick").bounding_box(), context.new_cdp_session(page)

        def touch(kind, *points):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        top = {"x": pad["x"] + pad["width"] / 2, "y": pad["y"] + 8}
        touch("touchStart", top)
        drive(graph, lambda: touch("touchEnd"), lambda: touch("touchStart", top))
        touch("touchEnd")
        assert_it_halts_for_good(graph)
        page.select_option("#language", "zh")
        expect(page.locator("#emergency")).to_have_text("紧急停止")


def orange_in_clip(page, frames):
    """Records the view, and counts the orange pixels low in the middle of the last frame."""
    page.click("#record")
    drawing = """(frames) => new Promise((done) => {
        new MutationObserver(() => --frames || done()).observe(scene, {attributeFilter: ["width"]});
    })"""
    page.evaluate(drawing, frames)
    with page.expect_download() as saved:
        page.click("#record")
    with suppress(av.FFmpegError, IndexError), av.open(saved.value.path()) as clip:
        pixels = list(clip.decode(video=0))[-1].to_ndarray(format="rgb24").astype(int)
        height, width, _ = pixels.shape
        middle = pixels[height // 4 :, width // 3 : -width // 3]
        return (middle[..., 0] - middle[..., 2] > 100).sum()
    return 0


def test_the_3d_view_is_drawn_from_this_server_alone_and_can_be_recorded(browser, graph):
    address, fetched = page_address(graph), []
    with signed_in(browser, graph, viewport={"width": 360, "height": 480}) as context:
        context.on("request", lambda request: fetched.append(request.url))
        page = open_cockpit(context, address, drawn=True)
        expect(page.locator("#scene")).to_have_class("drawn")
        # A starved encoder may drop every frame of a short clip.
        assert any(orange_in_clip(page, frames) > 10 for frames in (3, 8, 20)), "the duck's feet"
    assert all(url.removeprefix("blob:").startswith(address) for url in fetched)


def test_the_camera_pops_out_and_comes_back_by_itself(page, graph):
    with page.expect_popup() as popup:
        page.click("#pop-out")
    with popup.value as window:
        picture = window.locator("#camera img")
        expect(picture).to_be_visible()
        with graph.restarting("camera_node"):
            os.kill(graph.pid("camera_node"), signal.SIGKILL)
        expect(picture).not_to_have_attribute("src", picture.get_attribute("src"))
    expect(page.locator("#camera img")).to_be_visible()


def test_the_token_is_in_no_log_line_or_parameter(graph):
    files = [path.read_text() for path in graph.description.folder.glob("*.yaml")]
    assert TOKEN not in "".join([*graph.log, *files])
    assert re.search(r"\[startup\] .*http://127\.0\.0\.1:\d+", "\n".join(graph.log))
