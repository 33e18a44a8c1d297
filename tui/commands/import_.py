"""`voxcog import`: score a folder of existing recordings into the store."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ...device.languages.printable import printable
from ...device.store.labels import plain_key
from ...device.store.site import Site, read_site
from . import options
from .data.actions import tell_conflicts, warn
from .passphrases import unlock
from .per_file import print_json

if TYPE_CHECKING:
    from ...device.study.importing.records import FileReport


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="searched with its subfolders, never changed"
    )
    parser.add_argument(
        "--pattern",
        default="",
        help="how files are named, from {participant}, {subtest}, {visit}, {date}, {form} and * "
        "(default: {participant}_{subtest}, with or without _V{visit})."
        " A whole visit's subtest is called session",
    )
    parser.add_argument(
        "--table",
        type=Path,
        help="columns: participant, and any of file, subtest, start, end, visit, date, form, age, sex, ...",
    )
    parser.add_argument(
        "--subtest",
        type=_renaming,
        action="append",
        default=[],
        metavar="YOURS=OURS",
        help="your name for one of the protocol's subtests, such as Craft_R=story",
    )
    parser.add_argument(
        "--cuts",
        type=Path,
        metavar="DIR",
        help="write each whole visit's cuts there as a TextGrid, and obey those that are there already",
    )
    parser.add_argument("--protocol", help="a built-in name or a TOML file (default: the site's)")
    parser.add_argument("--form", type=int, metavar="N", help="which parallel form people were given")
    parser.add_argument(
        "--replace",
        action="store_true",
        help="take a new recording in place of the one that was imported before",
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would become of each file")
    parser.add_argument("--workers", type=int, metavar="N", help="processes (default: one for each core)")
    options.add_listening(parser)
    parser.set_defaults(language=None)


def run(args: Namespace) -> int:
    from ...device.study.importing.importer import Import
    from ...device.study.importing.mapping import Naming

    site = read_site()
    options.bundle_of(args)
    defaults, naming = (
        site or Site(mode="field"),
        Naming(args.pattern, args.table, dict(args.subtest), args.cuts),
    )
    job = Import(args.folder, args.protocol, args.language, naming, args.form, args.replace, defaults)
    with nullcontext() if args.dry_run and not site else unlock() as store:
        plan = job.plan(store)
        if args.dry_run or not store:
            reports = plan.dry_run()
        else:
            reports = job.run(
                store, args.bundle, args.workers, plan=plan, reference_reason=options.reference_reason(args)
            )
        counts = _show(reports, 0 if args.dry_run else plan.to_score, args.json)
        codes = {plain_key(batch.visit.participant) for batch in plan.batches}
        codes |= {plain_key(one.visit.participant) for _, one in plan.found_again}
        conflicts = [
            one
            for one in (store.conflicts() if store else ())
            if plain_key(one.people[0].person.code) in codes
        ]
    for note in plan.notes:
        warn(f"{args.table}: {note}")
    summary = ", ".join(f"{count} {status.replace('_', ' ')}" for status, count in counts.most_common())
    print(f"Files: {summary}.", file=sys.stderr)
    will_conflict = args.dry_run and any(batch.place.shares_code for batch in plan.batches)
    return tell_conflicts(conflicts) or int("error" in counts or set(counts) == {"skipped"} or will_conflict)


def _show(reports: "Iterator[FileReport]", to_score: int, as_json: bool) -> Counter[str]:
    from tqdm import tqdm

    counts: Counter[str] = Counter()
    # Only files that are scored take time, so only they count towards the time left.
    with tqdm(total=to_score, unit="file", disable=None if to_score else True, smoothing=0.05) as progress:
        for report in reports:
            counts[report.status] += 1
            with progress.external_write_mode():
                if as_json:
                    print_json(report)
                else:
                    print(printable(_as_text(report)), flush=True)
            progress.update(bool(report.elapsed_s))
    return counts


def _as_text(report: "FileReport") -> str:
    whose = f"{report.participant}, visit {report.visit}, {report.subtest}" if report.participant else ""
    score = "" if report.score is None else f"score {report.score:g}"
    return "  ".join(filter(None, (f"{report.status:<16}", report.file, whose, score, report.message)))


def _renaming(text: str) -> tuple[str, str]:
    yours, _, ours = text.partition("=")
    if not yours or not ours:
        raise ArgumentTypeError("expected YOURS=OURS, such as Craft_R=story")
    return yours, ours
