"""`voxcog score SUBTEST FILE...`"""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict

from ...device.hearing.transcripts import is_transcript
from ...device.protocols.loader import load_forms
from ...device.records.evidence import Occasion
from ...device.scoring.examiner import Examiner
from ...device.scoring.kinds.registry import scorer_for
from ...device.scoring.second_look import assess_file
from ...models.bundle import Bundle, Manifest
from ...models.errors import VoxcogError
from .excerpts import add_excerpt, excerpt_of
from .options import add_listening, local_time, reference_reason
from .per_file import Report, report_each


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("subtest", metavar="SUBTEST", help="a built-in name such as animals, or a TOML file")
    parser.add_argument("files", nargs="+", metavar="FILE", help="recordings, or transcripts")
    parser.add_argument("--form", type=int, default=1, help="the parallel form that was given (default: 1)")
    parser.add_argument(
        "--at",
        type=local_time,
        metavar="TIME",
        help="when the answers were given, such as 2026-03-14T10:30; without it, an answer "
        "that is not the present year, month or time is doubtful",
    )
    add_excerpt(parser)
    add_listening(parser)


def run(args: Namespace) -> int:
    forms = load_forms(args.subtest, args.language)
    if not 1 <= args.form <= len(forms):
        raise VoxcogError(f"{args.subtest} has no form {args.form}: expected 1 to {len(forms)}")
    subtest = forms[args.form - 1]
    occasion = Occasion(at=args.at or datetime.now().astimezone(), clock_trusted=bool(args.at))
    listens = not all(is_transcript(Path(file)) for file in args.files)
    needs_embedder = scorer_for(subtest).needs_embedder
    bundle = Bundle.open(args.bundle) if listens or needs_embedder else Bundle(args.bundle, Manifest())
    examiner = Examiner(bundle, subtest.language, reference_reason(args))
    # Loaded first, so that no file's time includes it.
    if listens:
        examiner.listener.load()
        examiner.watch.load()
    if needs_embedder:
        examiner.models.load_meaning()

    def score(path: Path) -> Report:
        answer = assess_file(subtest, path, occasion, excerpt_of(args), examiner)
        report = asdict(answer.score) | {"warnings": answer.warnings}
        if answer.quality:
            report["advice"] = answer.quality.advice_on(from_file=True)
        if hearing := answer.hearing:
            report |= {
                "text": hearing.text,
                "path": hearing.provenance.path,
                "path_reason": hearing.provenance.reason,
                "careful": hearing.provenance.careful,
            }
        return report

    return report_each(args.files, score, _as_text, args.json, subtest.language)


def _as_text(report: Report) -> str:
    if report["score"] is None:
        headline = f"no score ({report['status'].replace('_', ' ')})"
    else:
        headline = f"{report['scale']['unit']}: {report['score']:g}"
        if report["status"] == "needs_review":
            headline += f" (needs review: {report['lowest']:g} to {report['highest']:g})"
    notes = {
        "heard": report["heard"],
        "credited": [item["label"] for item in report["items"] if item["credited"]],
        "doubtful": [item["label"] for item in report["items"] if item["doubtful"]],
        **{name.replace("_", " "): value for name, value in report["details"].items()},
        "advice": report.get("advice", ""),
        "reference path": report.get("path_reason", ""),
        "warnings": " ".join(report["warnings"]),
    }
    lines = (f"{name}: {_listed(value)}" for name, value in notes.items() if _listed(value))
    return "\n  ".join([headline, *lines])


def _listed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_listed, value))
    return f"{value:.3g}" if isinstance(value, float) else str(value)
