"""Options that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import datetime
from pathlib import Path

from ...device.store.locations import default_bundle_folder
from ...models.bundle import Bundle
from ...models.messages import Message, message


def add_bundle(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bundle",
        type=Path,
        default=default_bundle_folder(),
        metavar="DIR",
        help="the bundle of models (default: `bundle` in VOXCOG_HOME)",
    )


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", type=str.lower, default="en", help="two-letter code (default: en)")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_listening(parser: ArgumentParser) -> None:
    """What every command that runs the models takes."""
    add_bundle(parser)
    add_language(parser)
    add_json(parser)
    parser.add_argument("--reference", action="store_true", help="use the slow, full-precision models")


def bundle_of(args: Namespace) -> Bundle:
    """An empty one if nothing was exported yet. A bundle that was asked for by name must be there."""
    return Bundle.if_any(args.bundle) if args.bundle == default_bundle_folder() else Bundle.open(args.bundle)


def reference_reason(args: Namespace) -> Message | None:
    return message("reference-asked") if args.reference else None


def local_time(text: str) -> datetime:
    """A date alone is refused: it would mean midnight, and make a right time of day an error."""
    refusal = ArgumentTypeError(f'expected a date and time such as "2026-03-10 14:30", got {text!r}')
    if not re.search(r"\d:\d\d", text):
        raise refusal
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise refusal from None
    return moment if moment.tzinfo else moment.astimezone()
