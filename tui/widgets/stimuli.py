"""Draws a page of what a person is asked to look at."""

import math
from collections.abc import Sequence
from io import BytesIO
from itertools import product

from PIL import Image, ImageOps
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual_image import renderable
from textual_image.widget import Image as TerminalImage
from textual_image.widget import get_cell_size  # type: ignore[attr-defined]

from ...device.session.views import Page, Room
from .lettering import LARGEST_SCALE, LINE_GAP, as_blocks, can_letter, lettered, scaled, stacked
from .plain import plain

IS_SHARP = renderable.Image in (renderable.SixelImage, renderable.TGPImage)
SMALLEST_BLOCK_PICTURE = 28  # In half-blocks. With fewer, a drawing's outlines run together.
SMALLEST_SHARP_PICTURE = 12  # About 2.3 cm on a 7-inch display.
SHAPE_HEIGHT = 5
ITEM_GAP = 5
GAP_SHARE = 0.06


def room_in(size: Size) -> Room:
    smallest = SMALLEST_SHARP_PICTURE if IS_SHARP else SMALLEST_BLOCK_PICTURE
    rows = max(1, (2 * size.height + LINE_GAP) // (SHAPE_HEIGHT + LINE_GAP))
    return Room(rows, max(1, (size.width // smallest) * (2 * size.height // smallest)), IS_SHARP)


def widget_for(page: Page) -> Widget:
    return Gallery([Image.open(BytesIO(one)) for one in page.pictures]) if page.pictures else Rows(page.rows)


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
    """Shapes are lower than letters, which leaves room between them and for their task."""
    rows = zip(*map(lettered, items), strict=True)
    lines = ["".join(part.center(pitch, ".") for part in row) for row in rows]
    return lines if "#" in lines[0] + lines[-1] else lines[1:-1]


class Gallery(Widget):
    """Pictures, as sharp as the terminal can draw them."""

    DEFAULT_CSS = "Gallery, Gallery > * { width: 100%; height: 100%; }"

    def __init__(self, images: Sequence[Image.Image]) -> None:
        self._sheet = TerminalImage()
        super().__init__(self._sheet)
        self._images = images

    def on_resize(self) -> None:
        cell = get_cell_size()
        self._sheet.image = sheet(
            self._images, (self.size.width * cell.width, self.size.height * cell.height)
        )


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
