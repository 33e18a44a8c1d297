"""Opens the device's own page, and notices when its window is gone."""

import asyncio
import shutil
import subprocess
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread

from ...device.store.locations import home_folder
from ...models.errors import VoxcogError
from ..web.link import Link

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
# Nobody is there to answer its questions, or to be trusted with its menus.
KIOSK_FLAGS = (
    "--kiosk",
    "--incognito",
    "--no-first-run",
    "--noerrdialogs",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=Translate,OverscrollHistoryNavigation",
    "--ozone-platform-hint=auto",
    "--autoplay-policy=no-user-gesture-required",
    "--auto-accept-camera-and-microphone-capture",
)
CLOSED_S = 600.0  # Whoever started it from an icon has no terminal in which to stop it.
OPENING_S = 120.0
LOOK_EVERY_S = 0.5


def find_chromium() -> str:
    if not (program := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        raise VoxcogError(
            "--full-screen needs Chromium. On Debian or a Raspberry Pi: sudo apt install chromium"
        )
    return program


async def in_window(address: str, link: Link, other: Link | None) -> None:
    """Returns once neither this page nor the `other` has been open for a long time."""
    async with _doorway(address, link) as doorway:
        Thread(target=webbrowser.open, args=[doorway], daemon=True).start()
    seen_s = time.monotonic()
    while time.monotonic() - seen_s < CLOSED_S:
        await asyncio.sleep(10 * LOOK_EVERY_S)
        if link.is_connected or (other and other.is_connected):
            seen_s = time.monotonic()


async def in_full_screen(address: str, link: Link, chromium: str) -> None:
    """Returns when the browser ends, so that a kiosk's service can start both again."""
    profile, nowhere = f"--user-data-dir={home_folder() / 'browser'}", subprocess.DEVNULL
    browser = None
    try:
        async with _doorway(address, link) as doorway:
            browser = await asyncio.create_subprocess_exec(
                chromium, *KIOSK_FLAGS, profile, doorway, stdout=nowhere, stderr=nowhere
            )
        if code := await browser.wait():
            raise VoxcogError(f"{chromium} ended with the code {code}.")
    finally:
        if browser:
            with suppress(ProcessLookupError):
                browser.terminate()


@asynccontextmanager
async def _doorway(address: str, link: Link) -> AsyncIterator[str]:
    """A file that leads to the page, until that is open. Other users can read a browser's command line.

    A snap's browser may read neither the temporary folder nor a hidden one.
    """
    with tempfile.TemporaryDirectory(prefix="voxcog-opening-", dir=Path.home()) as folder:
        path = Path(folder, "open.html")
        path.write_text(f'<meta http-equiv="refresh" content="0; url={address}">')
        yield path.as_uri()
        deadline_s = time.monotonic() + OPENING_S
        while not link.is_connected and time.monotonic() < deadline_s:
            await asyncio.sleep(LOOK_EVERY_S)
