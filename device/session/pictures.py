"""A protocol's pictures as images: emoji from the bundle, a site's own from its files."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageOps

from ...models.bundle import Bundle
from ...models.messages import message
from ..languages.wording import WordedError
from ..protocols.forms import all_forms
from ..records.protocol import Protocol
from ..records.stimuli import Picture, Placed

PART = "pictures"
SCENE_PX = (1200, 900)
CLOSE_UP_SHARE = 0.6


class PictureError(WordedError):
    """A picture that a protocol names cannot be shown."""


def every_picture(protocol: Protocol) -> set[Picture]:
    """In every form, since an interruption can call for another."""
    return {
        one
        for form in (protocol, *all_forms(protocol))
        for subtest in form.subtests
        for one in subtest.all_pictures
    }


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


def _open(bundle: Bundle, picture: Picture) -> Image.Image:
    if picture.emoji:
        name = f"{picture.emoji}.png"
        if name not in bundle.part(PART).entry.sha256:
            raise PictureError(message("bundle-lacks-picture", name=picture.emoji))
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
