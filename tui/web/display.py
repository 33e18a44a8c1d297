"""A browser's page as the person's screen."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import asdict

from ...device.languages.printable import printable
from ...device.languages.wording import Wording
from ...device.session.panel import Panel
from ...device.session.views import PAUSE, Room, View
from ...device.session.waiting import in_thread
from .link import Link
from .packets import Measured, Press
from .sound import OUT_OF_REACH_S, PageMicrophone, PageSpeaker, next_reply

SMALLEST_PICTURE_PX = 100  # About 2 cm on a tablet.
LOWEST_ROW_PX = 32
LABELS = ("pause", "again", "speak", "space-bar", "open")
WORDS = (
    "title", "picture", "rows", "more", "offline", "wake", "wake-text", "wake-button", "allow", "allow-text",
    "elsewhere", "elsewhere-button", "unpaired", "unpaired-text", "ended", "ended-text", "console",
)  # fmt: skip


class WebPage:
    """Between screenings, a paired one shows a welcome, and the device's own the staff's console."""

    def __init__(self, language: str, is_paired: bool = False) -> None:
        self.link = Link(self._press)
        self.panel = Panel(self, by_hand=True)
        self.speaker = PageSpeaker(self.link)
        self._is_paired = is_paired
        self._languages: list[str] = []
        """One for each stage that is open."""
        self._sittings = 0
        self.link.set(is_paired=is_paired, console=False)
        self._word_in(language)
        self._draw(self._idle_view(language))

    @asynccontextmanager
    async def stage(self, language: str) -> AsyncIterator[Panel]:
        self._languages.append(language)
        self._word_in(language)
        self.link.set(console=False)
        try:
            yield self.panel
        finally:
            self._languages.pop()
            self._word_in(self._languages[-1] if self._languages else language)
            self._sittings += 1
            self.link.set(sittings=self._sittings)  # The page lets go of the microphone.
            await self.panel.change(progress="", done_share=0.0, task="")
            await self.panel.show(View() if self._languages else self._idle_view(language))

    def new_microphone(self) -> PageMicrophone:
        """For one screening."""
        return PageMicrophone(self.link, self.speaker)

    def show_console(self) -> None:
        if not self._languages:
            self.link.set(console=True)

    async def draw(self, view: View) -> None:
        self._draw(view)

    async def room(self) -> Room:
        def measure() -> Measured:
            deadline_s = time.monotonic() + OUT_OF_REACH_S
            with self.link.order("measure") as order:
                while not isinstance(reply := next_reply(order, deadline_s), Measured):
                    pass
                return reply

        space = await in_thread(measure)
        across, down = (max(1, int(side / SMALLEST_PICTURE_PX)) for side in (space.width_px, space.height_px))
        return Room(max(1, int(space.height_px / LOWEST_ROW_PX)), across * down, is_sharp=True)

    def _draw(self, view: View) -> None:
        # JavaScript would sort the keys of an object that look like numbers.
        options = list(view.options.items())
        self.link.set(**asdict(view) | {"options": options, "document": bool(view.document), "task": ""})

    def _idle_view(self, language: str) -> View:
        say = Wording(language)
        if self._is_paired:
            return View(name="waiting", headline=say("waiting-title"), text=say("waiting-intro"))
        return View()

    def _word_in(self, language: str) -> None:
        say = Wording(language)
        words = {key: say(f"label-{key}") for key in LABELS} | {key: say(f"page-{key}") for key in WORDS}
        self.link.set(language=say.language, words=words)

    def _press(self, press: Press) -> None:
        if press.serial == self.panel.view.serial or press.key == PAUSE:
            self.panel.typed = printable(press.typed)
            self.panel.press(press.key, press.by_hand)
