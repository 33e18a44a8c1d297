"""The options that say what a table's diagnoses mean, and the question for one that is unclear."""

import sys
from argparse import ArgumentParser, Namespace

from ...device.languages.printable import printable
from ...device.study.labels import Group, LabelError, Labelling

GROUPS: dict[str, Group] = {"h": "control", "i": "impaired", "l": "ignore"}


def add_labelling(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what the labels mean; each may be repeated")
    for name, meaning in (("control", "healthy"), ("impaired", "impaired"), ("ignore", "to be left out")):
        group.add_argument(
            f"--{name}", action="append", default=[], metavar="LABEL", help=f"people with it are {meaning}"
        )


def labelling_of(args: Namespace) -> Labelling:
    return Labelling(args.control, args.impaired, args.ignore, _ask if sys.stdin.isatty() else None)


def _ask(label: str) -> Group:
    while True:
        question = f'Are people labelled "{label}" healthy (h), impaired (i), or to be left out (l)? '
        print(printable(question), end="", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            raise LabelError("Nothing was done.")
        if group := GROUPS.get(answer.strip().lower()[:1]):
            return group
