"""A protocol's pictures as images: emoji from the bundle, a site's own from its files."""

import math
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageOps

from ..models.bundle import Bundle
from ..models.errors import VoxcogError
from .protocols.loader import load_protocol
from .protocols.records import Picture, Placed, Protocol, pictures_in

PART = "pictures"
SCENE_PX = (1200, 900)
GAP_SHARE = 0.06
CLOSE_UP_SHARE = 0.6

Pixels = tuple[int, int]
"""A width and a height."""


class PictureError(VoxcogError):
    """A picture that a protocol names cannot be shown."""


def every_picture(protocol: Protocol) -> set[Picture]:
    """In every form, since an interruption can call for another."""
    forms = (load_protocol(protocol.source, protocol.language, n + 1) for n in range(protocol.form_count))
    return {one for form in (protocol, *forms) for subtest in form.subtests for one in pictures_in(subtest)}


def check_pictures(bundle: Bundle, protocol: Protocol) -> None:
    """A missing picture must stop a screening before it starts, not in the middle."""
    for picture in every_picture(protocol):
        _open(bundle, picture).close()


def load_picture(bundle: Bundle, picture: Picture) -> Image.Image:
    """On white, without its margins."""
    drawing = _decoded(bundle, picture)
    page = Image.new("RGB", drawing.size, "white")
    page.paste(drawing, mask=drawing)
    return _trimmed(page)


def load_scene(bundle: Bundle, scene: Sequence[Placed]) -> Image.Image:
    width, height = SCENE_PX
    page = Image.new("RGB", SCENE_PX, "white")
    for placed in scene:
        drawing = ImageOps.contain(_decoded(bundle, placed), (width, max(1, round(placed.size * height))))
        corner = round(placed.x * width - drawing.width / 2), round(placed.y * height - drawing.height / 2)
        page.paste(drawing, corner, mask=drawing)
    return _trimmed(page)


def close_ups(scene: Image.Image) -> list[Image.Image]:
    """Its upper and its lower part, which a wide screen shows larger than the whole."""
    height = round(CLOSE_UP_SHARE * scene.height)
    return [scene.crop((0, top, scene.width, top + height)) for top in (0, scene.height - height)]


def how_many_fit(area: Pixels, smallest_side: int) -> int:
    return max(1, (area[0] // smallest_side) * (area[1] // smallest_side))


def sheet(images: Sequence[Image.Image], area: Pixels) -> Image.Image:
    """`images` in rows, each as large as `area` allows."""
    width, height = area

    def cell(columns: int) -> Pixels:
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


def _open(bundle: Bundle, picture: Picture) -> Image.Image:
    if picture.emoji:
        name = f"{picture.emoji}.png"
        if name not in bundle.part(PART).entry.sha256:
            raise PictureError(f"The bundle has no picture {picture.emoji}. Run `voxcog export --protocol`.")
        return Image.open(bundle.part(PART).file(name))
    try:
        image = Image.open(picture.file)
        image.load()
    except (OSError, Image.DecompressionBombError) as error:
        raise PictureError(f"{picture.file} cannot be shown ({error}). Save it as PNG or JPEG.") from error
    return image


def _decoded(bundle: Bundle, picture: Picture) -> Image.Image:
    with _open(bundle, picture) as image:
        image.thumbnail(SCENE_PX)
        return ImageOps.exif_transpose(image).convert("RGBA")


def _trimmed(page: Image.Image) -> Image.Image:
    return page.crop(ImageChops.invert(page).getbbox())
