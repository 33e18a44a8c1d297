"""What a screen is asked to draw, and what it and the sound equipment must be able to do."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING
from typing import Protocol as Interface

from msgspec import Struct

if TYPE_CHECKING:  # The first screen must not wait for NumPy.
    from ...models.speech import Samples

PAUSE, AGAIN = "pause", "again"


class Page(Struct, frozen=True):
    """The part of an exhibit that is on the screen. It has one of the three."""

    rows: tuple[str, ...] = ()
    """Of numbers, letters or symbols, with spaces between the items."""
    pictures: tuple[bytes, ...] = ()
    """PNG files."""
    figure: tuple[str, ...] = ()
    """The lines of a drawing in fixed-width text."""


class Speech(Struct, frozen=True):
    """What the voice has just begun to say, for large letters to follow."""

    text: str
    duration_s: float


class View(Struct, frozen=True, kw_only=True):
    headline: str = ""
    text: str = ""
    page: Page | None = None
    """Shown in place of the headline."""
    options: dict[str, str] = {}
    """Labels by key."""
    marked: int = 0
    """The option that the space bar presses."""
    scanning: bool = False
    """The mark is moving by itself, so that the space bar can reach every option."""
    corners: tuple[str, ...] = ()
    """Which of `PAUSE` and `AGAIN` are offered."""
    speech: Speech | None = None
    steady: bool = False
    """The headline is the point, so nothing takes its place."""
    listening: bool = False
    level: float = 0.0
    """Of the microphone, from 0 to 1."""
    progress: str = ""
    done_share: float = 0.0


class Room(Struct, frozen=True):
    """How much of an exhibit a screen can show at once."""

    rows: int
    pictures: int
    is_sharp: bool
    """If not, the small things in a scene need close-ups."""


class Display(Interface):
    async def draw(self, view: View) -> None: ...

    async def room(self) -> Room:
        """In the view that it drew last."""


class Recorder(Interface):
    """An open microphone. Every read may raise `EquipmentError`."""

    def read(self) -> "Samples": ...

    def read_for(self, duration_s: float) -> "Samples": ...

    def read_to_now(self) -> "Samples": ...

    def skip_to_now(self) -> None: ...


class SoundInput(Interface):
    def open(self) -> AbstractContextManager[Recorder]: ...


class SoundOutput(Interface):
    def play(self, samples: "Samples") -> None:
        """Returns once it has been heard, or on `stop`."""

    def stop(self) -> None: ...
