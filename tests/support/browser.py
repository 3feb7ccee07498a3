"""Headless Chromium on a graph's cockpit."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 30_000
FLAGS = [
    "--disable-quic",
    "--no-proxy-server",
    # Nothing is looked up, so nothing can leave this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-swiftshader",
]


def page_address(graph):
    return re.search(r"https?://\S+", graph.client.health["web_node"].message)[0]


@contextmanager
def chromium(*flags):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*FLAGS, *flags])


def open_cockpit(context, address, drawn=False):
    """Without `drawn` there is no 3D view, which a machine with no GPU pays dearly for."""
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    if not drawn:
        page.route("**/scene.js", lambda route: route.abort())
    page.goto(address)
    expect(page.locator("#posture")).to_have_attribute("data-posture", re.compile("^(?!unknown)"))
    expect(page.locator("#offline")).to_be_hidden()
    return page


def say(page, text):
    page.locator("#text").focus()
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
