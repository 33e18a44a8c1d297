"""A tablet: Chromium with a touch screen, showing the page of `voxcog serve`."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
DISPLAY = {"width": 800, "height": 480}
PATIENCE_MS = 60_000
_LINES = """Array.from({length: window.terminal?.rows ?? 0},
    (_, y) => terminal.buffer.active.getLine(y).translateToString())"""


@contextmanager
def serving(bundle_folder, *options):
    """The address that the real command prints."""
    command = [sys.executable, "-m", "voxcog", "serve", "--no-browser", f"--bundle={bundle_folder}", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class Tablet:
    def __init__(self, page):
        self.page, self.requests, self.errors = page, [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", self.errors.append)

    @property
    def lines(self):
        return self.page.evaluate(_LINES)

    @property
    def box(self):
        return self.page.locator(".xterm-screen").bounding_box()

    def sees(self, text):
        found = f"text => {_LINES}.some(line => line.includes(text))"
        self.page.wait_for_function(found, arg=text, polling=100)

    def taps(self, text):
        """The lowest place where `text` stands, since buttons are at the bottom."""
        self.sees(text)
        lines, box = self.lines, self.box
        row = max(at for at, line in enumerate(lines) if text in line)
        across, down = (lines[row].index(text) + len(text) / 2) / len(lines[row]), (row + 0.5) / len(lines)
        self.page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def zooms(self, factor):
        """The browser's own zoom. An emulated pixel ratio would size the terminal's canvas wrongly."""
        settings = self.page.context.new_page()
        settings.goto("chrome://settings")
        settings.evaluate("factor => chrome.settingsPrivate.setDefaultZoom(factor)", factor)
        settings.close()
        self.page.wait_for_function("factor => devicePixelRatio === factor", arg=factor)
        self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


@contextmanager
def tablet(address):
    with sync_playwright() as playwright:
        (page,) = playwright.chromium.launch_persistent_context(
            "", executable_path=CHROMIUM, args=["--disable-gpu"], viewport=DISPLAY, has_touch=True
        ).pages
        page.set_default_timeout(PATIENCE_MS)
        device = Tablet(page)
        page.goto(address)
        yield device
