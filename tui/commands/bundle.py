"""`voxcog bundle`: a bundle as one file, for a computer that cannot or need not build its own."""

import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from ...models.bundle import MANIFEST_NAME, Bundle, BundleError
from .options import add_bundle

# A part's folder, the manifest or a draft of it, or what a file manager leaves behind.
_OF_A_BUNDLE = re.compile(
    rf"[\w.-]+@[a-z0-9_]{{8}}|{re.escape(MANIFEST_NAME)}|\.[^@]*|Thumbs\.db|desktop\.ini|lost\+found"
)
_OF_A_SITE = re.compile(r"(classifier|heads)-(?!simulated-)")


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, purpose in {
        "pack": "write the bundle into one file",
        "install": "replace the bundle with a packed file or a copied folder, if all of it is sound",
    }.items():
        action = actions.add_parser(name, help=purpose)
        action.add_argument("file", type=Path, metavar="FILE")
        add_bundle(action)
    action.add_argument(
        "--drop-site-models", action="store_true", help="even if your own trained models are lost"
    )


def run(args: Namespace) -> int:
    from ...device.scoring.classifiers.card import part_name
    from ...device.session.demo import LANGUAGE
    from ...device.store.bundle_copy import pack_bundle

    if args.action == "install":
        bundle = install_bundle(args.file, args.bundle, keep_site_models=not args.drop_site_models)
        print(f"Bundle {bundle.fingerprint} is in {bundle.folder}")
    else:
        # Its teacher is 326 MB, and it cannot settle a close call without that.
        demos_text_model = part_name("impaired", "text", LANGUAGE, simulated=True)
        pack_bundle(Bundle.open(args.bundle), args.file, without=(demos_text_model,))
        size_mb = args.file.stat().st_size / 1e6
        print(f"{args.file} has {size_mb:.0f} MB. On the other computer, run: voxcog bundle install FILE")
    return 0


def install_bundle(source: Path, target: Path, keep_site_models: bool = False) -> Bundle:
    """Installing deletes whatever looks like an old part, so `target` must be a bundle's own folder."""
    from ...device.store.bundle_copy import copy_bundle

    if target.is_file():
        raise BundleError(f"--bundle names the folder to install into, and {target} is a file. Leave it out.")
    before: set[str] = set()
    with suppress(BundleError):  # A damaged one is mended by installing.
        before = set(Bundle.open(target).manifest.parts)
    for path in sorted(target.glob("*")):
        if not _OF_A_BUNDLE.fullmatch(path.name) and ("@" in path.name or not before):
            raise BundleError(
                f"{target} holds {path.name}, which is no part of a bundle. "
                "Leave --bundle out, or name a new folder."
            )
    bundle = copy_bundle(
        source, target, needed=list(filter(_OF_A_SITE.match, before)) if keep_site_models else ()
    )
    if gone := sorted(before - bundle.manifest.parts.keys()):
        print(f"The new bundle lacks these, so they are gone: {', '.join(gone)}", file=sys.stderr)
    return bundle
