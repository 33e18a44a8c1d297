"""Text as ReportLab's paragraph markup, in any alphabet that this device has a font for."""

import re
import subprocess
from base64 import b64encode
from html import escape
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from ..printable import printable

DRAWN_PX = 120  # For type of 9 points, about 1000 dots to the inch.
_WESTERN = re.escape(printable(bytes(range(32, 256)).decode("cp1252", errors="ignore")))
_FOREIGN_WORD = rf"[^ ]*[^{_WESTERN}][^ ]*"
# Several words are drawn together, so that those written from right to left keep their order.
_FOREIGN_WORDS = re.compile(rf"((?<![^ ]){_FOREIGN_WORD}(?: {_FOREIGN_WORD}){{0,5}})")


def markup(text: str, size_pt: float) -> str:
    """A PDF's own fonts are Western only, and ReportLab joins no letters, so Pillow draws other words."""
    pieces = _FOREIGN_WORDS.split(printable(text).replace("\n", " "))
    return "".join(
        _drawn(piece, size_pt) if index % 2 else escape(piece) for index, piece in enumerate(pieces)
    )


def _drawn(words: str, size_pt: float) -> str:
    font = _font_for(words)
    if font is None:
        # Unlike a row of empty boxes, code points still tell two people apart.
        return escape(re.sub(f"[^{_WESTERN}]", lambda letter: f"[U+{ord(letter[0]):04X}]", words))
    left, top, right, bottom = font.getbbox(words, anchor="ls")
    image = Image.new("L", (max(1, round(right - left)), max(1, round(bottom - top))), "white")
    ImageDraw.Draw(image).text((-left, -top), words, "black", font, anchor="ls")
    file = BytesIO()
    image.save(file, "PNG")
    scale = size_pt / DRAWN_PX
    size = f'width="{image.width * scale:.2f}" height="{image.height * scale:.2f}"'
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img src="{source}" {size} valign="{-bottom * scale:.2f}"/>'


def _font_for(words: str) -> ImageFont.FreeTypeFont | None:
    """The plainest installed font that has every one of these letters."""
    letters = f":charset={' '.join(f'{ord(letter):x}' for letter in set(words))}"
    try:
        if not _fontconfig("fc-list", letters):
            return None
        return ImageFont.truetype(_fontconfig("fc-match", f"sans{letters}"), DRAWN_PX)
    except OSError:
        return None


def _fontconfig(tool: str, pattern: str) -> str:
    return subprocess.run([tool, "--format=%{file}", pattern], capture_output=True, text=True).stdout
