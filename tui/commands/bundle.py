"""`voxcog bundle`: a bundle as one file, for a computer that cannot or need not build its own."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...models.bundle import Bundle
from .options import add_bundle


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, purpose in {
        "pack": "write the bundle into one file",
        "install": "replace the bundle with a packed file or a copied folder, if all of it is sound",
    }.items():
        action = actions.add_parser(name, help=purpose)
        action.add_argument("file", type=Path, metavar="FILE")
        add_bundle(action)


def run(args: Namespace) -> int:
    from ...device.scoring.classifiers.card import part_name
    from ...device.session.demo import LANGUAGE
    from ...device.store.bundle_copy import copy_bundle, pack_bundle

    if args.action == "install":
        bundle = copy_bundle(args.file, args.bundle)
        print(f"Bundle {bundle.fingerprint} is in {bundle.folder}")
    else:
        # Its teacher is 326 MB, and it cannot settle a close call without that.
        demos_text_model = part_name("impaired", "text", LANGUAGE, simulated=True)
        pack_bundle(Bundle.open(args.bundle), args.file, without=(demos_text_model,))
        size_mb = args.file.stat().st_size / 1e6
        print(f"{args.file} has {size_mb:.0f} MB. On the other computer, run: voxcog bundle install FILE")
    return 0
