"""Draws a page of what a person is asked to look at."""

import asyncio
import math
from collections.abc import Sequence
from io import BytesIO
from itertools import product

from PIL import Image, ImageOps
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.containers import CenterMiddle
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Label

from ...device.session.views import Page, Room
from .graphics import Graphics
from .lettering import GLYPH_HEIGHT, LARGEST_SCALE, LINE_GAP, as_blocks, can_letter, lettered, scaled, stacked
from .plain import plain

SMALLEST_BLOCK_PICTURE = 34  # In half-blocks. With fewer, a drawing's outlines run together.
SMALLEST_SHARP_PICTURE = 12  # About 2.3 cm on a 7-inch display.
ITEM_GAP = 5
GAP_SHARE = 0.06


def room_in(size: Size, graphics: Graphics | None) -> Room:
    smallest = SMALLEST_SHARP_PICTURE if graphics else SMALLEST_BLOCK_PICTURE
    rows = max(1, (2 * size.height + LINE_GAP) // (GLYPH_HEIGHT + LINE_GAP))
    return Room(
        rows, max(1, (size.width // smallest) * (2 * size.height // smallest)), is_sharp=bool(graphics)
    )


def widget_for(page: Page, graphics: Graphics | None) -> Widget:
    if page.pictures:
        return Gallery([Image.open(BytesIO(picture)) for picture in page.pictures], graphics)
    return Rows(page.rows) if page.rows else CenterMiddle(Label(plain("\n".join(page.figure))))


class Rows(Widget):
    """Rows of numbers, letters or symbols, with spaces between the items."""

    DEFAULT_CSS = "Rows { width: 1fr; height: 1fr; content-align: center middle; text-align: center; }"

    def __init__(self, rows: Sequence[str]) -> None:
        super().__init__()
        self._rows = rows

    def render(self) -> Content:
        rows = [row.split() for row in self._rows]
        if can_letter(" ".join(self._rows)):
            widest = max(len(lettered(item)[0]) for row in rows for item in row)
            for scale, gap in product(range(LARGEST_SCALE, 0, -1), (ITEM_GAP, LINE_GAP)):
                pitch = min(self.size.width // scale // max(map(len, rows)), widest + ITEM_GAP)
                pixels = scaled(stacked([_spaced(row, pitch) for row in rows], gap), scale)
                # Larger letters are not worth it if "12 34" could then be read as "1 23 4".
                is_spaced = pitch >= widest + (ITEM_GAP if scale > 1 else 1)
                if is_spaced and len(pixels) <= 2 * self.size.height:
                    return as_blocks(pixels)
        return plain("\n\n".join("   ".join(row) for row in rows))


def _spaced(items: Sequence[str], pitch: int) -> list[str]:
    return [
        "".join(part.center(pitch, ".") for part in row) for row in zip(*map(lettered, items), strict=True)
    ]


class Gallery(Widget):
    """Pictures: sharp with `graphics`, in coloured half-blocks without."""

    DEFAULT_CSS = "Gallery { width: 1fr; height: 1fr; }"

    def __init__(self, images: Sequence[Image.Image], graphics: Graphics | None) -> None:
        super().__init__()
        self._images = images
        self._graphics = graphics
        self._drawn_for: Size | None = None
        self._strips: list[Strip] = []

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._graphics:
            self.call_after_refresh(self._lay_over, self._graphics)
            return [Strip.blank(crop.width, self.rich_style)] * crop.height
        if self._drawn_for != self.size:
            self._drawn_for = self.size
            self._strips = _half_blocks(sheet(self._images, (self.size.width, 2 * self.size.height)))
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    async def _lay_over(self, graphics: Graphics) -> None:
        cell, region, images = graphics.cell_px(), self.region, self._images
        area = region.width * cell.width, region.height * cell.height
        encoded = await asyncio.to_thread(lambda: graphics.encode(sheet(images, area)))
        if self.app._driver and self.display:
            graphics.show(self.app._driver, encoded, region, self.screen.size)

    def on_unmount(self) -> None:
        if self._graphics and self.app._driver:
            self._graphics.clear(self.app._driver)


def _half_blocks(image: Image.Image) -> list[Strip]:
    def colour(x: int, y: int) -> Color:
        return Color.from_rgb(*image.getpixel((x, y)))  # type: ignore[misc]  # An RGB image gives triples.

    return [
        Strip(Segment("▀", Style.from_color(colour(x, y), colour(x, y + 1))) for x in range(image.width))
        for y in range(0, image.height, 2)
    ]


def sheet(images: Sequence[Image.Image], area: tuple[int, int]) -> Image.Image:
    """`images` in rows, each as large as `area` allows."""
    width, height = area

    def cell(columns: int) -> tuple[int, int]:
        return width // columns, height // math.ceil(len(images) / columns)

    columns = max(range(1, len(images) + 1), key=lambda count: min(cell(count)))
    cell_width, cell_height = cell(columns)
    gap = round(GAP_SHARE * min(cell_width, cell_height))
    room = max(1, cell_width - 2 * gap), max(1, cell_height - (2 * gap if len(images) > columns else 0))
    page = Image.new("RGB", area, "white")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        fitted = ImageOps.contain(image, room, Image.Resampling.LANCZOS)
        left = column * cell_width + (cell_width - fitted.width) // 2
        page.paste(fitted, (left, row * cell_height + (cell_height - fitted.height) // 2))
    return page
