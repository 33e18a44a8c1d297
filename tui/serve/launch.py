"""Runs the app, its page and any paired tablet's in one process, until one of them is closed."""

import asyncio
import signal
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Literal

from aiohttp import web

from ...device.store.locations import home_folder
from ..app import Launch, VoxcogApp, terminal_to_ourselves
from ..start import give_screenings
from ..web.display import WebPage
from ..web.pairing import Pairing
from .browser import find_chromium, in_full_screen, in_window
from .console import ConsoleDriver
from .server import Server


@dataclass(frozen=True, kw_only=True)
class Serving:
    console: Literal["window", "full_screen", "address", "terminal"] = "window"
    """Where this device's own screen is. For an address, nothing is opened."""
    port: int = 0
    pair_at: IPv4Address | None = None
    pair_port: int = 0


async def serve(launch: Launch, serving: Serving) -> None:
    in_terminal = serving.console == "terminal"
    async with AsyncExitStack() as stack:
        stack.enter_context(terminal_to_ourselves() if in_terminal else nullcontext())
        app = VoxcogApp(launch, give_screenings, None if in_terminal else ConsoleDriver)
        if serving.pair_at:
            app.tablet = Pairing(serving.pair_at, home_folder() / "pairing", launch.language)
            stack.push_async_callback(app.tablet.stop)
            await app.tablet.start(serving.pair_port)
        if not in_terminal:
            await _open_page(app, serving, stack)
        loop = asyncio.get_running_loop()
        # Windows has this, and lacks the loop's own signal handlers.
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(app.exit))
        if error := await app.run_async():
            raise error


async def _open_page(app: VoxcogApp, serving: Serving, stack: AsyncExitStack) -> None:
    async def console(request: web.Request) -> web.StreamResponse:
        if not isinstance(app._driver, ConsoleDriver):
            raise web.HTTPServiceUnavailable
        return await app._driver.connect(request)

    chromium = find_chromium() if serving.console == "full_screen" else ""
    page = app.page = WebPage(app.launch.language)
    server = Server(page, console)
    stack.push_async_callback(server.stop)
    address = await server.start(serving.port)
    print(f"voxcog is at {address}\nKeep this address to yourself. Ctrl+C stops.", flush=True)
    if serving.console == "address":
        return
    tablet = app.tablet.page.link if app.tablet else None
    browsing = asyncio.create_task(
        in_full_screen(address, page.link, chromium) if chromium else in_window(address, page.link, tablet)
    )
    browsing.add_done_callback(lambda task: None if task.cancelled() else app.exit(task.exception()))
    stack.callback(browsing.cancel)
