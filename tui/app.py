"""The app's shell. A flow, written as one coroutine, shows its screens one after another."""

import os
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.css.query import NoMatches
from textual.driver import Driver
from textual.geometry import Offset
from textual.theme import Theme
from textual.widget import MountError
from textual.worker import WorkerFailed

from ..models.errors import VoxcogError
from ..models.messages import Message

if TYPE_CHECKING:
    from .web.display import WebPage
    from .web.pairing import Pairing

# Every pair of text and background here has a contrast of at least 7 to 1 (WCAG AAA).
THEME = Theme(
    name="voxcog",
    dark=False,
    background="#ffffff",
    foreground="#000000",
    surface="#f2f2f2",
    panel="#dde3ec",
    primary="#003580",
    secondary="#404040",
    accent="#003580",
    success="#005a1e",
    warning="#7a3e00",
    error="#a00000",
)

Flow = Callable[["VoxcogApp"], Awaitable[None]]


@dataclass(frozen=True, kw_only=True)
class Launch:
    """What the command line asked for. A protocol that is not named comes from the site's settings."""

    bundle_folder: Path
    language: str = "en"
    protocol: str | None = None
    reference_reason: Message | None = None
    simulated: bool = False


class VoxcogApp(App[BaseException]):
    """Runs `flow` and ends with it. An error that the flow lets through is the app's return value."""

    TITLE = "voxcog"
    ALLOW_SELECT = False  # A finger that rests on the screen would start a selection.
    # With 16 colours, as on a Pi's console, bold turns black into grey.
    CSS = ".few-colours Stage * { text-style: none; }"
    BINDINGS = (Binding("ctrl+q", "quit", "Quit", priority=True),)  # type: ignore[assignment]

    def __init__(self, launch: Launch, flow: Flow, driver: type[Driver] | None = None) -> None:
        super().__init__(driver)
        self.page: WebPage | None = None
        """In this device's own browser. It then stands in for the terminal's stage."""
        self.tablet: Pairing | None = None
        self.launch = launch
        self.locked = False
        """While a kiosk is left with the public, nothing leads out of the screen that is showing."""
        self.last_input_s = 0.0
        """By the monotonic clock."""
        self.last_tap: Offset | None = None
        self.by_hand = False
        """As the last stage's panel had it."""
        self._flow = flow
        self.register_theme(THEME)
        self.theme = THEME.name

    @property
    def persons_page(self) -> "WebPage | None":
        return self.tablet.page if self.tablet else self.page

    def on_mount(self) -> None:
        self.set_class(self.console.color_system == "standard", "few-colours")
        self.run_worker(self._run_flow(), name="flow")

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except VoxcogError as error:
            self.exit(error)
        except (NoMatches, MountError):
            # Quitting takes the screen away before it stops the flow.
            if self.is_running and not self._exit:
                raise
        else:
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent):
            self.last_input_s = time.monotonic()
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self.last_tap = event.screen_offset
        await super().on_event(event)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which hold names, answers and passphrases."""
        error = self._exception
        self._return_value = error.error if isinstance(error, WorkerFailed) else error
        self._close_messages_no_wait()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.locked and action in {"quit", "help_quit", "command_palette"})


def run_app(launch: Launch, flow: Flow) -> int:
    """Run `flow` in the terminal and return the exit code."""
    with terminal_to_ourselves():
        app = VoxcogApp(launch, flow)
        error = app.run()
    if error:
        raise error
    return app.return_code or 0


@contextmanager
def terminal_to_ourselves() -> Iterator[None]:
    """Textual draws on standard error. ALSA prints there too, and sounddevice closes it while it starts."""
    import_module("textual_image.widget")  # It asks the terminal what it can draw, and must read the reply.
    streams = sys.stderr, sys.__stderr__
    with os.fdopen(os.dup(2), "w", encoding="utf-8") as terminal, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            sys.stderr, sys.__stderr__ = streams  # type: ignore[misc]
