"""What every staff screen has: a title, a line for messages and a row of buttons."""

import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Button, Input, Static

from ...device.languages.wording import Wording
from ...device.session import panel
from ...models.errors import VoxcogError, cause_of
from ..widgets.plain import plain

if TYPE_CHECKING:
    from ..app import VoxcogApp

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]

LONGEST_TEXT = 2000
BUTTON_FRAME_COLUMNS = 3
SHORTEST_LABEL = 5  # So that "Esc" fits in the frame below it.
FIRST_FUNCTION_KEY = 2  # Terminals keep F1 for their own help.


def text_box(value: str = "", placeholder: str = "", secret: bool = False, id: str | None = None) -> Input:
    """An input that holds no terminal escapes, whether stored or pasted."""
    return Input(
        plain(value).plain.replace("\n", " "),
        placeholder,
        password=secret,
        restrict=r"[^\x00-\x1f\x7f-\x9f]*",
        max_length=LONGEST_TEXT,
        compact=True,
        id=id,
    )


class StaffPage(Screen[T | None]):
    """It returns None when it is left by its last button, or by Escape."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")
    SCOPED_CSS = False
    app: "VoxcogApp"

    leave = "back"
    """The label of the button that leaves. Empty where there is no way back."""
    careful = False
    """Its buttons confirm something, so they lie above the row in which the last tap fell."""
    _busy = False
    _pressed_s = 0.0

    @property
    def say(self) -> Wording:
        return Wording(self.app.launch.language)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def actions(self) -> Mapping[str, Action]:
        """The buttons, by the end of their labels' codes."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.app.app_focus = True  # In a browser the app starts without it, and no field would take keys.
        yield Static(id="title")
        with Vertical(id="page"):
            yield from self.body()
        yield Static(id="message")
        buttons = [self._button(key, name) for key, name in self._hotkeys().items()]
        raised = [one for one in buttons if self.careful and one.id != self.leave]
        if raised:
            yield Horizontal(*raised, id="raised", classes="buttons")
        yield Horizontal(*(one for one in buttons if one not in raised), classes="buttons")

    def set_title(self, text: str) -> None:
        self.query_one("#title", Static).update(plain(text))

    def tell(self, text: str, style: str = "bold") -> None:
        for message in self.query("#message").results(Static):
            message.update(plain(text, style))
            message.display = bool(text)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (VoxcogError, OSError) as error:
            self.tell(f"! {self.say(cause_of(error))}", "bold $error")

    def attempt(self, action: Action) -> None:
        """One at a time. A failure is shown, and the page stays."""

        async def run() -> None:
            with self.showing_errors():
                await action()
            self._busy = False

        if not self._busy:
            self._busy = True
            self.tell("")
            self.run_worker(run())

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.query("Select.-expanded"):
            return  # It closes the menu, and what was typed stays.
        if name := self._hotkeys().get(event.key):
            event.stop()
            self._press(name)
        elif event.key == "space" and isinstance(self.focused, Button):
            self.focused.press()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """A double tap must not also answer the next screen, or judge the next doubt unheard."""
        earlier_s, StaffPage._pressed_s = StaffPage._pressed_s, time.monotonic()
        if StaffPage._pressed_s - earlier_s >= panel.TREMOR_S:
            self._press(event.button.id or "")

    def on_descendant_focus(self) -> None:
        self._want_keyboard(isinstance(self.focused, Input))

    def on_screen_resume(self) -> None:
        if self.app.page:
            self.app.page.show_console()

    def on_screen_suspend(self) -> None:
        self._want_keyboard(False)

    def _button(self, key: str, name: str) -> Button:
        button = Button(self.say(f"button-{name}"), id=name, name=key)
        button.border_subtitle = "Esc" if key == "escape" else key.upper()
        button.active_effect_duration = 0
        button.styles.line_pad = 0  # The style sheet takes no zero here.
        button.styles.width = f"{max(len(button.label), SHORTEST_LABEL) + BUTTON_FRAME_COLUMNS}fr"
        return button

    def _hotkeys(self) -> dict[str, str]:
        keys = {f"f{number}": name for number, name in enumerate(self.actions(), FIRST_FUNCTION_KEY)}
        return keys | {"escape": self.leave} if self.leave else keys

    def _press(self, name: str) -> None:
        if name != self.leave:
            self.attempt(self.actions()[name])
        elif not self._busy and self.is_current:
            self.dismiss(None)

    def _want_keyboard(self, wanted: bool) -> None:
        """A tablet's own keyboard would otherwise cover half the screen at every tap."""
        if self.app.page:
            self.app.page.link.set(keyboard=wanted)
