"""Pairing a tablet as the person's screen, and following it from the console."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from ...device.session.views import PAUSE
from ..app import VoxcogApp
from ..widgets.bar import Gauge
from ..widgets.lettering import as_blocks
from ..widgets.plain import plain
from .form import Form, Values, confirm_quit
from .page import Action, StaffPage

if TYPE_CHECKING:
    from ..web.pairing import Pairing

LOOK_EVERY_S = 0.2
QUIET_ZONE = 3  # Modules. The white page around it supplies the rest.
FOR_STAFF = (PAUSE, "go", "skip", "stop")


class _CodeScreen(StaffPage[bool]):
    def body(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="code")
            with VerticalScroll():
                yield Static(id="intro")

    def show_code(self, address: str, text: str) -> None:
        self.query_one("#code", Static).update(qr_code(address) if address else "")
        self.query_one("#intro", Static).update(plain(text))


class TrustScreen(_CodeScreen):
    leave = "next"

    def __init__(self, tablet: "Pairing", address: str) -> None:
        super().__init__()
        self._authority, self._address = tablet.authority, address

    def actions(self) -> Mapping[str, Action]:
        return {}

    def on_mount(self) -> None:
        address, authority = self._address, self._authority
        self.set_title(self.say("trusting-title"))
        self.show_code(
            address,
            self.say(
                "trusting-intro", address=address, name=authority.name, fingerprint=authority.fingerprint
            ),
        )


class PairScreen(_CodeScreen):
    """It closes once a tablet is paired. The code lasts no longer than the screen."""

    def __init__(self, tablet: "Pairing", leave: str = "back") -> None:
        super().__init__()
        self.leave = leave
        self._tablet = tablet

    def actions(self) -> Mapping[str, Action]:
        return {"first_time": self._trust, "new_code": self._renew}

    async def on_mount(self) -> None:
        self.set_title(self.say("pairing-title"))
        await self._renew()
        self.set_interval(LOOK_EVERY_S, self._look)

    def on_unmount(self) -> None:
        self._tablet.withdraw_code()

    async def _renew(self) -> None:
        address, minutes = self._tablet.new_code(), round(self._tablet.code_left_s / 60)
        self.show_code(address, self.say("pairing-intro", address=address, minutes=minutes))

    async def _trust(self) -> None:
        async with self._tablet.trust_guide() as address:
            await self.app.push_screen_wait(TrustScreen(self._tablet, address))
        await self._renew()

    def _look(self) -> None:
        if self._tablet.is_paired:
            if self.is_active:
                self.dismiss(True)
        elif not self._tablet.code_left_s:
            self.show_code("", self.say("pairing-expired"))


class FollowScreen(StaffPage[bool]):
    """The step, the level and any fault. It is not locked, so it shows no name, stimulus or result."""

    def __init__(self, tablet: "Pairing", is_owners: bool = False) -> None:
        super().__init__()
        self.leave = "quit" if is_owners else ""
        self._tablet = tablet
        self._is_owners = is_owners

    def body(self) -> ComposeResult:
        yield Static(id="step")
        yield Gauge(id="done")
        yield Static(id="listening")
        yield Gauge(id="level")
        yield Static(id="trouble")

    def actions(self) -> Mapping[str, Action]:
        actions: dict[str, Action] = {key: partial(self._press_for_them, key) for key in FOR_STAFF}
        return actions | {"unpair": self._unpair} if self._is_owners else actions

    def on_mount(self) -> None:
        self.set_title(self.say("follow-title"))
        self._look()
        self.set_interval(LOOK_EVERY_S, self._look)

    def _look(self) -> None:
        page = self._tablet.page
        view, is_there = page.panel.view, page.link.is_in_reach
        step = [view.progress, view.task, "" if view.steady else view.headline]
        trouble = [view.text, view.note] if view.halted else []
        texts = {
            "step": " · ".join(" ".join(part.split()) for part in step if part),
            "listening": self.say("follow-listening" if view.listening else "follow-quiet"),
            "trouble": "\n".join([self.say("follow-connected" if is_there else "follow-away"), "", *trouble]),
        }
        for name, text in texts.items():
            if str((line := self.query_one(f"#{name}", Static)).content) != text:
                line.update(plain(text))
        self.query_one("#done", Gauge).fraction = view.done_share
        self.query_one("#level", Gauge).fraction = view.level
        for key in FOR_STAFF:
            self.query_one(f"#{key}").disabled = key not in page.panel.for_staff

    async def _press_for_them(self, key: str) -> None:
        self._tablet.page.panel.press_for_staff(key)

    async def _unpair(self) -> None:
        await self._tablet.unpair()
        self.dismiss(True)


async def have_paired(app: VoxcogApp, tablet: "Pairing") -> bool:
    return tablet.is_paired or bool(await app.push_screen_wait(PairScreen(tablet)))


async def manage_tablet(app: VoxcogApp, tablet: "Pairing") -> None:
    async def unpair(_: Values) -> bool:
        await tablet.unpair()
        return True

    question = Form("paired", {"unpair": unpair}, careful=True)
    if not tablet.is_paired or await app.push_screen_wait(question) is not None:
        await have_paired(app, tablet)


async def mind_tablet(app: VoxcogApp, tablet: "Pairing") -> None:
    """At home, the console does nothing else. Returns when they quit."""
    while True:
        screen = FollowScreen(tablet, is_owners=True) if tablet.is_paired else PairScreen(tablet, "quit")
        if not await app.push_screen_wait(screen) and await confirm_quit(app):
            return


@asynccontextmanager
async def following(app: VoxcogApp) -> AsyncIterator[None]:
    """Around a screening, which may be on a tablet."""
    if app.tablet:
        await app.push_screen(FollowScreen(app.tablet))
    yield
    if app.tablet:
        await app.pop_screen()


def qr_code(text: str) -> Content:
    import segno

    rows = segno.make(text, error="l", micro=False).matrix_iter(border=QUIET_ZONE)
    return as_blocks(["".join("#" if dark else "." for dark in row) for row in rows])
