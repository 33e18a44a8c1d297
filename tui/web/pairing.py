"""Lets one tablet on the local network be the person's screen, until it is unpaired or voxcog ends."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import IPv4Address
from pathlib import Path

from aiohttp import web
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...device.languages.wording import Wording
from .certificates import load_authority, tls_for
from .display import WebPage
from .link import ENDED, UNPAIRED
from .listener import STYLE, Listener, files, is_secret, page_routes

CODE_LIFE_S = 300.0
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that is mistaken for another.
CODE_LENGTH = 10  # 49 bits, which nobody guesses in five minutes.
COOKIE = "__Host-voxcog"

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("static")), autoescape=True, undefined=StrictUndefined
)


class Pairing:
    def __init__(self, address: IPv4Address, folder: Path, language: str) -> None:
        self.page = WebPage(language, is_paired=True)
        self.authority = load_authority(folder)
        self._address = address
        self._tls = tls_for(address, self.authority, folder)
        self._say = Wording(language)
        self._code, self._code_ends_s = "", 0.0
        self._token = ""
        routes = [
            web.get("/pair/{code}", self._invite),
            web.post("/pair/{code}", self._pair),
            web.get("/pair/{code}/{name}", files(STYLE)),
            *page_routes(self.page, ""),
        ]
        self._listener = Listener(routes, self._admits, self._say("pair-refused"))

    async def start(self, port: int) -> None:
        await self._listener.start(str(self._address), port, self._tls)

    async def stop(self) -> None:
        await self.page.link.hang_up(ENDED)
        await self._listener.stop()

    @property
    def is_paired(self) -> bool:
        return bool(self._token)

    @property
    def code_left_s(self) -> float:
        return max(0.0, self._code_ends_s - time.monotonic()) if self._code else 0.0

    def new_code(self) -> str:
        """The address to open on the tablet. It works once, and not while another is paired."""
        self._code, self._code_ends_s = _random_code(), time.monotonic() + CODE_LIFE_S
        return f"{self._listener.origin}/pair/{self._code}"

    def withdraw_code(self) -> None:
        self._code = ""

    async def unpair(self) -> None:
        self._token = self._code = ""
        await self.page.link.hang_up(UNPAIRED)

    @asynccontextmanager
    async def trust_guide(self) -> AsyncIterator[str]:
        """The address of the certificate and its instructions. It lacks TLS, so it opens nothing else."""
        code = _random_code()

        async def guide(request: web.Request) -> web.Response:
            return self._html("trust.html", request)

        async def certificate(_: web.Request) -> web.Response:
            return web.Response(body=self.authority.public_file, content_type="application/x-x509-ca-cert")

        routes = [
            web.get("/{code}", guide),
            web.get("/{code}/voxcog.crt", certificate),
            web.get("/{code}/{name}", files(STYLE)),
        ]
        listener = Listener(
            routes,
            lambda request: is_secret(request.match_info.get("code", ""), code),
            self._say("pair-refused"),
        )
        try:
            await listener.start(str(self._address), 0)
            yield f"{listener.origin}/{code}"
        finally:
            await listener.stop()

    def _admits(self, request: web.Request) -> bool:
        if "code" in request.match_info:
            is_open = self.code_left_s > 0 and not self.is_paired
            return is_open and is_secret(request.match_info["code"], self._code)
        return is_secret(request.cookies.get(COOKIE, ""), self._token)

    async def _invite(self, request: web.Request) -> web.Response:
        """Only its button uses the code up, since a camera app may fetch the address for a preview."""
        return self._html("pair.html", request)

    async def _pair(self, _: web.Request) -> web.Response:
        self._code, self._token = "", secrets.token_urlsafe(32)
        response = web.Response(status=303, headers={"Location": "/"})
        # In a cookie and not in the address, which browsers share with their owner's other devices.
        response.set_cookie(COOKIE, self._token, secure=True, httponly=True, samesite="Lax")
        return response

    def _html(self, name: str, request: web.Request) -> web.Response:
        text = _TEMPLATES.get_template(name).render(
            say=self._say, base=request.path, authority=self.authority
        )
        return web.Response(text=text, content_type="text/html")


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
