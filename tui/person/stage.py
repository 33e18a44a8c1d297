"""The person's screen in a terminal. It draws a session's views and reports presses."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from ...device.languages.wording import Wording
from ...device.session.panel import Panel
from ...device.session.views import AGAIN, PAUSE, Page, Room, Section, Speech, View
from ..app import VoxcogApp
from ..widgets.bar import Gauge
from ..widgets.lettering import Lettering, caption_scale, captions
from ..widgets.plain import plain

KEY_FRAME_COLUMNS = 7  # Its border, the mark and the gap to the next.
MOST_COLUMNS = 5
LONGEST_TYPED = 40
BAR_COLUMNS = 30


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
        Binding("right,tab", "move(1)"),
        Binding("left,shift+tab", "move(-1)"),
        Binding("down,pagedown", "scroll(1)"),
        Binding("up,pageup", "scroll(-1)"),
        Binding("escape", f"corner('{PAUSE}')"),
        Binding("r", f"corner('{AGAIN}')"),
    ]

    app: VoxcogApp

    def __init__(self, language: str, by_hand: bool = False) -> None:
        super().__init__()
        self.panel = Panel(self, by_hand)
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
        with VerticalScroll(id="words", can_focus=False):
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
        return room_in(self.query_one("#body").size)

    async def laid_out(self) -> None:
        """Returns once the view's widgets have their sizes."""
        done = asyncio.Event()
        self.call_after_refresh(done.set)
        await done.wait()

    def action_press_marked(self) -> None:
        self.panel.press_marked()

    async def action_move(self, by: int) -> None:
        await self.panel.move_mark(by)

    async def action_scroll(self, by: int) -> None:
        if (words := self.query_one("#words")).max_scroll_y:
            words.scroll_relative(y=by * (words.size.height - 2), animate=False)
        else:
            await self.action_move(by)

    def on_key(self, event: events.Key) -> None:
        """On a view with a line to type on. Before the first letter, the space bar still presses."""
        panel = self.panel
        if not panel.view.entry or (event.key == "space" and not panel.typed):
            return
        if event.is_printable or event.key == "backspace":
            event.stop()
            event.prevent_default()
            typed = panel.typed + (event.character or "") if event.is_printable else panel.typed[:-1]
            panel.typed = typed[:LONGEST_TYPED]
            self.headline.update(panel.typed or panel.view.headline)

    def action_corner(self, key: str) -> None:
        self.panel.press(key, self.panel.by_hand)

    async def _draw(self, view: View) -> None:
        async with self._drawing:
            earlier = self.view

            def changed(*names: str) -> bool:
                return earlier is None or any(getattr(earlier, name) != getattr(view, name) for name in names)

            self.query_one("#meter", Gauge).fraction = view.level
            with self.app.batch_update():
                if changed("serial", "hint", "listening", "progress"):
                    self._draw_frame(view)
                if changed("options", "weighty"):
                    await self._draw_options(view)
                if changed("page"):
                    await self._draw_page(view.page)
                if changed("options", "weighty", "marked"):
                    for key in self.query("#options Key").results(Key):
                        key.mark(key.key == list(view.options)[view.marked], self._say("label-space-bar"))
                if (
                    changed("headline", "speech", "scanning")
                    or (not view.headline and changed("text"))
                    or (view.scanning and changed("marked"))
                    or (view.entry and changed("serial"))
                ):
                    self._draw_headline(view)
            self.view = view

    def _draw_frame(self, view: View) -> None:
        # The hint has a line of its own, so that nothing moves when it appears.
        has_hint_line = view.listening and not (view.page or view.steady)
        lines = [view.text, view.note, view.hint or " " * has_hint_line]
        text = plain("\n".join(filter(None, lines)))
        self.query_one("#text", Static).update(Content.assemble(text, *map(_written_out, view.sections)))
        self.query_one("#words").display = bool(text)
        self.set_class(bool(view.sections), "reading")
        self.set_class(bool(view.page), "showing")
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

            await self.query_one("#body").mount(widget_for(page).add_class("exhibit"))

    async def _draw_options(self, view: View) -> None:
        grid, options, tap = self.query_one("#options"), list(view.options.items()), self.app.last_tap
        # A weighty option is one of two. It goes into the half of the screen that was not just tapped.
        if view.weighty and tap and options[2 * tap.x >= self.app.size.width][0] == view.weighty:
            options.reverse()
        await grid.remove_children()
        widest = max(map(len, view.options.values()), default=0) + KEY_FRAME_COLUMNS
        rows = -(-len(options) // max(2, min(MOST_COLUMNS, self.app.size.width // widest))) or 1
        grid.styles.grid_size_columns = -(-len(options) // rows) or 1
        await grid.mount_all([Key(key, label) for key, label in options])

    def _draw_headline(self, view: View) -> None:
        self.workers.cancel_group(self, "captions")
        if view.scanning and not view.steady:
            self.headline.update(list(view.options.values())[view.marked])
        elif view.headline or self.view is None or self.view.speech is None or self.view.text != view.text:
            self.headline.update(view.headline)  # With no headline, the last caption stays.
        if view.speech and not (view.steady or view.entry):
            self.run_worker(self._caption(view.speech), group="captions")

    async def _caption(self, speech: Speech) -> None:
        """The large letters follow the voice, for someone who neither hears nor sees well."""
        await self.laid_out()
        for caption in captions(speech.text, self.headline.size):
            self.headline.update(caption, caption_scale(self.headline.size))
            await asyncio.sleep(speech.duration_s * len(caption) / len(speech.text))


def _written_out(section: Section) -> Content:
    width = max((len(bar.label) for bar in section.bars), default=0)
    bars = (
        f"{bar.label:{width}} {'█' * round(bar.share * BAR_COLUMNS)} {bar.figure}" for bar in section.bars
    )
    title = plain(f"\n\n{section.title}\n", "bold underline")
    return title + plain("\n".join([*section.lines, *bars]), "not bold")


@asynccontextmanager
async def on_stage(app: VoxcogApp, language: str, for_person: bool = False) -> AsyncIterator[Panel]:
    """On this device's own screen. What is `for_person` goes to the tablet, if one is used."""
    if page := app.persons_page if for_person else app.page:
        async with page.stage(language) as panel:
            yield panel
        return
    stage = Stage(language, app.by_hand)
    await app.push_screen(stage)
    try:
        yield stage.panel
    finally:
        app.by_hand = stage.panel.by_hand
        if app.is_running and stage in app.screen_stack:
            await stage.panel.show(View())
            await app.pop_screen()
