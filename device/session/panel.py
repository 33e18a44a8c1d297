"""The view that the person has in front of them, and their presses on it."""

import asyncio
import time

from msgspec.structs import replace

from .views import PAUSE, Display, View

TREMOR_S = 0.8  # A second press this soon is a tremor, and would skip a screen.
KEY_REPEAT_S = 0.15  # Presses this close together come from a key that is held down.


class Panel:
    """A display reports presses to it. Without one, the screening is given by voice alone."""

    def __init__(self, display: Display | None = None, by_hand: bool = False) -> None:
        self.display = display
        self.view = View()
        self.by_hand = by_hand
        """The last choice was made by touch or with the arrow keys, so the mark need not move by itself."""
        self.typed = ""
        """On the view's line, if it has one."""
        self._presses: asyncio.Queue[str] = asyncio.Queue()
        self._pressed_s = self._held_until_s = 0.0

    async def show(self, view: View) -> None:
        """A new screen. A wish to pause is the one press that still holds on it, and progress stays."""
        waiting = [self._presses.get_nowait() for _ in range(self._presses.qsize())]
        if PAUSE in waiting and PAUSE in view.corners:
            self._presses.put_nowait(PAUSE)
        if view.weighty:  # The press that led here may have been made on another screen.
            self._held_until_s = time.monotonic() + 2 * TREMOR_S
        earlier, self.view, self.typed = self.view, view, ""
        await self.change(
            progress=earlier.progress,
            done_share=earlier.done_share,
            task=earlier.task,
            serial=earlier.serial + 1,
            held_s=max(0.0, self._held_until_s - time.monotonic()),
        )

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
        self._held_until_s = time.monotonic() + TREMOR_S

    def press(self, key: str, by_hand: bool = False) -> None:
        if key not in (*self.view.options, *self.view.corners):
            return
        earlier_s, self._pressed_s = self._pressed_s, time.monotonic()
        if self._pressed_s - earlier_s >= KEY_REPEAT_S and self._pressed_s >= self._held_until_s:
            self.by_hand = by_hand
            self.hold_presses()
            self._presses.put_nowait(key)

    @property
    def for_staff(self) -> tuple[str, ...]:
        """What they may press from another screen. They never answer, or consent, for the person."""
        view = self.view
        return tuple(view.options) if view.halted else (PAUSE,) * (PAUSE in view.corners)

    def press_for_staff(self, key: str) -> None:
        if key in self.for_staff:
            self._presses.put_nowait(key)

    def press_marked(self) -> None:
        if self.view.options:
            self.press(list(self.view.options)[self.view.marked])

    async def move_mark(self, by: int) -> None:
        if self.view.options:
            self.by_hand = True
            await self.change(marked=(self.view.marked + by) % len(self.view.options), scanning=False)
