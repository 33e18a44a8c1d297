"""What a person is asked to look at. It comes in pages where the screen is too small for all of it."""

import asyncio
from collections.abc import Sequence
from itertools import product
from typing import Generic, TypeVar

from PIL import Image
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ...device.pictures import close_ups, how_many_fit, sheet
from .graphics import Graphics
from .lettering import GLYPH_HEIGHT, LARGEST_SCALE, LINE_GAP, as_blocks, can_letter, lettered, scaled, stacked
from .plain import plain

Item = TypeVar("Item")

SMALLEST_BLOCK_PICTURE = 34  # In half-blocks. With fewer, a drawing's outlines run together.
SMALLEST_SHARP_PICTURE = 12  # About 2.3 cm on a 7-inch display.
ITEM_GAP = 5


class Stimulus(Widget, Generic[Item]):
    DEFAULT_CSS = "Stimulus { width: 1fr; height: 1fr; content-align: center middle; text-align: center; }"

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
        self._items = items
        self.page = 0

    @property
    def most_on_a_page(self) -> int:
        raise NotImplementedError

    @property
    def page_count(self) -> int:
        return -(-len(self._items) // self.most_on_a_page)

    @property
    def on_page(self) -> Sequence[Item]:
        count = -(-len(self._items) // self.page_count)
        return self._items[min(self.page, self.page_count - 1) * count :][:count]

    @property
    def has_more(self) -> bool:
        return self.page + 1 < self.page_count

    def turn(self) -> None:
        self.page += 1
        self.refresh()


class Rows(Stimulus[str]):
    """Rows of numbers, letters or symbols, with spaces between the items."""

    @property
    def most_on_a_page(self) -> int:
        return max(1, (2 * self.size.height + LINE_GAP) // (GLYPH_HEIGHT + LINE_GAP))

    def render(self) -> Content:
        rows = [row.split() for row in self.on_page]
        if can_letter(" ".join(self.on_page)):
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


class Gallery(Stimulus[Image.Image]):
    """Pictures: sharp with `graphics`, in coloured half-blocks without."""

    def __init__(self, images: Sequence[Image.Image], graphics: Graphics | None) -> None:
        super().__init__(images)
        self._graphics = graphics
        self._drawn_for: tuple[int, Size] | None = None
        self._strips: list[Strip] = []

    @property
    def most_on_a_page(self) -> int:
        smallest = SMALLEST_SHARP_PICTURE if self._graphics else SMALLEST_BLOCK_PICTURE
        return how_many_fit((self.size.width, 2 * self.size.height), smallest)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._graphics:
            self.call_after_refresh(self._lay_over, self._graphics)
            return [Strip.blank(crop.width, self.rich_style)] * crop.height
        if self._drawn_for != (self.page, self.size):
            self._drawn_for = self.page, self.size
            self._strips = _half_blocks(sheet(self.on_page, (self.size.width, 2 * self.size.height)))
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    async def _lay_over(self, graphics: Graphics) -> None:
        cell, region, images = graphics.cell_px(), self.region, self.on_page
        area = region.width * cell.width, region.height * cell.height
        encoded = await asyncio.to_thread(lambda: graphics.encode(sheet(images, area)))
        if self.app._driver and self.display:
            graphics.show(self.app._driver, encoded, region, self.screen.size)

    def on_unmount(self) -> None:
        if self._graphics and self.app._driver:
            self._graphics.clear(self.app._driver)


class Scene(Gallery):
    """One detailed picture. Half-blocks blur its small things, so close-ups follow it."""

    def __init__(self, scene: Image.Image, graphics: Graphics | None) -> None:
        super().__init__([scene] if graphics else [scene, *close_ups(scene)], graphics)

    @property
    def most_on_a_page(self) -> int:
        return 1


def _half_blocks(image: Image.Image) -> list[Strip]:
    def colour(x: int, y: int) -> Color:
        return Color.from_rgb(*image.getpixel((x, y)))  # type: ignore[misc]  # An RGB image gives triples.

    return [
        Strip(Segment("▀", Style.from_color(colour(x, y), colour(x, y + 1))) for x in range(image.width))
        for y in range(0, image.height, 2)
    ]
