"""The one screen that the person sees. It shows a view and reports presses; it knows no screening."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from ..widgets.bar import Bar
from ..widgets.lettering import Lettering
from ..widgets.plain import plain

PAUSE, AGAIN = "pause", "again"
TREMOR_S = 0.8  # A second press this soon is a tremor, and would skip a screen.
KEY_REPEAT_S = 0.15  # Presses this close together come from a key that is held down.
MOST_COLUMNS = 5


@dataclass(frozen=True, kw_only=True)
class View:
    headline: str = ""
    text: str = ""
    exhibit: Widget | None = None
    """Shown in place of the headline."""
    options: Mapping[str, str] = field(default_factory=dict)
    """Labels by key. The first is marked, and the space bar presses the marked one."""
    corners: tuple[str, ...] = ()
    """Which of `PAUSE` and `AGAIN` are offered."""
    listening: bool = False
    steady: bool = False
    """The headline is the point, so no caption takes its place."""


class Key(Static):
    """A button. It acts when touched, since an unsteady finger often slides off before it lifts."""

    def __init__(self, key: str, label: str, classes: str = "") -> None:
        super().__init__(plain(label), name=key, classes=classes)
        self.key, self.label = key, label

    def mark(self, marked: bool, hint: str) -> None:
        self.set_class(marked, "marked")
        self.update(plain(f"► {self.label} ◄" if marked else self.label))
        self.border_subtitle = hint if marked else ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        if isinstance(self.screen, Stage):
            self.screen.press(self.key, by_hand=True)


class Stage(Screen[None]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    SCOPED_CSS = False
    BINDINGS = [  # noqa: RUF012
        Binding("space,enter", "press_marked"),
        Binding("right,down,tab", "move(1)"),
        Binding("left,up,shift+tab", "move(-1)"),
        Binding("escape", f"corner('{PAUSE}')"),
        Binding("r", f"corner('{AGAIN}')"),
    ]

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.view = View()
        self.headline = Lettering("")
        self.meter = Bar(id="meter")
        self.by_hand = False
        """The last choice was made by touch or with the arrow keys, so the mark need not move by itself."""
        self._labels = labels
        self._keys: list[Key] = []
        self._marked = 0
        self._presses: asyncio.Queue[str] = asyncio.Queue()
        self._pressed_s = self._accepted_s = 0.0

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Key(PAUSE, self._labels[PAUSE], "corner")
            with Vertical(id="gauges"):
                yield Horizontal(Static(id="position"), Bar(id="done"), id="progress")
                yield Horizontal(Static(f"● {self._labels['speak']}"), self.meter, id="sign")
            yield Key(AGAIN, self._labels[AGAIN], "corner")
        yield Vertical(self.headline, id="body")
        yield Static(id="text")
        yield Grid(id="options")

    async def on_mount(self) -> None:
        self.query_one("#progress").visible = False
        for corner, key in zip(self.query(".corner"), ("Esc", "R"), strict=True):
            corner.border_subtitle = key
        await self.show(self.view)

    async def show(self, view: View) -> None:
        earlier, self.view, self._keys = self.view, view, []
        # A wish to pause is the one press that still holds on the next screen.
        waiting = [self._presses.get_nowait() for _ in range(self._presses.qsize())]
        if PAUSE in waiting and PAUSE in view.corners:
            self._presses.put_nowait(PAUSE)
        with self.app.batch_update():
            self.headline.update(view.headline)
            self.headline.display = view.exhibit is None
            if earlier.exhibit is not view.exhibit:
                await self.query_one("#body").remove_children("#body > *.exhibit")
                if view.exhibit:
                    await self.query_one("#body").mount(view.exhibit.add_class("exhibit"))
            self.set_text(view.text)
            self.query_one("#sign").visible = view.listening
            for corner in self.query(".corner"):
                corner.visible = corner.name in view.corners
            await self._offer(view.options)

    def set_text(self, text: str) -> None:
        widget = self.query_one("#text", Static)
        if widget.content != (content := plain(text)):
            widget.update(content)
        widget.display = bool(text)

    def set_progress(self, label: str, fraction: float) -> None:
        self.query_one("#progress").visible = bool(label)
        self.query_one("#position", Static).update(plain(label))
        self.query_one("#done", Bar).fraction = fraction

    async def laid_out(self) -> None:
        """Returns once the view's widgets have their sizes."""
        done = asyncio.Event()
        self.call_after_refresh(done.set)
        await done.wait()

    async def pressed(self) -> str:
        return await self._presses.get()

    def waiting_press(self) -> str | None:
        return None if self._presses.empty() else self._presses.get_nowait()

    def press(self, key: str, by_hand: bool = False) -> None:
        if key not in (*self.view.options, *self.view.corners):
            return
        earlier_s, self._pressed_s = self._pressed_s, time.monotonic()
        if self._pressed_s - earlier_s >= KEY_REPEAT_S and self._pressed_s - self._accepted_s >= TREMOR_S:
            self.by_hand, self._accepted_s = by_hand, self._pressed_s
            self._presses.put_nowait(key)

    def hold_presses(self) -> None:
        self._accepted_s = time.monotonic()

    def mark(self, index: int) -> str:
        """Mark an option, counting round, and return its label."""
        self._marked = index % len(self._keys)
        for place, key in enumerate(self._keys):
            key.mark(place == self._marked, self._labels["space_bar"])
        return self._keys[self._marked].label

    def action_press_marked(self) -> None:
        if self._keys:
            self.press(self._keys[self._marked].key)

    def action_move(self, by: int) -> None:
        if self._keys:
            self.by_hand = True
            self.mark(self._marked + by)

    def action_corner(self, key: str) -> None:
        self.press(key, self.by_hand)

    async def _offer(self, options: Mapping[str, str]) -> None:
        grid = self.query_one("#options")
        await grid.remove_children()
        rows = -(-len(options) // MOST_COLUMNS) or 1
        grid.styles.grid_size_columns = -(-len(options) // rows) or 1
        self._keys = [Key(key, label) for key, label in options.items()]
        if self._keys:
            self.mark(0)
            await grid.mount_all(self._keys)


@asynccontextmanager
async def on_stage(app: App[Any], labels: Mapping[str, str]) -> AsyncIterator[Stage]:
    stage = Stage(labels)
    await app.push_screen(stage)
    try:
        yield stage
    finally:
        if app.is_running and stage in app.screen_stack:
            await stage.show(View())
            await app.pop_screen()
