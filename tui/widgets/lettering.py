"""Block letters, as large as their space allows, since a terminal has only one size of type."""

import tomllib
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from .plain import plain

Pixels = list[str]
"""Rows of "#" and ".". A pixel is one column wide and half a row high, which makes it about square."""

GLYPHS = {
    character: rows.split()
    for character, rows in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
GLYPH_HEIGHT = 7
LINE_GAP = 2
LARGEST_SCALE = 4
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


class Lettering(Widget):
    """`text` in block letters, or in bold type where they do not fit or a letter is missing."""

    DEFAULT_CSS = """
    Lettering { width: 1fr; height: 1fr; content-align: center middle; text-align: center; text-style: bold; }
    """

    def __init__(self, text: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.text = text

    def update(self, text: str) -> None:
        self.text = text
        self.refresh()

    def render(self) -> Content:
        pixels = largest_that_fits(self.text, self.size)
        return as_blocks(pixels) if pixels else plain(self.text)


def largest_that_fits(text: str, size: Size) -> Pixels | None:
    if not can_letter(text):
        return None
    for scale in range(LARGEST_SCALE, 0, -1):
        lines = [lettered(line) for line in _wrapped(text, size.width // scale)]
        pixels = scaled(stacked(lines, LINE_GAP), scale)
        if len(pixels[0]) <= size.width and len(pixels) <= 2 * size.height:
            return pixels
    return None


def can_letter(text: str) -> bool:
    return bool(text.strip()) and set(text.upper()) <= GLYPHS.keys()


def lettered(text: str) -> Pixels:
    return [".".join(row) for row in zip(*(GLYPHS[character] for character in text.upper()), strict=True)]


def stacked(lines: Sequence[Pixels], gap: int) -> Pixels:
    """One under another, centred."""
    width = max(len(line[0]) for line in lines)
    rows = [row for line in lines for row in (*[""] * gap, *line)][gap:]
    return [("." * ((width - len(row)) // 2) + row).ljust(width, ".") for row in rows]


def scaled(pixels: Pixels, scale: int) -> Pixels:
    return ["".join(pixel * scale for pixel in row) for row in pixels for _ in range(scale)]


def as_blocks(pixels: Pixels) -> Content:
    pairs = zip_longest(pixels[::2], pixels[1::2], fillvalue="." * len(pixels[0]))
    rows = ("".join(_HALF_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    # Centring would trim ordinary spaces, and shift each row by a different amount.
    return Content("\n".join(rows).replace(" ", "\N{NO-BREAK SPACE}"))


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lettered(f"{lines[-1]} {word}")[0]) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
