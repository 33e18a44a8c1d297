"""The icon's picture: a speech bubble with a sound wave."""

from pathlib import Path

from PIL import Image, ImageDraw

BLUE = "#003580"
BAR_HEIGHTS_PX = (110, 230, 330, 190, 90)


def write_picture(path: Path) -> Path:
    """In the format that its suffix names."""
    image = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((48, 48, 976, 976), 200, BLUE)
    pen.rounded_rectangle((180, 220, 844, 700), 130, "white")
    pen.polygon([(310, 690), (290, 850), (490, 690)], "white")
    for index, height in enumerate(BAR_HEIGHTS_PX):
        left = 282 + 100 * index
        pen.rounded_rectangle((left, 460 - height // 2, left + 60, 460 + height // 2), 30, BLUE)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.reduce(2).save(path)
    return path
