"""`voxcog bench`"""

from argparse import ArgumentParser, Namespace

from ...device.session.doctor.bench import Figures, time_device
from ...models.bundle import Bundle
from .options import add_listening, reference_reason
from .per_file import print_json


def configure(parser: ArgumentParser) -> None:
    add_listening(parser)


def run(args: Namespace) -> int:
    figures = time_device(Bundle.open(args.bundle), args.language, reference_reason(args))
    if args.json:
        print_json(figures)
    else:
        print(_as_text(figures))
    return 0


def _as_text(figures: Figures) -> str:
    verdict = "keeps up with speech" if figures.keeps_up else "does NOT keep up with speech"
    lines = [
        f"{figures.model}, {figures.path} path, {figures.threads} thread(s)",
        f"  {'Loading the recogniser':<24} {figures.load_s:6.2f} s",
        *(
            f"  {timing.work:<24} {timing.elapsed_s:6.2f} s for {timing.audio_s:.1f} s of audio"
            for timing in figures.timings
        ),
        f"  {'Memory in use':<24} {figures.memory_mb:6.0f} MB",
        f"This device {verdict}. The size that suits it, estimated from these times, is {figures.suits}:",
        f"  voxcog export --whisper {figures.suits}",
    ]
    return "\n".join(lines)
