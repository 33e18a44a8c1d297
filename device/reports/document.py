"""The blocks that a report is made of. They hold plain text, which each renderer escapes."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal[
    "plain", "strong", "quiet", "good", "caution", "bad", "credited", "doubtful", "towards", "away"
]

# Each has a contrast of at least 7 to 1 against white, and against its tint.
COLOURS: dict[Mark, str] = {
    "quiet": "#484848",
    "good": "#005a1e",
    "caution": "#7a3e00",
    "bad": "#a00000",
    "credited": "#005a1e",
    "doubtful": "#7a3e00",
    "towards": "#850000",
    "away": "#003580",
}
TINTS: dict[Mark, str] = {
    "credited": "#e2f5e6",
    "doubtful": "#fff3cf",
    "towards": "#ffdcd6",
    "away": "#dbe9ff",
}


@dataclass(frozen=True)
class Run:
    """Its mark only repeats what the text or a sign in it says: nothing rests on colour."""

    text: str
    mark: Mark = "plain"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Banner:
    run: Run


@dataclass(frozen=True)
class Paragraph:
    """Runs with spaces between them."""

    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Bullets:
    items: tuple[Run, ...]


@dataclass(frozen=True)
class Grid:
    header: tuple[str, ...]
    rows: tuple[tuple[Run, ...], ...]


@dataclass(frozen=True)
class Bar:
    label: str
    figure: str
    share: float
    """Of the longest bar, from -1 to 1."""


@dataclass(frozen=True)
class Bars:
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Point:
    label: str
    figure: str
    height: float | None
    """From 0 to 1. None leaves a gap, since missing is never zero."""
    bar: tuple[float, float] | None = None
    """The heights between which a doubtful or partly missing score lies."""


@dataclass(frozen=True)
class Plot:
    title: str
    top: str
    """The score at a height of 1. At a height of 0 it is zero."""
    points: tuple[Point, ...]
    band: tuple[float, float] | None = None
    """The heights between which a score has not reliably changed."""


Block = Heading | Banner | Paragraph | Bullets | Grid | Bars | Plot


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    language: str
    title: str
    name: str
    facts: str
    """Who, when and which protocol."""
    sections: tuple[Section, ...]
    footer: str


def paragraph(text: str, mark: Mark = "plain") -> Paragraph:
    return Paragraph((Run(text, mark),))
