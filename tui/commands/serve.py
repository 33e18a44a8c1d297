"""`voxcog serve`: the person's page, in this device's own browser or on a paired tablet."""

import os
import sys
from argparse import ArgumentParser, Namespace

from ...models.errors import VoxcogError
from .options import add_bundle, add_language
from .showing import launch_of

HIGHEST_PORT = 65_535
PAIR_PORT = 8443


def configure(parser: ArgumentParser) -> None:
    add_bundle(parser)
    add_language(parser)
    parser.set_defaults(language=None, simulated=False, console="window")  # The language is the site's.
    parser.add_argument("--protocol", help="a built-in name or a TOML file (default: the site's)")
    parser.add_argument("--reference", action="store_true", help="use the slow, full-precision models")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any that is free)")
    parser.add_argument(
        "--pair",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let one tablet or phone be the person's screen, at this device's address (default: on Wi-Fi)",
    )
    parser.add_argument("--pair-port", type=int, default=PAIR_PORT, help=f"for it (default: {PAIR_PORT})")
    own_screen = parser.add_mutually_exclusive_group()
    for flag, console, purpose in (
        ("--no-browser", "address", "only print the address"),
        ("--full-screen", "full_screen", "start Chromium as a kiosk, and end with it"),
        ("--terminal", "terminal", "with --pair: keep the staff's console in this terminal"),
    ):
        own_screen.add_argument(flag, dest="console", action="store_const", const=console, help=purpose)


def run(args: Namespace) -> int:
    for flag, port in ("--port", args.port), ("--pair-port", args.pair_port):
        if not 0 <= port <= HIGHEST_PORT:
            raise VoxcogError(f"{flag} must be at most {HIGHEST_PORT} and not negative.")
    if args.console != "terminal":  # Textual reads it as it is imported, and would go by this terminal.
        os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    elif args.pair is None or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise VoxcogError("--terminal needs --pair and a terminal. Without a tablet, run `voxcog screen`.")
    import asyncio

    from ...device.store.site import read_site
    from ...models.bundle import Bundle
    from ..serve.launch import Serving, serve
    from ..web.addresses import local_address

    pair_at = None if args.pair is None else local_address(args.pair)
    Bundle.open(args.bundle)  # Fails here, where the message is read, and not behind the page.
    args.language = args.language or (site.language if (site := read_site()) else "en")
    serving = Serving(console=args.console, port=args.port, pair_at=pair_at, pair_port=args.pair_port)
    asyncio.run(serve(launch_of(args), serving))
    return 0
