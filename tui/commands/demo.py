"""`voxcog demo`: a simulated person's audio through the whole pipeline."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...models.bundle import MANIFEST_NAME, Bundle
from ...models.errors import MissingExtraError, VoxcogError
from .options import add_listening, reference_reason
from .showing import show_result


def configure(parser: ArgumentParser) -> None:
    add_listening(parser)
    parser.set_defaults(protocol=None, simulated=True)


def run(args: Namespace) -> int:
    from ...device.session.demo import LANGUAGE, screen_demo_person

    if args.language != LANGUAGE:
        raise VoxcogError("The simulated person speaks only English. Leave --language out.")
    bundle = _ready_bundle(args.bundle)
    show_result(lambda: screen_demo_person(bundle, reference_reason(args)), args)
    return 0


def _ready_bundle(folder: Path) -> Bundle:
    """The simulated person is built last, so a bundle that has them needs nothing from the export side."""
    from ...device.session.demo import PART

    if (folder / MANIFEST_NAME).exists() and PART in (bundle := Bundle.open(folder)):
        return bundle
    try:
        from ...export.build import build_demo_bundle

        return build_demo_bundle(folder)
    except ModuleNotFoundError as error:
        raise MissingExtraError("Building the demo's models", "export") from error
