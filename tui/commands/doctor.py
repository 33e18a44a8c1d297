"""`voxcog doctor`: check this device, and say how to fix what is wrong."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...device.languages.printable import printable
from ...device.languages.wording import ENGLISH
from . import options
from .bundle import install_bundle
from .per_file import print_json

MARKS = {"ok": "ok  ", "warn": "WARN", "fail": "FAIL"}


def configure(parser: ArgumentParser) -> None:
    options.add_bundle(parser)
    options.add_language(parser)
    options.add_json(parser)
    parser.add_argument("--protocol", help="a built-in name or a TOML file (default: the site's)")
    parser.add_argument(
        "--install-bundle", type=Path, metavar="PATH", help="first do what `voxcog bundle install` does"
    )
    parser.set_defaults(language=None)


def run(args: Namespace) -> int:
    from ...device.session.doctor.report import examine

    if args.install_bundle:
        install_bundle(args.install_bundle, args.bundle)
    failed = False
    for check in examine(args.bundle, args.protocol, args.language):
        failed |= check.status == "fail"
        if args.json:
            print_json(check)
        else:
            print(printable(f"{MARKS[check.status]}  {check.check:<12}{ENGLISH(check.message)}"), flush=True)
    return int(failed)
