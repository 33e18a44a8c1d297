"""Sharp images laid over the character cells, where the terminal or the browser can show them."""

import os
import select
import struct
import sys
from base64 import b64encode
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING, Protocol

from textual.driver import Driver
from textual.geometry import Region, Size

if TYPE_CHECKING:
    from PIL import Image

USUAL_CELL_PX = Size(16, 32)
REPLY_TIMEOUT_S = 0.3
KITTY_CHUNK = 4096
SIXEL_COLOURS = 64


class Graphics(Protocol):
    def cell_px(self) -> Size: ...

    def encode(self, image: "Image.Image") -> str: ...

    def show(self, driver: Driver, encoded: str, region: Region, screen: Size) -> None: ...

    def clear(self, driver: Driver) -> None: ...


class Browser:
    """The page of `voxcog serve` places an image element."""

    def cell_px(self) -> Size:
        return USUAL_CELL_PX

    def encode(self, image: "Image.Image") -> str:
        return f"data:image/png;base64,{_png(image)}"

    def show(self, driver: Driver, encoded: str, region: Region, screen: Size) -> None:
        self._send(driver, screen, [{"src": encoded, **region._asdict()}])

    def clear(self, driver: Driver) -> None:
        self._send(driver, Size(), [])

    def _send(self, driver: Driver, screen: Size, pictures: list[dict[str, object]]) -> None:
        packet = {"type": "pictures", "columns": screen.width, "rows": screen.height, "pictures": pictures}
        driver.write_meta(packet)  # type: ignore[attr-defined]  # Only the web driver has it.


class _Terminal:
    def cell_px(self) -> Size:
        return _measured_cell_px() or USUAL_CELL_PX

    def show(self, driver: Driver, encoded: str, region: Region, screen: Size) -> None:
        self.clear(driver)
        driver.write(f"\x1b7\x1b[{region.y + 1};{region.x + 1}H{encoded}\x1b8")

    def clear(self, driver: Driver) -> None:
        """Sixels go when the cells under them are drawn again."""


class Kitty(_Terminal):
    def encode(self, image: "Image.Image") -> str:
        data = _png(image)
        return "".join(
            f"\x1b_G{'' if start else 'a=T,f=100,C=1,'}q=2,m={int(start + KITTY_CHUNK < len(data))};"
            f"{data[start : start + KITTY_CHUNK]}\x1b\\"
            for start in range(0, len(data), KITTY_CHUNK)
        )

    def clear(self, driver: Driver) -> None:
        driver.write("\x1b_Ga=d,d=A,q=2\x1b\\")


class Sixel(_Terminal):
    def encode(self, image: "Image.Image") -> str:
        import numpy as np  # Both are slow to import, and the first screen needs neither.
        from PIL import Image

        indexed = image.quantize(SIXEL_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        percents = np.rint(np.reshape(indexed.getpalette() or [], (-1, 3)) / 2.55).astype(int)
        parts = [f'\x1bP0;1;0q"1;1;{image.width};{image.height}']
        parts += [f"#{index};2;{red};{green};{blue}" for index, (red, green, blue) in enumerate(percents)]
        pixels = np.asarray(indexed)
        for top in range(0, image.height, 6):
            band = pixels[top : top + 6]
            for colour in np.unique(band):
                columns = np.packbits(band == colour, axis=0, bitorder="little")[0] + ord("?")
                runs = groupby(columns.tobytes().decode().rstrip("?"))
                parts += [f"#{colour}", *(f"!{len(list(run))}{sixel}" for sixel, run in runs), "$"]
            parts.append("-")
        return "".join(parts[:-1]) + "\x1b\\"


def terminal_graphics() -> Graphics | None:
    """Call it before the app starts: it reads the terminal's reply from standard input."""
    term = os.environ.get("TERM", "")
    # A multiplexer answers for itself, not for the terminal that it is shown in.
    if term.startswith(("tmux", "screen")) or "TMUX" in os.environ or not _measured_cell_px():
        return None
    if term in {"xterm-kitty", "xterm-ghostty"}:
        return Kitty()
    return Sixel() if "4" in _device_attributes() else None


def _measured_cell_px() -> Size | None:
    if sys.platform == "win32" or not (os.isatty(0) and os.isatty(1)):
        return None
    import fcntl
    import termios

    rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
    return Size(width // columns, height // rows) if rows and columns and width else None


def _device_attributes() -> list[str]:
    import termios
    import tty

    before = termios.tcgetattr(0)
    reply = b""
    try:
        tty.setcbreak(0)
        os.write(1, b"\x1b[c")
        while not reply.endswith(b"c") and select.select([0], [], [], REPLY_TIMEOUT_S)[0]:
            reply += os.read(0, 64) or b"c"
    finally:
        termios.tcsetattr(0, termios.TCSANOW, before)
    return reply.decode(errors="replace").rstrip("c").split(";")[1:]


def _png(image: "Image.Image") -> str:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return b64encode(file.getvalue()).decode()
