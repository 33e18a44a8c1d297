"""A web server for one page on one device: whoever else reaches it could otherwise type into the app."""

import asyncio
import secrets
from pathlib import Path

import textual_serve
from aiohttp import web
from aiohttp.typedefs import Handler

from .session import run_session

LOOPBACK = "127.0.0.1"
HANDOVER_S = 5.0  # A reloaded page connects while the app behind the old one is still closing.
BUSY = 4000  # The close code that the page words as "open in another window".

_PAGE = Path(__file__).with_name("page")
_TERMINAL = Path(textual_serve.__file__).with_name("static")
_FILES = {
    "": _PAGE / "index.html",
    "page.css": _PAGE / "page.css",
    "page.js": _PAGE / "page.js",
    "xterm.css": _TERMINAL / "css/xterm.css",
    "textual.js": _TERMINAL / "js/textual.js",
    "mono.ttf": _TERMINAL / "fonts/RobotoMono-VariableFont_wght.ttf",
}
_HEADERS = {
    # The terminal writes its own <style> elements, and pictures arrive as data.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server:
    """Runs `command`, a Textual app, for the one page that knows this launch's token."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        # In the path and not in a cookie, which browsers also send to other users' ports on this host.
        self._token = secrets.token_urlsafe(24)
        self._host = ""
        self._seat = asyncio.Lock()
        self._socket: web.WebSocketResponse | None = None

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self._admits(request):
                raise web.HTTPForbidden(text="Open the address that `voxcog serve` printed.")
            return await handler(request)

        site = web.Application(middlewares=[guard])
        site.add_routes([web.get("/{token}/socket", self._connect), web.get("/{token}/{name:.*}", _file)])
        site.on_shutdown.append(self._hang_up)
        self._runner = web.AppRunner(site, access_log=None)

    async def start(self, port: int = 0) -> str:
        """Listen on `port`, or on any that is free, and return the page's address."""
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, port).start()
        self._host = f"{LOOPBACK}:{self._runner.addresses[0][1]}"
        return f"http://{self._host}/{self._token}/"

    async def stop(self) -> None:
        await self._runner.cleanup()

    def _admits(self, request: web.Request) -> bool:
        """Host stops a name that was pointed at this device, Origin other pages, the token other users."""
        own_origin = f"http://{self._host}"
        origin = request.headers.get("Origin", "" if "Upgrade" in request.headers else own_origin)
        token = request.match_info.get("token", "")
        return (
            request.host == self._host
            and origin == own_origin
            and token.isascii()
            and secrets.compare_digest(token, self._token)
        )

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=15, compress=False)
        await socket.prepare(request)
        try:
            await asyncio.wait_for(self._seat.acquire(), HANDOVER_S)
        except TimeoutError:
            await socket.close(code=BUSY)
            return socket
        self._socket = socket
        try:
            await run_session(self._command, socket, request.query)
        finally:
            self._seat.release()
        return socket

    async def _hang_up(self, _: web.Application) -> None:
        if self._socket is not None:
            await self._socket.close()


async def _file(request: web.Request) -> web.FileResponse:
    if (path := _FILES.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=_HEADERS)
