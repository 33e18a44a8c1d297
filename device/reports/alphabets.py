"""Text as ReportLab's paragraph markup, in any alphabet that this device has a font for."""

import re
import shutil
import subprocess
from base64 import b64encode
from html import escape
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from ..languages.printable import printable

DRAWN_PX = 120  # For type of 9 points, about 1000 dots to the inch.
_WESTERN = re.escape(printable(bytes(range(32, 256)).decode("cp1252", errors="ignore")))
_FOREIGN = re.compile(f"[^{_WESTERN}]")


def markup(text: str, size_pt: float) -> str:
    """A PDF's own fonts are Western only, and ReportLab joins no letters, so Pillow draws other words."""
    pieces = []
    # Neighbours are drawn together, so that words written from right to left keep their order.
    for font_file, group in groupby(printable(text).split(), _font_for):
        words = " ".join(group)
        # Where there is no font, code points still tell two people apart, as empty boxes would not.
        numbered = _FOREIGN.sub(lambda letter: f"[U+{ord(letter[0]):04X}]", words)
        pieces.append(_drawn(words, font_file, size_pt) if font_file else escape(numbered))
    return " ".join(pieces)


def _drawn(words: str, font_file: str, size_pt: float) -> str:
    font = ImageFont.truetype(font_file, DRAWN_PX)
    left, top, right, bottom = font.getbbox(words, anchor="ls")
    image = Image.new("L", (max(1, round(right - left)), max(1, round(bottom - top))), "white")
    ImageDraw.Draw(image).text((-left, -top), words, "black", font, anchor="ls")
    file = BytesIO()
    image.save(file, "PNG")
    scale = size_pt / DRAWN_PX
    size = f'width="{image.width * scale:.2f}" height="{image.height * scale:.2f}"'
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img src="{source}" {size} valign="{-bottom * scale:.2f}"/>'


def _font_for(word: str) -> str:
    """The plainest installed font that has all its letters. Empty if it needs none, or there is none."""
    if not _FOREIGN.search(word) or not shutil.which("fc-match"):
        return ""
    letters = f":scalable=true:charset={' '.join(f'{ord(letter):x}' for letter in set(word))}"
    return _fontconfig("fc-list", letters) and _fontconfig("fc-match", f"sans{letters}")


def _fontconfig(tool: str, pattern: str) -> str:
    return subprocess.run([tool, "--format=%{file}", pattern], capture_output=True, text=True).stdout
