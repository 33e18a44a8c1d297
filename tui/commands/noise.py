"""`voxcog noise FILE...`: whether noise or the microphone spoils each recording."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from ...models.speech import SAMPLE_RATE_HZ, Samples
from .options import add_bundle, add_json, add_language, bundle_of
from .per_file import Report, as_data, report_each


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--room", action="store_true", help="judge an empty room, where any voice is noise")
    add_bundle(parser)
    add_language(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    from ...device.hearing.audio.files import read_audio
    from ...device.hearing.audio.spans import find_speech
    from ...device.hearing.listening.listener import Listener
    from ...device.hearing.noise.quality import NoiseWatch
    from ...device.records.quality import Quality
    from ...models.whisper.part import PART_NAME

    bundle = bundle_of(args)
    watch = NoiseWatch(bundle)
    listener = Listener(bundle, args.language) if PART_NAME in bundle and not args.room else None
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
        return {"status": "ok", **as_data(check(read_audio(path)), args.language)}

    return report_each(args.files, work, _as_text, args.json)


def _as_text(report: Report) -> str:
    lines = [f"{report['verdict']}. {report['advice']}"]
    if report["source"]:
        lines.append(f"It sounds like: {report['source']}")
    lines += [
        "{start_s:.1f}–{end_s:.1f} s: ".format(**doubt["span"]) + doubt["reason"]
        for doubt in report["doubts"]
    ]
    return "\n  ".join(lines)
