"""`voxcog serve`: the app in this device's own browser."""

import sys
from argparse import ArgumentParser, Namespace

from ...models.errors import VoxcogError
from .options import add_bundle, add_language

HIGHEST_PORT = 65_535


def configure(parser: ArgumentParser) -> None:
    add_bundle(parser)
    add_language(parser)
    parser.set_defaults(language=None)  # The site's.
    parser.add_argument("--protocol", help="a built-in name or a TOML file (default: the site's)")
    parser.add_argument("--reference", action="store_true", help="use the slow, full-precision models")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any that is free)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> int:
    import asyncio

    from ...models.bundle import Bundle
    from ..serve.launch import serve

    if not 0 <= args.port <= HIGHEST_PORT:
        raise VoxcogError(f"--port must be at most {HIGHEST_PORT} and not negative.")
    Bundle.open(args.bundle)  # Fails here, where the message is read, and not behind the page.
    command = [sys.executable, "-m", "voxcog", "screen", f"--bundle={args.bundle}"]
    command += [f"--language={args.language}"] if args.language else []
    command += [f"--protocol={args.protocol}"] if args.protocol else []
    command += ["--reference"] if args.reference else []
    asyncio.run(serve(command, args.port, open_browser=not args.no_browser))
    return 0
