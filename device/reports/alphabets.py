"""Text as ReportLab's paragraph markup, in any alphabet that this device has a font for."""

import re
import shutil
import subprocess
import textwrap
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from itertools import groupby
from operator import itemgetter

from PIL import Image, ImageDraw, ImageFont

from ..languages.printable import printable

DRAWN_PX = 120  # For type of 9 points, about 1000 dots to the inch.
WIDEST_PT = 480  # A line of the page holds 511.
_WESTERN = re.escape(printable(bytes(range(32, 256)).decode("cp1252", errors="ignore")))
_FOREIGN = re.compile(f"[^{_WESTERN}]")
_FOREIGN_RUN = re.compile(f"([^{_WESTERN}]+)")


def markup(text: str, size_pt: float) -> str:
    """A PDF's own fonts are Western only, and ReportLab joins no letters, so Pillow draws other words."""
    pieces = []
    # Neighbours are drawn together, so that words written from right to left keep their order.
    for font_file, group in groupby(_with_fonts(printable(text).split()), itemgetter(0)):
        words = "".join(part for _, part in group)
        if font_file:
            font = ImageFont.truetype(font_file, DRAWN_PX)
            pieces.append(
                " ".join(_drawn(line, font, size_pt) for line in _lines(words.strip(), font, size_pt))
            )
            pieces.append(" " * words.endswith(" "))
        else:
            # Where there is no font, code points still tell two people apart, as empty boxes would not.
            pieces.append(escape(_FOREIGN.sub(lambda letter: f"[U+{ord(letter[0]):04X}]", words)))
    return "".join(pieces).strip()


def _with_fonts(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A word that no one font holds, such as Chinese with a Western "·", goes in parts."""
    for word in words:
        if font_file := _font_for(word):
            yield font_file, f"{word} "
        else:
            yield from ((_font_for(part), part) for part in _FOREIGN_RUN.split(f"{word} ") if part)


def _lines(words: str, font: ImageFont.FreeTypeFont, size_pt: float) -> list[str]:
    """An image cannot be broken, so a long one is drawn in several."""
    width_pt = font.getlength(words) * size_pt / DRAWN_PX
    if width_pt <= WIDEST_PT or len(words) == 1:
        return [words]
    most_letters = max(1, int(len(words) * WIDEST_PT / width_pt))
    lines = textwrap.wrap(words, min(most_letters, len(words) - 1))
    return [part for line in lines for part in _lines(line, font, size_pt)]


def _drawn(words: str, font: ImageFont.FreeTypeFont, size_pt: float) -> str:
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
