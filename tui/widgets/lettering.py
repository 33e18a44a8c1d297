"""Block letters, as large as their space allows, since a terminal has only one size of type."""

import math
import re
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
CAPTION_WIDTH = 76  # In pixels: about 15 letters.
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


class Lettering(Widget):
    """`text` in block letters, or in ordinary type where they do not fit or a letter is missing."""

    DEFAULT_CSS = """
    Lettering { width: 1fr; height: 1fr; content-align: center middle; text-align: center; }
    """

    def __init__(self, text: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.text = text
        self._largest_scale = LARGEST_SCALE

    def update(self, text: str, largest_scale: int = LARGEST_SCALE) -> None:
        self.text, self._largest_scale = text, largest_scale
        self.refresh()

    def render(self) -> Content:
        pixels = largest_that_fits(self.text, self.size, self._largest_scale)
        return as_blocks(pixels) if pixels else plain(self.text)


def largest_that_fits(text: str, size: Size, largest_scale: int = LARGEST_SCALE) -> Pixels | None:
    if not can_letter(text):
        return None
    for scale in range(largest_scale, 0, -1):
        lines = [lettered(line) for part in text.splitlines() for line in _wrapped(part, size.width // scale)]
        pixels = scaled(stacked(lines, LINE_GAP), scale)
        if len(pixels[0]) <= size.width and len(pixels) <= 2 * size.height:
            return pixels
    return None


def caption_scale(size: Size) -> int:
    """One scale for all captions: letters that change size are hard to follow."""
    return max(1, min(size.width // CAPTION_WIDTH, 2 * size.height // (3 * GLYPH_HEIGHT + 2 * LINE_GAP)))


def captions(text: str, size: Size) -> list[str]:
    """`text` in pieces that each fit `size` in block letters, and never run over a sentence's end."""
    scale = caption_scale(size)
    most_lines = max(1, (2 * size.height // scale + LINE_GAP) // (GLYPH_HEIGHT + LINE_GAP))
    pieces = []
    for sentence in re.split(r"(?<=[.?!:])\s+", text.strip()):
        lines = _wrapped(sentence, size.width // scale) if can_letter(sentence) else [sentence]
        count = math.ceil(len(lines) / math.ceil(len(lines) / most_lines))
        pieces += [" ".join(lines[start : start + count]) for start in range(0, len(lines), count)]
    return pieces


def can_letter(text: str) -> bool:
    return bool(text.strip()) and set("".join(text.upper().split())) <= GLYPHS.keys()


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
