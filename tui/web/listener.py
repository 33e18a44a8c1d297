"""A web server for one page. Whatever is not that page, on that address, gets nothing."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping
from importlib import resources
from pathlib import Path
from ssl import SSLContext

from aiohttp import web
from aiohttp.typedefs import Handler

from .display import WebPage

_STATIC = Path(__file__).with_name("static")
_TYPEFACE = Path(str(resources.files("fontpkg_atkinson_hyperlegible")))
STYLE = {
    "page.css": _STATIC / "page.css",
    "regular.ttf": _TYPEFACE / "files/AtkinsonHyperlegible-Regular.ttf",
    "bold.ttf": _TYPEFACE / "files/AtkinsonHyperlegible-Bold.ttf",
}
_FILES = {"": _STATIC / "index.html"} | STYLE | {path.name: path for path in _STATIC.glob("*.js")}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".ttf": "font/ttf"}
POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With none at all, a form's Origin would be "null".
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Listener:
    def __init__(
        self, routes: Iterable[web.RouteDef], admits: Callable[[web.Request], bool], refusal: str
    ) -> None:
        self.origin = ""

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if request.body_exists:  # Nothing here takes an upload, so none is read.
                refused = web.Response(status=413, text=refusal)
                refused.force_close()
                return refused
            if not (self._is_own(request) and admits(request)):
                raise web.HTTPForbidden(text=refusal)
            return await handler(request)

        site = web.Application(middlewares=[guard])
        site.add_routes(routes)
        site.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(site, access_log=None, lingering_time=0, shutdown_timeout=1)

    async def start(self, address: str, port: int, tls: SSLContext | None = None) -> None:
        """On any port that is free, if `port` is 0."""
        await self._runner.setup()
        await web.TCPSite(self._runner, address, port, ssl_context=tls).start()
        (scheme, usual_port), port = ("https", 443) if tls else ("http", 80), self._runner.addresses[0][1]
        self.origin = f"{scheme}://{address}" + ("" if port == usual_port else f":{port}")

    async def stop(self) -> None:
        await self._runner.cleanup()

    def _is_own(self, request: web.Request) -> bool:
        """Host stops a name that was pointed at this device, and Origin other pages in the same browser."""
        only_reads = request.method == "GET" and "Upgrade" not in request.headers
        origin = request.headers.get("Origin", self.origin if only_reads else "")
        return f"{request.scheme}://{request.host}" == origin == self.origin


def is_secret(given: str, secret: str) -> bool:
    return bool(secret) and given.isascii() and secrets.compare_digest(given, secret)


def page_routes(page: WebPage, prefix: str) -> list[web.RouteDef]:
    async def document(_: web.Request) -> web.Response:
        """Only while a view offers it."""
        if not (pdf := page.panel.view.document):
            raise web.HTTPNotFound
        framed = {"Content-Security-Policy": "frame-ancestors 'self'"}  # A kiosk prints it from a frame.
        return web.Response(body=pdf, content_type="application/pdf", headers=framed)

    return [
        web.get(f"{prefix}/socket", page.link.connect),
        web.get(f"{prefix}/voxcog.pdf", document),
        web.get(f"{prefix}/{{name:[^/]*}}", files(_FILES)),
    ]


def files(
    paths: Mapping[str, Path], policy: str = POLICY
) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def send(request: web.Request) -> web.Response:
        if (path := paths.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        # Windows would look the type up in its registry, which often calls a script plain text.
        headers = {"Content-Type": _TYPES[path.suffix], "Content-Security-Policy": policy}
        return web.Response(body=path.read_bytes(), headers=headers)

    return send


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
