"""`voxcog icon`: start voxcog without a command line."""

import os
from argparse import ArgumentParser, Namespace

from ...device.store.locations import home_folder
from ...models.bundle import Bundle
from .options import add_bundle, add_language


def configure(parser: ArgumentParser) -> None:
    add_bundle(parser)
    add_language(parser)
    parser.set_defaults(language=None)
    parser.add_argument("--remove", action="store_true", help="take the icon away; screenings stay")


def run(args: Namespace) -> int:
    from ..icon.shortcuts import add_icons, remove_icons

    if args.remove:
        for path in remove_icons():
            print(f"Removed {path}")
        return 0
    _check_bundle(args)
    # An icon is not started from this shell, so it must carry what the shell had set.
    arguments = [f"--bundle={args.bundle.absolute()}"]
    arguments += [f"--home={home_folder().absolute()}"] if os.environ.get("VOXCOG_HOME") else []
    arguments += [f"--language={args.language}"] if args.language else []
    print("Start voxcog with its icon:", *add_icons(arguments), sep="\n  ")
    return 0


def _check_bundle(args: Namespace) -> None:
    """One in another language, or from another version, fails here, where a helper is present."""
    from ...device.protocols.loader import load_protocol
    from ...device.session.prompts import Prompts
    from ...device.store.site import Site, read_site

    site = read_site() or Site(mode="home", language=args.language or "en")
    Prompts(Bundle.open(args.bundle), site.language).check(load_protocol(site.protocol, site.language))
