"""Carries keys from the page to one run of the app, and its screen and pictures back."""

import json
import shlex
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager
from textual_serve.server import to_int

FOR_THE_PAGE = ("pictures", "keyboard")
"""The app's own packets. textual-serve's others open addresses and downloads, which a kiosk must not."""


class _App(AppService):
    async def on_meta(self, data: bytes) -> None:
        packet = json.loads(data)
        if packet["type"] in FOR_THE_PAGE:
            await self.remote_write_str(json.dumps([packet["type"], packet]))

    async def run(self) -> None:
        await super().run()
        await self.remote_close()  # Also after a crash, which would otherwise leave a frozen page.
        if self._process:
            await self._process.wait()  # The next run needs its microphone.


async def run_session(command: list[str], socket: web.WebSocketResponse, query: Mapping[str, str]) -> None:
    """Returns when both the page and the app have closed. Either one closes the other."""

    async def send(data: bytes | str) -> None:
        # The app must be able to write on until it has closed its store.
        with suppress(ConnectionError):
            await (socket.send_bytes(data) if isinstance(data, bytes) else socket.send_str(data))

    async def close() -> None:
        await socket.close()

    app = _App(
        shlex.join(command), write_bytes=send, write_str=send, close=close, download_manager=DownloadManager()
    )
    await app.start(to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24))
    try:
        async for message in socket:
            match message.json() if message.type == WSMsgType.TEXT else None:
                case ["stdin", str(keys)]:
                    await app.send_bytes(keys.encode(errors="replace"))
                case ["resize", {"width": int(columns), "height": int(rows)}]:
                    await app.set_terminal_size(columns, rows)
    finally:
        await app.stop()
