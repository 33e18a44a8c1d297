"""Is every view of the page accessible and whole, in each language, at each size and at 200%?

axe-core checks each view, with AAA contrast. Screenshots go to a folder, singly and on contact sheets.
"""

import argparse
import asyncio
import re
import sys
import tempfile
from ipaddress import IPv4Address
from pathlib import Path

from PIL import Image, ImageDraw

from voxcog.device.languages.folders import builtin_languages
from voxcog.device.session import panel
from voxcog.device.store.locations import default_bundle_folder
from voxcog.models.bundle import Bundle
from voxcog.tui.web.link import ELSEWHERE, ENDED, UNPAIRED
from voxcog.tui.web.pairing import Pairing

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.every_view import axe_findings, drawn, every_view, layout_faults, showroom

# Zoom halves the page's own width and height, and doubles its pixels.
SIZES = {
    "360x640": (360, 640),
    "800x480": (800, 480),
    "1280x800": (1280, 800),
    "1280x800-200": (640, 400),
    "800x480-200": (400, 240),
    "360x640-200": (180, 320),
}
SHEET_PX = (1640, 1320)
LARGEST_TILE_PX = 400


async def views_and_sheets(guide, page, bundle: Bundle, only: str):
    """The flow's views, then the pages of pairing and those that say why the page has ended."""
    async for name in every_view(guide, bundle, re.compile(only).search):
        await drawn(guide, page)
        yield name
    if not re.search(only, "sheet"):
        return
    own_address = page.url
    with tempfile.TemporaryDirectory() as folder:
        device = Pairing(IPv4Address("127.0.0.1"), Path(folder), guide.say.language)
        await device.start(0)
        async with device.trust_guide() as address:
            await page.goto(address)
            yield "sheet-trust"
        await page.goto(device.new_code())
        yield "sheet-pair"
        await page.get_by_role("button").click()
        for name, code in ("elsewhere", ELSEWHERE), ("unpaired", UNPAIRED), ("ended", ENDED):
            await page.locator("#stage[data-name=waiting]").wait_for(state="attached")
            await device.page.link.hang_up(code)
            await page.get_by_text(guide.say(f"page-{name}"), exact=True).wait_for()
            yield f"sheet-{name}"
            await page.reload()
        await page.goto(own_address)
        await device.stop()


async def check(bundle: Bundle, language: str, sizes: list[str], only: str, out: Path, with_axe: bool) -> int:
    faults = 0
    async with showroom(language) as (guide, page):
        for size in sizes:
            await page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            shots = []
            async for name in views_and_sheets(guide, page, bundle, only):
                shots.append(out / f"{language}-{size}-{name}.png")
                await page.screenshot(
                    path=shots[-1], full_page=size.endswith("-200") or name.startswith("result")
                )
                for fault in await layout_faults(page) + (await axe_findings(page) if with_axe else []):
                    faults += 1
                    print(f"{language} {size} {name}: {fault}", flush=True)
            print(f"{language} {size}: {len(shots)} views", flush=True)
            write_sheets(shots, SIZES[size], out / f"sheet-{language}-{size}")
    return faults


def write_sheets(shots: list[Path], size: tuple[int, int], stem: Path) -> None:
    scale = min(1, LARGEST_TILE_PX / max(size))
    width, height = (round(side * scale) for side in size)
    height *= 2 if "-200" in stem.name else 1  # These scroll.
    columns, rows = SHEET_PX[0] // (width + 10), SHEET_PX[1] // (height + 16)
    for start in range(0, len(shots), columns * rows):
        sheet = Image.new("RGB", SHEET_PX, "#555")
        for at, path in enumerate(shots[start : start + columns * rows]):
            x, y = at % columns * (width + 10), at // columns * (height + 16)
            (tile := Image.open(path)).thumbnail((width, height))
            sheet.paste(tile, (x, y + 13))
            ImageDraw.Draw(sheet).text((x, y), path.stem.removeprefix(stem.name[6:]), "white")
        sheet.save(f"{stem}-{start // (columns * rows) + 1}.png")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--languages", nargs="+", default=builtin_languages())
    parser.add_argument("--sizes", nargs="+", default=list(SIZES), choices=SIZES)
    parser.add_argument("--only", default="", help="a pattern that the views' names must hold")
    parser.add_argument("--no-axe", action="store_true")
    args = parser.parse_args()
    panel.TREMOR_S = 0  # So that no view has to be waited for.
    args.out.mkdir(parents=True, exist_ok=True)
    bundle = Bundle.open(args.bundle)
    faults = sum(
        asyncio.run(check(bundle, language, args.sizes, args.only, args.out, not args.no_axe))
        for language in args.languages
    )
    print(f"Faults: {faults}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
