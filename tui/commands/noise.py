"""`voxcog noise FILE...`: whether noise or the microphone spoils each recording."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec
import numpy as np

from ...device.locations import default_bundle_folder
from ...models.bundle import MANIFEST_NAME, Bundle
from ...models.speech import SAMPLE_RATE_HZ, Samples
from .options import add_bundle, add_json, add_language
from .per_file import Report, report_each


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--room", action="store_true", help="judge an empty room, where any voice is noise")
    add_bundle(parser)
    add_language(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    from ...device.audio.files import read_audio
    from ...device.audio.spans import find_speech
    from ...device.listening.listener import Listener
    from ...device.noise.quality import NoiseWatch, Quality
    from ...models.whisper.part import PART_NAME

    bundle = optional_bundle(args)
    watch = NoiseWatch(bundle, args.language)
    listener = Listener(bundle, args.language) if bundle and PART_NAME in bundle and not args.room else None
    watch.load()
    if listener:
        listener.load()
    find_speech(np.ones(SAMPLE_RATE_HZ // 4, np.float32))  # Loads its model, which is no file's work.

    def check(samples: Samples) -> Quality:
        if listener:
            hearing = listener.listen(samples)
            return watch.check_answer(samples, hearing.speech, hearing.words)
        return (watch.check_room if args.room else watch.check_answer)(samples, find_speech(samples))

    def work(path: Path) -> Report:
        return {"status": "ok", **msgspec.to_builtins(check(read_audio(path)))}

    return report_each(args.files, work, _as_text, args.json)


def optional_bundle(args: Namespace) -> Bundle | None:
    """None if nothing was exported yet. A bundle that was asked for by name must be there."""
    unbuilt = args.bundle == default_bundle_folder() and not (args.bundle / MANIFEST_NAME).exists()
    return None if unbuilt else Bundle.open(args.bundle)


def _as_text(report: Report) -> str:
    lines = [f"{report['verdict']}. {report['advice']}"]
    if report["source"]:
        lines.append(f"It sounds like: {report['source']}")
    lines += [
        "{start_s:.1f}–{end_s:.1f} s: ".format(**doubt["span"]) + doubt["reason"]
        for doubt in report["doubts"]
    ]
    return "\n  ".join(lines)
