"""`voxcog usb`: write an offline installer for a Raspberry Pi."""

from argparse import ArgumentParser, Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ...export.usb.systems import SYSTEMS
from ...models.bundle import Bundle
from ...models.errors import MissingExtraError
from .options import add_bundle


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new folder, on the stick or to copy there"
    )
    pythons = ", ".join(f"{system.codename} has Python {system.python}" for system in SYSTEMS.values())
    parser.add_argument(
        "--os", choices=SYSTEMS, default="trixie", help=f"64-bit Raspberry Pi OS: {pythons} (default: trixie)"
    )
    parser.add_argument("--protocols", type=Path, metavar="DIR", help="a folder of your own protocol's files")
    add_bundle(parser)


def run(args: Namespace) -> int:
    from ...export.usb.stick import write_stick

    if not find_spec("uv"):
        raise MissingExtraError("Writing a stick", "export")
    write_stick(
        args.folder, SYSTEMS[args.os], Bundle.open(args.bundle), args.protocols, partial(print, flush=True)
    )
    print(
        f"Done. On the Pi, in the folder {args.folder.resolve().name} of the stick, run: sudo sh install.sh"
    )
    return 0
