"""The one screen that the person sees. It draws a session's views and reports presses."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Static

from ...device.languages.wording import Wording
from ...device.session.panel import Panel
from ...device.session.views import AGAIN, PAUSE, Page, Room, Speech, View
from ..app import VoxcogApp
from ..widgets.bar import Gauge
from ..widgets.lettering import Lettering, caption_scale, captions
from ..widgets.plain import plain

MOST_COLUMNS = 5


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
            self.screen.panel.press(self.key, by_hand=True)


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

    app: VoxcogApp

    def __init__(self, language: str) -> None:
        super().__init__()
        self.panel = Panel(self)
        self.headline = Lettering("")
        self.view: View | None = None
        """As it is drawn."""
        self._say = Wording(language)
        self._drawing = asyncio.Lock()

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Key(PAUSE, self._say("label-pause"), "corner")
            with Vertical(id="gauges"):
                yield Horizontal(Static(id="position"), Gauge(id="done"), id="progress")
                yield Horizontal(Static(f"● {self._say('label-speak')}"), Gauge(id="meter"), id="sign")
            yield Key(AGAIN, self._say("label-again"), "corner")
        yield Vertical(self.headline, id="body")
        yield Static(id="text")
        yield Grid(id="options")

    async def on_mount(self) -> None:
        for corner, key in zip(self.query(".corner"), ("Esc", "R"), strict=True):
            corner.border_subtitle = key
        await self.draw(View())

    async def draw(self, view: View) -> None:
        """Only what has changed: the level changes several times a second."""
        # The flow cancels whatever a press overtakes, and that must not leave half a view.
        await asyncio.shield(self._draw(view))

    async def room(self) -> Room:
        from ..widgets.stimuli import room_in

        await self.laid_out()
        return room_in(self.query_one("#body").size, self.app.graphics)

    async def laid_out(self) -> None:
        """Returns once the view's widgets have their sizes."""
        done = asyncio.Event()
        self.call_after_refresh(done.set)
        await done.wait()

    def action_press_marked(self) -> None:
        self.panel.press_marked()

    async def action_move(self, by: int) -> None:
        await self.panel.move_mark(by)

    def action_corner(self, key: str) -> None:
        self.panel.press(key, self.panel.by_hand)

    async def _draw(self, view: View) -> None:
        async with self._drawing:
            earlier = self.view

            def changed(*names: str) -> bool:
                return earlier is None or any(getattr(earlier, name) != getattr(view, name) for name in names)

            self.query_one("#meter", Gauge).fraction = view.level
            with self.app.batch_update():
                if changed("text", "listening", "corners", "progress"):
                    self._draw_frame(view)
                if changed("options"):
                    await self._draw_options(view.options)
                if changed("page"):
                    await self._draw_page(view.page)
                if changed("options", "marked"):
                    for place, key in enumerate(self.query("#options Key").results(Key)):
                        key.mark(place == view.marked, self._say("label-space-bar"))
                if (
                    changed("headline", "speech", "scanning")
                    or (not view.headline and changed("text"))
                    or (view.scanning and changed("marked"))
                ):
                    self._draw_headline(view)
            self.view = view

    def _draw_frame(self, view: View) -> None:
        text = self.query_one("#text", Static)
        text.update(plain(view.text))
        text.display = bool(view.text)
        self.query_one("#sign").visible = view.listening
        for corner in self.query(".corner"):
            corner.visible = corner.name in view.corners
        self.query_one("#progress").visible = bool(view.progress)
        self.query_one("#position", Static).update(plain(view.progress))
        self.query_one("#done", Gauge).fraction = view.done_share

    async def _draw_page(self, page: Page | None) -> None:
        self.headline.display = page is None
        await self.query_one("#body").remove_children("#body > *.exhibit")
        if page:
            from ..widgets.stimuli import widget_for  # The first screen must not wait for Pillow.

            await self.query_one("#body").mount(widget_for(page, self.app.graphics).add_class("exhibit"))

    async def _draw_options(self, options: Mapping[str, str]) -> None:
        grid = self.query_one("#options")
        await grid.remove_children()
        rows = -(-len(options) // MOST_COLUMNS) or 1
        grid.styles.grid_size_columns = -(-len(options) // rows) or 1
        await grid.mount_all([Key(key, label) for key, label in options.items()])

    def _draw_headline(self, view: View) -> None:
        self.workers.cancel_group(self, "captions")
        if view.scanning and not view.steady:
            self.headline.update(list(view.options.values())[view.marked])
        elif view.headline or self.view is None or self.view.speech is None or self.view.text != view.text:
            self.headline.update(view.headline)  # With no headline, the last caption stays.
        if view.speech and not view.steady:
            self.run_worker(self._caption(view.speech), group="captions")

    async def _caption(self, speech: Speech) -> None:
        """The large letters follow the voice, for someone who neither hears nor sees well."""
        await self.laid_out()
        for caption in captions(speech.text, self.headline.size):
            self.headline.update(caption, caption_scale(self.headline.size))
            await asyncio.sleep(speech.duration_s * len(caption) / len(speech.text))


@asynccontextmanager
async def on_stage(app: VoxcogApp, language: str) -> AsyncIterator[Panel]:
    stage = Stage(language)
    await app.push_screen(stage)
    try:
        yield stage.panel
    finally:
        if app.is_running and stage in app.screen_stack:
            await stage.panel.show(View())
            await app.pop_screen()
