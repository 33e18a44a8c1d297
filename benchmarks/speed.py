"""Both tables of docs/speed.md: our recogniser beside others, clip by clip, and what a person waits for."""

import os
import random
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
from corpus import Clip, arguments, clips
from rivals import Engine, faster_whisper, optimum_int8, our_reference, ours
from transformers.models.whisper.english_normalizer import BasicTextNormalizer, EnglishTextNormalizer
from waits import print_waits

from voxcog.models.bundle import Bundle
from voxcog.models.sessions import thread_count
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples

Answer = tuple[Samples, str]
MIXED = "Mixed utterances"
FLUENCY = "60 s fluency"
GERMAN = "German"
_ENGLISH = EnglishTextNormalizer({})


class Race(NamedTuple):
    name: str
    work: str
    bundle: Bundle
    rival: Callable[[Bundle, str, bool], Engine] = faster_whisper


def workloads(data: Path) -> dict[str, Callable[[], list[Answer]]]:
    def whole(chosen: list[Clip]) -> Callable[[], list[Answer]]:
        return lambda: [(clip.samples(), clip.transcript) for clip in chosen]

    english = data / "speech_en"
    return {
        "Digit strings under 5 s": whole(clips(data / "digits", "an4", "digit_string")),
        "Sentences under 5 s": whole([clip for clip in clips(english, "librispeech") if clip.seconds < 5]),
        MIXED: whole(clips(english, "librispeech")),
        "Older readers": whole(clips(english, "accent_archive")),
        "Learners of English": whole(clips(english, "speechocean")[1::2]),
        GERMAN: whole(clips(data / "speech_de")[1::3]),
        FLUENCY: lambda: [fluency_answer(data, random.Random(seed)) for seed in range(4)],
    }


def fluency_answer(data: Path, rng: random.Random) -> Answer:
    """Fifteen real clips of animals' names, spread over a minute in a quiet room."""
    named = rng.sample([clip for clip in clips(data / "digits", "tuxpaint") if clip.seconds < 2.5], 15)
    samples = np.random.default_rng(0).normal(0, 3e-4, 60 * SAMPLE_RATE_HZ).astype(np.float32)
    for slot, clip in enumerate(named):
        sound = clip.samples()
        samples[round((4 * slot + rng.random()) * SAMPLE_RATE_HZ) :][: len(sound)] += sound
    return samples, ". ".join(clip.transcript for clip in named)


def error_percent(said: list[str], heard: list[str], language: str) -> float:
    def normal(text: str) -> str:
        words = _ENGLISH(text.replace(",", " ")) if language == "en" else BasicTextNormalizer()(text)
        # Each digit is a word, however the digits were grouped.
        return re.sub(r"\d", r" \g<0> ", re.sub(r"\bone\b", "1", re.sub(r"(?<=\d)\.", " ", words)))

    return 100 * jiwer.wer([normal(text) for text in said], [normal(text) for text in heard])


def race(engines: list[Engine], answers: list[Answer], language: str) -> list[tuple[float, float]]:
    """Each engine's seconds and word error. They take turns, so that a busy moment hits them all."""
    for engine in engines:
        engine(answers[0][0])
    runs: list[list[tuple[float, str]]] = [[] for _ in engines]
    for samples, _ in answers:
        for engine, own in zip(engines, runs, strict=True):
            started_s = time.perf_counter()
            text = engine(samples)
            own.append((time.perf_counter() - started_s, text))
            time.sleep(0.03)  # Lets the last engine's threads stop spinning.
    said = [text for _, text in answers]
    return [
        (sum(s for s, _ in own), error_percent(said, [text for _, text in own], language)) for own in runs
    ]


def races(works: list[str], bundle: Bundle, small: Path | None) -> Iterator[Race]:
    yield from (Race(work, work, bundle) for work in works)
    if small:
        yield Race("Mixed, our whisper-small", MIXED, Bundle.open(small))
    yield Race("Mixed, against optimum's int8", MIXED, bundle, optimum_int8)
    yield Race("Mixed, against our reference", MIXED, bundle, our_reference)


def print_races(data: Path, bundle: Bundle, small: Path | None, only: str, every: int) -> None:
    print(f"\n{thread_count()} thread(s)")
    print("| Work | Clips | Audio s | Rival s | Ours s | Ratio | Rival WER % | Our WER % |")
    print("|---|---|---|---|---|---|---|---|")
    works = workloads(data)
    for name, work, our_bundle, rival in races(list(works), bundle, small):
        if not re.search(only, name):
            continue
        answers, language, fluency = works[work]()[::every], "de" if work == GERMAN else "en", work == FLUENCY
        engines = [rival(bundle, language, fluency), ours(our_bundle, language, fluency)]
        (their_s, their_wer), (our_s, our_wer) = race(engines, answers, language)
        audio_s = sum(len(samples) for samples, _ in answers) / SAMPLE_RATE_HZ
        times = f"{audio_s:.0f} | {their_s:.1f} | {our_s:.2f} | {their_s / our_s:.1f}×"
        print(f"| {name} | {len(answers)} | {times} | {their_wer:.1f} | {our_wer:.1f} |", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--small", type=Path, metavar="DIR", help="a bundle with whisper-small")
    parser.add_argument("--table", choices=["races", "waits"], help="only this one")
    parser.add_argument("--threads", nargs="+", default=[str(thread_count()), "1"], help="race on each")
    parser.add_argument("--only", default="", help="the rows whose names match this pattern")
    parser.add_argument("--every", type=int, default=1, help="race on only every Nth clip")
    args = parser.parse_args()
    bundle = Bundle.open(args.bundle)
    if args.table != "races":
        print_waits(args.data, bundle, args.only)
    if args.table != "waits":
        for threads in args.threads:
            os.environ["VOXCOG_THREADS"] = threads
            print_races(args.data, bundle, args.small, args.only, args.every)


if __name__ == "__main__":
    main()
