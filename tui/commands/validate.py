"""`voxcog validate TABLE`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from ...device.store.errors import StoreError
from ...device.store.site import read_site
from ...device.study.validation.cases import Validation, has_own_answers, read_reference
from ...device.study.validation.findings import EVERYONE, Findings
from ...device.study.validation.validate import HTML_FILE, validate
from . import options
from .data.actions import show
from .labelling import add_labelling, labelling_of
from .passphrases import unlock
from .per_file import print_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table",
        type=Path,
        metavar="TABLE",
        help="participant, with a label, examiners' scores by subtest, or both",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("validation"), metavar="DIR", help="(default: validation)"
    )
    parser.add_argument(
        "--bundle", type=Path, metavar="DIR", help="assess everyone afresh with it, to test its classifiers"
    )
    parser.add_argument("--reviewed", action="store_true", help="count staff's corrections")
    options.add_json(parser)
    add_labelling(parser)
    task = parser.add_argument_group(
        "what was asked, if the table has its own answers in a text or audio column"
    )
    task.add_argument(
        "--subtest", default="story", metavar="NAME", help="built in, or a TOML file (default: story)"
    )
    task.add_argument(
        "--protocol", default="", metavar="FILE", help="a site's protocol, which holds that subtest"
    )
    task.add_argument("--form", type=int, default=1, metavar="N", help="which of its forms (default: 1)")
    task.add_argument("--language", type=str.lower, default="en", help="two-letter code (default: en)")


def run(args: Namespace) -> int:
    given = {
        name: getattr(args, name)
        for name in ("table", "bundle", "reviewed", "subtest", "protocol", "form", "language")
    }
    job, needs_store = (
        Validation(labelling=labelling_of(args), **given),
        not has_own_answers(read_reference(args.table)),
    )
    if needs_store and not read_site():
        raise StoreError(
            "There is no store of screenings here. Import some, or give the table a text or audio column."
        )
    with unlock() if needs_store else nullcontext() as store:
        found = validate(store, job, args.out)
    if args.json:
        print_json(found)
    else:
        written = (f"Norms: {args.out / name}" for name in found.norm_files)
        show("\n".join([*_summary(found), *found.notes, f"Report: {args.out / HTML_FILE}", *written]))
    return 0


def _summary(found: Findings) -> Iterator[str]:
    yield f"{found.people} people. Intervals are 95%."
    for one in found.accuracy.get(EVERYONE, {}).values():
        yield f"Sensitivity {one.sensitivity}; specificity {one.specificity}."
        yield f"Could not tell: {one.could_not_tell}."
    for name, score in found.scores.items():
        if overall := score.agreement.get(EVERYONE):
            yield f"{name:20} same {overall.same!s:26} ICC {overall.icc or '-'}"
    for model in found.classifiers:
        yield f"{model.name}: AUC {model.auc or '-'}"
        yield f"  detected {model.detected}; cleared {model.cleared}; withheld {model.withheld}"
