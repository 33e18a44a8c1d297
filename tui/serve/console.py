"""The staff's Textual screens, drawn by a terminal inside the page."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

LARGEST_PACKET_BYTES = 65_536
MOST_CELLS = 1000  # Across or down.
ESCAPE_S = 0.05  # A lone Escape is known only by what does not follow it.
# The other screen, mouse reports, no cursor, bracketed paste.
_SET_UP = "\x1b[?1049h\x1b[?1000h\x1b[?1003h\x1b[?1015h\x1b[?1006h\x1b[?25l\x1b[?2004h"


class ConsoleDriver(Driver):
    """The app runs whether or not a terminal is there, and draws everything afresh for each new one."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._output: asyncio.Queue[bytes] | None = None

    @property
    def is_web(self) -> bool:
        return True

    def write(self, data: str) -> None:
        if self._output:
            self._output.put_nowait(data.encode(errors="replace"))

    def start_application_mode(self) -> None:
        self._resize(80, 24)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        self._output = None

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=15, compress=False, max_msg_size=LARGEST_PACKET_BYTES)
        await socket.prepare(request)
        output = self._output = asyncio.Queue()
        parser = XTermParser()
        self.write(_SET_UP)
        with suppress(KeyError, ValueError):
            self._resize(int(request.query["width"]), int(request.query["height"]))
        sending = asyncio.create_task(_send(output, socket))
        try:
            async for message in socket:
                is_wanted = message.type == WSMsgType.TEXT and self._output is output
                match message.json() if is_wanted else None:
                    case ["stdin", str(keys)] if keys:
                        await self._type(keys, parser)
                    case ["resize", {"width": int(columns), "height": int(rows)}]:
                        self._resize(columns, rows)
        finally:
            sending.cancel()
            if self._output is output:
                self._output = None
        return socket

    async def _type(self, keys: str, parser: XTermParser) -> None:
        for event in parser.feed(keys):
            self.process_message(event)
        if keys.endswith("\x1b"):
            await asyncio.sleep(3 * ESCAPE_S)
            for event in parser.tick():
                self.process_message(event)

    def _resize(self, columns: int, rows: int) -> None:
        size = Size(*(min(max(1, cells), MOST_CELLS) for cells in (columns, rows)))
        self._size = size
        self.send_message(events.Resize(size, size))
        self._app.call_later(self._app.refresh)


async def _send(output: asyncio.Queue[bytes], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_bytes(await output.get())
