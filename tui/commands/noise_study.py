"""`voxcog noise-study COHORT.csv --noise FOLDER --out DIR`: the noise paper's study on your own cohort."""

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from ...device.study.tables import column_name
from ...export.noise.features import FEATURE_SETS
from ...models.errors import MissingExtraError
from .options import add_bundle, add_language, bundle_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("cohort", type=Path, help="a table with the columns participant, label and audio")
    parser.add_argument(
        "--noise", type=Path, required=True, metavar="FOLDER", help="ESC-50, or labelled clips"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the tables and plots")
    parser.add_argument(
        "--noises",
        nargs="+",
        type=column_name,
        metavar="CLASS",
        help="the classes to add (default: the paper's 15)",
    )
    parser.add_argument("--features", nargs="+", choices=FEATURE_SETS, help="default: all that are installed")
    add_bundle(parser)
    add_language(parser)


def run(args: Namespace) -> int:
    if not find_spec("audiomentations"):
        raise MissingExtraError("The noise study", "export")
    from ...export.noise.clips import read_noise_clips
    from ...export.noise_study.conditions import CATEGORY_OF, Mixer, read_recordings
    from ...export.noise_study.report import run_study

    feature_sets = list(dict.fromkeys(args.features or FEATURE_SETS))
    if not args.features and not find_spec("opensmile"):
        print('Leaving out eGeMAPS, which needs the "egemaps" extra.', file=sys.stderr)
        feature_sets.remove("egemaps")
    noises = list(dict.fromkeys(args.noises or CATEGORY_OF))
    mixer = Mixer(read_recordings(args.cohort), read_noise_clips(args.noise), noises)
    print(run_study(mixer, feature_sets, bundle_of(args), args.language, args.out))
    return 0
