"""An exhibit, in as many pages as the screen needs for it."""

import math
from io import BytesIO
from typing import TypeVar

from PIL import Image

from ...models.bundle import Bundle
from ..records.stimuli import Exhibit
from .pictures import close_ups, load_picture, load_scene
from .views import Page, Room

Shown = TypeVar("Shown")


class Pages:
    """It loads the pictures at once, so that a timed task never waits for them."""

    def __init__(self, exhibit: Exhibit, bundle: Bundle) -> None:
        self._exhibit = exhibit
        scene = [load_scene(bundle, exhibit.scene)] if exhibit.scene else []
        images = (
            [*scene, *close_ups(scene[0])]
            if scene
            else [load_picture(bundle, one) for one in exhibit.pictures]
        )
        self._pictures = tuple(map(_as_png, images))
        self._pages = [Page()]
        self.at = 0

    def fit(self, room: Room) -> None:
        """Until this is called, the one page is blank."""
        if self._exhibit.scene:
            self._pages = [Page(pictures=(one,)) for one in self._pictures[: 1 if room.is_sharp else None]]
        elif self._pictures:
            self._pages = [Page(pictures=part) for part in _shared_out(self._pictures, room.pictures)]
        else:
            self._pages = [Page(rows=part) for part in _shared_out(self._exhibit.rows, room.rows)]
        self.at = min(self.at, len(self) - 1)

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def page(self) -> Page:
        return self._pages[self.at]

    @property
    def has_more(self) -> bool:
        return self.at + 1 < len(self)


def _shared_out(items: tuple[Shown, ...], most: int) -> list[tuple[Shown, ...]]:
    """Evenly, on as few pages as will hold them."""
    size = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _as_png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
