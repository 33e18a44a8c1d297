"""`voxcog data`: set a store up, get screenings out of it and into it, put them right, and erase them."""

from argparse import ArgumentParser, Namespace

from . import carrying, erasing, keeping, mending
from .actions import Act


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add(act: Act) -> ArgumentParser:
        action = actions.add_parser(
            act.__name__.strip("_").replace("_", "-"), help=act.__doc__, description=act.__doc__
        )
        action.set_defaults(act=act)
        return action

    for group in (keeping, carrying, mending, erasing):
        group.configure(add)


def run(args: Namespace) -> int:
    return int(args.act(args))
