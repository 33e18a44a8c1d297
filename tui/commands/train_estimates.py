"""The part of `voxcog train` for a cohort with experts' subtest scores or totals."""

import shlex
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from ...device.languages.printable import printable
from ...device.protocols.loader import load_protocol
from ...models.errors import VoxcogError

if TYPE_CHECKING:
    from ...export.estimates.table import RatedCohort

DEFAULT_PROTOCOL = "full"


def read_experts(args: Namespace) -> "tuple[RatedCohort | None, bool]":
    """The cohort for the heads, if there is one, and whether classifiers are to be trained too."""
    from ...export.estimates.table import EXPERT, RECORDINGS, columns_of, read_rated

    columns = columns_of(args.cohort)
    has_answers = args.store or bool({"text", "audio"} & columns)
    has_scores, has_recordings = any(name.startswith(EXPERT) for name in columns), RECORDINGS in columns
    if has_answers and has_scores and not has_recordings:
        print(f"The experts' scores are not used: there is no column named {RECORDINGS}.", file=sys.stderr)
    if not (has_scores and has_recordings if has_answers else has_scores or has_recordings):
        return None, True
    mci, dementia = args.total_cuts
    if mci == dementia:
        raise VoxcogError("--total-cuts needs two different totals: the first of MCI, and of dementia.")
    protocol = load_protocol(args.protocol or DEFAULT_PROTOCOL, args.language, args.form)
    return read_rated(args.cohort, protocol, (mci, dementia)), has_answers


def fit_and_report(cohort: "RatedCohort", args: Namespace) -> int:
    from ...export.build import bundle_to_train
    from ...export.cache import Cache
    from ...export.estimates.report import HTML_FILE, heads_summary, write_heads_report
    from ...export.estimates.train import SHORTER_FILE, train_heads
    from ...export.training.train import CACHE_FOLDER

    bundle = bundle_to_train(args.out, args.bundle, args.language, args.protocol)
    report = train_heads(cohort, bundle, args.simulated, Cache(args.out / CACHE_FOLDER), args.out)
    write_heads_report(report, args.out)
    lines = [heads_summary(report), "", f"Report: {args.out / HTML_FILE}", f"Bundle: {bundle.folder}"]
    if report.total and report.total.in_bundle:
        command = ["voxcog", "screen", "--bundle", bundle.folder, "--protocol", args.out / SHORTER_FILE]
        lines.append(f"A shorter screening: {shlex.join(map(str, command))}")
    print(printable("\n".join(lines)))
    return 0
