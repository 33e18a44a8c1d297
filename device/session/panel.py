"""The view that the person has in front of them, and their presses on it."""

import asyncio
import time

from msgspec.structs import replace

from .views import PAUSE, Display, View

TREMOR_S = 0.8  # A second press this soon is a tremor, and would skip a screen.
KEY_REPEAT_S = 0.15  # Presses this close together come from a key that is held down.


class Panel:
    """A display reports presses to it. Without one, the screening is given by voice alone."""

    def __init__(self, display: Display | None = None) -> None:
        self.display = display
        self.view = View()
        self.by_hand = False
        """The last choice was made by touch or with the arrow keys, so the mark need not move by itself."""
        self._presses: asyncio.Queue[str] = asyncio.Queue()
        self._pressed_s = self._accepted_s = 0.0

    async def show(self, view: View) -> None:
        """A new screen. A wish to pause is the one press that still holds on it, and progress stays."""
        waiting = [self._presses.get_nowait() for _ in range(self._presses.qsize())]
        if PAUSE in waiting and PAUSE in view.corners:
            self._presses.put_nowait(PAUSE)
        self.view = replace(view, progress=self.view.progress, done_share=self.view.done_share)
        await self.change()

    async def change(self, **changes: object) -> None:
        """Of the same screen."""
        self.view = replace(self.view, **changes)
        if self.display:
            await self.display.draw(self.view)

    async def pressed(self) -> str:
        return await self._presses.get()

    def waiting_press(self) -> str | None:
        return None if self._presses.empty() else self._presses.get_nowait()

    def hold_presses(self) -> None:
        self._accepted_s = time.monotonic()

    def press(self, key: str, by_hand: bool = False) -> None:
        if key not in (*self.view.options, *self.view.corners):
            return
        earlier_s, self._pressed_s = self._pressed_s, time.monotonic()
        if self._pressed_s - earlier_s >= KEY_REPEAT_S and self._pressed_s - self._accepted_s >= TREMOR_S:
            self.by_hand, self._accepted_s = by_hand, self._pressed_s
            self._presses.put_nowait(key)

    def press_marked(self) -> None:
        if self.view.options:
            self.press(list(self.view.options)[self.view.marked])

    async def move_mark(self, by: int) -> None:
        if self.view.options:
            self.by_hand = True
            await self.change(marked=(self.view.marked + by) % len(self.view.options), scanning=False)
