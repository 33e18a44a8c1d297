"""`voxcog transcribe FILE...`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...device.hearing.audio.files import read_sections
from ...device.hearing.listening.listener import Listener
from ...device.hearing.listening.sections import SECTION_S, hear_sections
from ...device.hearing.transcripts import is_transcript, read_transcript
from ...models.bundle import Bundle
from ...models.errors import VoxcogError
from .excerpts import add_excerpt, excerpt_of
from .options import add_listening, reference_reason
from .per_file import Report, report_each


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="recordings, in any common format, or transcripts"
    )
    parser.add_argument(
        "--careful", action="store_true", help="also use the second recogniser, which is slower and stronger"
    )
    add_excerpt(parser)
    add_listening(parser)


def run(args: Namespace) -> int:
    listener = None
    if not all(is_transcript(Path(file)) for file in args.files):
        listener = Listener(Bundle.open(args.bundle), args.language, reference_reason(args))
        listener.load()
        if args.careful and not listener.has_second:
            raise VoxcogError(
                "--careful needs a second recogniser, and memory for it. "
                "Run `voxcog export --second-whisper small`."
            )

    def transcribe(path: Path) -> Report:
        if listener and not is_transcript(path):
            hearing = hear_sections(listener, read_sections(path, SECTION_S), args.careful)
        else:
            hearing = read_transcript(path, excerpt_of(args))
        return {
            "status": "needs_review" if hearing.doubts else "ok" if hearing.words else "no_response",
            "text": hearing.text,
            "words": hearing.words,
            "pauses": hearing.pauses,
            "doubts": hearing.doubts,
            "duration_s": round(hearing.duration_s, 3),
            "path": hearing.provenance.path,
            "path_reason": hearing.provenance.reason,
            "careful": hearing.provenance.careful,
            "mended": hearing.mended,
        }

    return report_each(args.files, transcribe, _as_text, args.json)


def _as_text(report: Report) -> str:
    notes = [f"check from {one['span']['start_s']:.1f} s: {one['reason']}" for one in report["doubts"]]
    if report["path_reason"]:
        notes.append(f"reference path: {report['path_reason']}")
    notes += [
        f"reference path from {one['span']['start_s']:.1f} s: {one['reason']}" for one in report["mended"]
    ]
    return "\n  ".join([report["text"] or "(no speech)", *notes])
