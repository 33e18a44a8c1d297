"""The options that say which part of a transcript is the answer."""

from argparse import ArgumentParser, Namespace

from ...device.records.cuts import Excerpt


def add_excerpt(parser: ArgumentParser) -> None:
    parser.add_argument("--speaker", default="", metavar="NAME", help="what a transcript calls the person")
    parser.add_argument("--gem", default="", metavar="NAME", help="which of a CHAT file's tasks to read")


def excerpt_of(args: Namespace) -> Excerpt:
    return Excerpt(speaker=args.speaker, gem=args.gem)
