"""`voxcog assess SCORES.csv`: the outcome for each row of raw scores."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...device.languages.printable import printable
from ...device.languages.wording import ENGLISH
from ...device.reports.outcome import CAUTIONS, word_outcome
from ...device.study.raw_scores import RawScores
from .options import add_json, add_language
from .per_file import Report, print_json
from .showing import outcome_report


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table",
        type=Path,
        metavar="SCORES.csv",
        help="columns: participant, any of age, schooling, sex and language, and subtests by name",
    )
    add_language(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    table, failed = RawScores.read(args.table), False
    if table.ignored:
        print(
            printable(f"These columns are no subtests, and did not count: {', '.join(table.ignored)}."),
            file=sys.stderr,
        )
    for row in table.rows:
        report: Report = {"participant": row["participant"], "row": row.number}
        try:
            result = table.assess(row, args.language)
        except ValueError as error:
            report, failed = report | {"status": "error", "message": f"Row {row.number}: {error}."}, True
        else:
            report |= {"status": "ok", **outcome_report(result), **vars(word_outcome(result, ENGLISH))}
        if args.json:
            print_json(report)
        elif report["status"] == "error":
            print(printable(report["message"]), file=sys.stderr)
        else:
            print(
                printable("\n  ".join([f"{report['participant']}: {report['headline']}", *report["basis"]]))
            )
    if not args.json:
        print(" ".join(ENGLISH(f"caution-{name}") for name in CAUTIONS))
    return int(failed)
