"""`voxcog score SUBTEST FILE...`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict

from ...device.language.transcripts import is_transcript, read_transcript
from ...device.protocols.loader import load_forms
from ...device.protocols.records import Subtest
from ...device.subtests.score import ScoringContext
from ...device.subtests.scoring import needs_embedder, score_subtest
from ...models.errors import VoxcogError
from .options import add_listening, local_time, reference_reason
from .per_file import Report, report_each


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("subtest", metavar="SUBTEST", help="a built-in name such as animals, or a TOML file")
    parser.add_argument("files", nargs="+", metavar="FILE", help="recordings, or .txt transcripts")
    parser.add_argument("--form", type=int, default=1, help="the parallel form that was given (default: 1)")
    parser.add_argument(
        "--at",
        type=local_time,
        metavar="TIME",
        help="when the answers were given, such as 2026-03-14T10:30; without it, an answer "
        "that is not the present year, month or time is doubtful",
    )
    add_listening(parser)


def run(args: Namespace) -> int:
    forms = load_forms(args.subtest, args.language)
    if not 1 <= args.form <= len(forms):
        raise VoxcogError(f"{args.subtest} has no form {args.form}: expected 1 to {len(forms)}")
    subtest = forms[args.form - 1]
    context = ScoringContext(now=args.at or datetime.now().astimezone(), clock_trusted=bool(args.at))

    def score_typed(path: Path) -> Report:
        return asdict(score_subtest(subtest, read_transcript(path), context))

    listens = not all(is_transcript(Path(file)) for file in args.files)
    work = (
        _with_models(subtest, context, listens, args) if listens or needs_embedder(subtest) else score_typed
    )
    return report_each(args.files, work, _as_text, args.json)


def _with_models(
    subtest: Subtest, context: ScoringContext, listens: bool, args: Namespace
) -> Callable[[Path], Report]:
    """Loads them first, so that no file's time includes it."""
    from ...device.audio.files import read_audio
    from ...device.screening.examiner import Examiner
    from ...device.screening.records import Answer, Occasion
    from ...device.subtests.score import unscored
    from ...models.bundle import Bundle

    examiner = Examiner(Bundle.open(args.bundle), subtest.language, reference_reason(args))
    if listens:
        examiner.listener.load()
    if needs_embedder(subtest):
        examiner.embedder.load()
    occasion = Occasion(at=context.now, clock_trusted=context.clock_trusted)

    def score(path: Path) -> Report:
        if is_transcript(path):
            typed = Answer(
                score=unscored(subtest, "no_response"), occasion=occasion, hearing=read_transcript(path)
            )
            return asdict(examiner.score(subtest, typed).score)
        answer = examiner.hear(subtest, read_audio(path), occasion)
        report = asdict(answer.score) | {"advice": answer.quality.advice if answer.quality else ""}
        if hearing := answer.hearing:
            report |= {
                "text": hearing.text,
                "path": hearing.provenance.path,
                "path_reason": hearing.provenance.reason,
            }
        return report

    return score


def _as_text(report: Report) -> str:
    if report["score"] is None:
        headline = f"no score ({report['status'].replace('_', ' ')})"
    else:
        headline = f"{report['scale'].unit}: {report['score']:g}"
        if report["status"] == "needs_review":
            headline += f" (needs review: {report['lowest']:g} to {report['highest']:g})"
    notes = {
        "heard": report["heard"],
        "credited": [item.label for item in report["items"] if item.credited],
        "doubtful": [item.label for item in report["items"] if item.doubtful],
        **{name.replace("_", " "): value for name, value in report["details"].items()},
        "advice": report.get("advice", ""),
        "reference path": report.get("path_reason", ""),
    }
    lines = (f"{name}: {_listed(value)}" for name, value in notes.items() if _listed(value))
    return "\n  ".join([headline, *lines])


def _listed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_listed, value))
    return f"{value:.3g}" if isinstance(value, float) else str(value)
