"""What a screen is asked to draw, and what it and the sound equipment must be able to do."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING
from typing import Protocol as Interface

from msgspec import Struct

if TYPE_CHECKING:  # The first screen must not wait for NumPy.
    from ...models.speech import Samples
    from ..records.evidence import Granted

PAUSE, AGAIN = "pause", "again"


class Page(Struct, frozen=True):
    """The part of an exhibit that is on the screen. It has one of the two."""

    rows: tuple[str, ...] = ()
    """Of numbers, letters or symbols, with spaces between the items."""
    pictures: tuple[bytes, ...] = ()
    """PNG files."""


class Bar(Struct, frozen=True):
    label: str
    figure: str
    share: float
    """Its length, from 0 to 1."""


class Section(Struct, frozen=True):
    """A part of a page that is read, and not answered."""

    title: str
    lines: tuple[str, ...]
    bars: tuple[Bar, ...] = ()


class Speech(Struct, frozen=True):
    """What the voice has just begun to say, for large letters to follow."""

    text: str
    duration_s: float


class View(Struct, frozen=True, kw_only=True):
    name: str = ""
    """Of its card or sign, by which a screen may choose a symbol."""
    headline: str = ""
    text: str = ""
    """The question or the task."""
    note: str = ""
    hint: str = ""
    """It comes and goes while they answer."""
    page: Page | None = None
    """Shown in place of the headline."""
    sections: tuple[Section, ...] = ()
    entry: str = ""
    """The label of a line to type on."""
    document: bytes = b""
    """A PDF file, to be opened and printed."""
    options: dict[str, str] = {}
    """Labels by key."""
    equal: bool = False
    """No option may look more inviting than another."""
    weighty: str = ""
    """The option that consents or destroys. It must not lie where the last tap fell."""
    marked: int = 0
    """The option that the space bar presses."""
    scanning: bool = False
    """The mark is moving by itself, so that the space bar can reach every option."""
    corners: tuple[str, ...] = ()
    """Which of `PAUSE` and `AGAIN` are offered."""
    speech: Speech | None = None
    steady: bool = False
    """The headline is the point, so nothing takes its place."""
    halted: bool = False
    """By a pause or a fault. Staff may press these options for the person, and no others."""
    listening: bool = False
    level: float = 0.0
    """Of the microphone, from 0 to 1."""
    progress: str = ""
    done_share: float = 0.0
    task: str = ""
    """The subtest's title, for staff who follow it."""
    serial: int = 0
    """Counts the views, so that a press which arrives late is not taken for the next one's."""
    held_s: float = 0.0
    """For so long after it appears, a press is taken for a slip."""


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

    def keep(self) -> "Granted | None":
        """From now on, use only the microphone that was last open. A browser tells how that is set."""


class SoundOutput(Interface):
    def play(self, samples: "Samples") -> None:
        """Returns once it has been heard, or on `stop`."""

    def stop(self) -> None: ...
