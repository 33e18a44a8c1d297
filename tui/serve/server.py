"""The device's own page, on loopback. Whoever else reached it could read results, and type."""

import secrets
from pathlib import Path

import textual_serve
from aiohttp import web
from aiohttp.typedefs import Handler

from ..web.display import WebPage
from ..web.link import ENDED
from ..web.listener import Listener, files, is_secret, page_routes

LOOPBACK = "127.0.0.1"

_OWN = Path(__file__).with_name("static")
_TERMINAL = Path(textual_serve.__file__).with_name("static")
_CONSOLE_FILES = {
    "": _OWN / "console.html",
    "console.css": _OWN / "console.css",
    "console.js": _OWN / "console.js",
    "xterm.css": _TERMINAL / "css/xterm.css",
    "textual.js": _TERMINAL / "js/textual.js",
    "mono.ttf": _TERMINAL / "fonts/RobotoMono-VariableFont_wght.ttf",
}
# The terminal writes its own <style> elements, and lies in a frame of the page.
_CONSOLE_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)


class Server:
    """For the one browser that knows this launch's token."""

    def __init__(self, page: WebPage, console: Handler) -> None:
        self._page = page
        # In the path and not in a cookie, which browsers also send to other users' ports on this host.
        self._token = secrets.token_urlsafe(24)
        routes = [
            web.get("/{token}/console/socket", console),
            web.get("/{token}/console/{name:[^/]*}", files(_CONSOLE_FILES, _CONSOLE_POLICY)),
            *page_routes(page, "/{token}"),
        ]
        self._listener = Listener(routes, self._admits, "Open the address that `voxcog serve` printed.")

    async def start(self, port: int = 0) -> str:
        """Returns the page's address."""
        await self._listener.start(LOOPBACK, port)
        return f"{self._listener.origin}/{self._token}/"

    async def stop(self) -> None:
        await self._page.link.hang_up(ENDED)
        await self._listener.stop()

    def _admits(self, request: web.Request) -> bool:
        return is_secret(request.match_info.get("token", ""), self._token)
