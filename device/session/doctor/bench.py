"""Times the recogniser on this device, with the bundle's own spoken prompts as speech."""

import time
from statistics import median

import numpy as np
import psutil
from msgspec import Struct

from ....models.bundle import Bundle
from ....models.messages import Message
from ....models.sessions import thread_count
from ....models.speech import SAMPLE_RATE_HZ, Samples
from ....models.whisper.part import PART_NAME
from ...hearing.audio.files import read_audio
from ...hearing.listening.listener import Listener
from ..prompts import prompts_part

SHORT_ANSWER_S = 2.5
CONNECTED_S = 30.0
MOST_RUNS = 5
BUDGET_S = 8.0  # For each kind of work, so that a slow board also finishes within a minute.
KEEPING_UP = 0.7  # Seconds of work for a second of speech. The rest is for the screen and the noise check.
COMFORTABLE = 0.15  # The last piece of an answer then takes under 3 s.
RELATIVE_WORK = {"small": 3.2, "base": 1.0, "tiny": 0.6}


class Timing(Struct, frozen=True):
    work: str
    audio_s: float
    elapsed_s: float


class Figures(Struct, frozen=True):
    model: str
    path: str
    threads: int
    load_s: float
    timings: tuple[Timing, ...]
    memory_mb: float
    keeps_up: bool
    suits: str
    """The largest Whisper that would leave nobody waiting."""


def time_device(bundle: Bundle, language: str, reference_reason: Message | None = None) -> Figures:
    short, connected = _speech(bundle, language)
    started_s = time.perf_counter()
    listener = Listener(bundle, language, reference_reason)
    listener.load()
    load_s = time.perf_counter() - started_s
    path = listener.listen(short).provenance.path
    timings = (_timed("A short answer", listener, short), _timed("Connected speech", listener, connected))
    work = timings[-1].elapsed_s / timings[-1].audio_s
    model = bundle.part(PART_NAME).entry.facts.source
    base_work = work / next((factor for size, factor in RELATIVE_WORK.items() if size in model), 1.0)
    return Figures(
        model=model,
        path=path,
        threads=thread_count(),
        load_s=round(load_s, 3),
        timings=timings,
        memory_mb=round(psutil.Process().memory_info().rss / 1e6),
        keeps_up=work <= KEEPING_UP,
        suits=next(
            (size for size, factor in RELATIVE_WORK.items() if base_work * factor <= COMFORTABLE), "tiny"
        ),
    )


def _speech(bundle: Bundle, language: str) -> tuple[Samples, Samples]:
    part = bundle.part(prompts_part(language))
    clips = [read_audio(part.file(name)) for name in sorted(part.entry.sha256)[:40] if name.endswith(".wav")]
    short = min(clips, key=lambda clip: abs(len(clip) - SHORT_ANSWER_S * SAMPLE_RATE_HZ))
    clips.sort(key=len, reverse=True)
    count = 1 + int(np.searchsorted(np.cumsum([len(clip) for clip in clips]), CONNECTED_S * SAMPLE_RATE_HZ))
    return short, np.concatenate([np.pad(clip, (0, SAMPLE_RATE_HZ // 2)) for clip in clips[:count]])


def _timed(work: str, listener: Listener, samples: Samples) -> Timing:
    times_s: list[float] = []
    while len(times_s) < MOST_RUNS and sum(times_s) < BUDGET_S:
        started_s = time.perf_counter()
        listener.listen(samples)
        times_s.append(time.perf_counter() - started_s)
    return Timing(work, round(len(samples) / SAMPLE_RATE_HZ, 2), round(median(times_s), 4))
