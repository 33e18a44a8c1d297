"""A tablet: Chromium with a touch screen, showing the page of `voxcog serve`."""

import os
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
LAUNCH = {
    "executable_path": CHROMIUM,
    "args": ["--disable-gpu", "--no-proxy-server", "--auto-accept-camera-and-microphone-capture"],
    "ignore_default_args": ["--mute-audio"],
}
_CONSOLE_LINES = """(() => {
    const frame = document.querySelector("#console:not([inert])"), terminal = frame?.contentWindow.terminal;
    const line = (_, y) => terminal.buffer.active.getLine(y).translateToString();
    return Array.from({length: terminal?.rows ?? 0}, line);
})()"""


@contextmanager
def serving(bundle_folder, *options, **environment):
    """The address that the real command prints."""
    command = [sys.executable, "-m", "voxcog", "serve", "--no-browser", f"--bundle={bundle_folder}", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class Tablet:
    def __init__(self, page):
        self.page, self.requests, self.errors = page, [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", self.errors.append)

    def sees(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def taps(self, *labels):
        """Each as soon as it can be pressed. Returns where the last tap fell."""
        for label in labels:
            button = self.button(label).element_handle()
            button.wait_for_element_state("enabled")
            box = button.bounding_box()
            button.tap()
            button.wait_for_element_state("hidden")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @property
    def console(self):
        """Its lines. It is drawn on a canvas, so they come from the terminal itself."""
        return self.page.evaluate(_CONSOLE_LINES)

    def sees_in_console(self, text):
        found = f"text => {_CONSOLE_LINES}.some(line => line.includes(text))"
        self.page.wait_for_function(found, arg=text, polling=100)

    def taps_in_console(self, text):
        """The lowest place where `text` stands, since buttons are at the bottom."""
        self.sees_in_console(text)
        lines = self.console
        box = self.page.frame_locator("#console").locator(".xterm-screen").bounding_box()
        row = max(at for at, line in enumerate(lines) if text in line)
        across, down = (lines[row].index(text) + len(text) / 2) / len(lines[row]), (row + 0.5) / len(lines)
        self.page.touchscreen.tap(
            *(at := (box["x"] + across * box["width"], box["y"] + down * box["height"]))
        )
        return at


@contextmanager
def tablet(address, **launch):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**LAUNCH | launch)
        device = Tablet(browser.new_page(viewport=DISPLAY, has_touch=True))
        device.page.goto(address)
        yield device
