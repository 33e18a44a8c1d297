"""What a person waits for, and the memory that it takes: the second table of benchmarks/speed.py."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from corpus import clips
from space_bar import give, wrong_scores

from voxcog.device.hearing.audio.files import write_audio
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ

Row = tuple[str, str]
STARTS = 7
READY = """
import sys
from pathlib import Path
import sounddevice, voxcog.tui.person.home
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.scoring.examiner import Examiner
from voxcog.models.bundle import Bundle
Examiner(Bundle.open(Path(sys.argv[1])), "en").load(load_protocol("full"))
"""
REFERENCE_FILES = re.compile(r"reference|teacher")


def elapsed_s(*arguments: str) -> float:
    """The median for a new Python process, from start to end."""

    def once() -> float:
        started_s = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - started_s

    return median(once() for _ in range(STARTS))


def starts(data: Path, bundle: Bundle) -> Iterator[Row]:
    short = clips(data / "digits", "an4", "digit_string")[0].path
    transcribe = ("-m", "voxcog", "transcribe", "--bundle", str(bundle.folder), str(short))
    yield "`voxcog --help`", f"{elapsed_s('-m', 'voxcog', '--help'):.2f} s"
    yield "The app's code and models loaded", f"{elapsed_s('-c', READY, str(bundle.folder)):.2f} s"
    yield "`voxcog transcribe` of one short file", f"{elapsed_s(*transcribe):.2f} s"


def sizes(data: Path, bundle: Bundle) -> Iterator[Row]:
    for part in bundle.parts():
        fast = [name for name in part.entry.sha256 if not REFERENCE_FILES.search(name)]
        yield (
            f"Fast files of {part.name}",
            f"{sum(part.file(name).stat().st_size for name in fast) / 1e6:.0f} MB",
        )


def long_recordings(data: Path, bundle: Bundle) -> Iterator[Row]:
    """Read sentences, over and over, in faint noise that never repeats."""
    speech = np.concatenate([clip.samples() for clip in clips(data / "speech_en", "librispeech")])
    for minutes in (15, 60):
        samples = np.resize(speech, minutes * 60 * SAMPLE_RATE_HZ)
        samples += 1e-4 * np.random.default_rng(0).standard_normal(len(samples), np.float32)
        with tempfile.TemporaryDirectory() as folder:
            write_audio(path := Path(folder, "long.wav"), samples)
            command = ["-m", "voxcog", "transcribe", "--json", "--bundle", str(bundle.folder), str(path)]
            run = subprocess.run(["time", "-f%M", sys.executable, *command], check=True, capture_output=True)
        report, peak_mb = json.loads(run.stdout), int(run.stderr.split()[-1]) * 1024 / 1e6
        yield (
            f"{minutes} minutes of speech",
            f"{report['elapsed_s']:.1f} s, {peak_mb:.0f} MB, {report['path']} path",
        )


def full_screening(data: Path, bundle: Bundle) -> Iterator[Row]:
    sitting = give(bundle.folder, "full", "--simulated")
    yield "First screen", f"{sitting.first_screen_s:.2f} s"
    yield "Waiting for a person", f"{sitting.idle_share:.1%} of a core"
    yield "Last answer to the result", f"{sitting.result_after_s:.2f} s"
    yield "Peak memory of `full`, with both classifiers", f"{sitting.peak_mb:.0f} MB"


def crowded_screening(data: Path, bundle: Bundle) -> Iterator[Row]:
    sitting = give(bundle.folder, "standard", crowded=True)
    yield "Times that sound was lost, on one core beside a busy process", str(sitting.losses)
    yield "Answers asked for again there", str(sitting.retries)
    yield "Scores that differ from the known ones there", str(wrong_scores(sitting.result))


def print_waits(data: Path, bundle: Bundle, only: str) -> None:
    for measure in (starts, sizes, long_recordings, full_screening, crowded_screening):
        if re.search(only, measure.__name__):
            for name, figure in measure(data, bundle):
                print(f"| {name} | {figure} |", flush=True)
