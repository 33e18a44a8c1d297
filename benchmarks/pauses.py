"""How closely pauses, timed scores and word times match the truth, on real clips."""

import random
from pathlib import Path

import numpy as np
from corpus import arguments, clips
from praatio import textgrid
from rapidfuzz.distance import Levenshtein
from spoken_lists import DIGITS, item_of

from voxcog.device.hearing.audio.files import read_audio
from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.languages.normaliser import normalise
from voxcog.device.records.subtests import Series
from voxcog.device.scoring.kinds.registry import score_subtest, vocabulary_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ, Span

PAUSES_S = (0.3, 1.0, 3.0, 10.0)


def report(name: str, errors_s: list[float], tolerance_s: float) -> None:
    sizes_s = np.abs(errors_s)
    within = f"{100 * np.mean(sizes_s <= tolerance_s):.0f}% within {tolerance_s} s"
    print(f"| {name} | {len(sizes_s)} | {np.median(sizes_s):.3f} | {sizes_s.max():.2f} | {within} |")


def inserted_pauses(data: Path, listener: Listener) -> None:
    """The clips are tightly trimmed, so the silence put between them is the truth."""
    rng = random.Random(0)
    pool = clips(data / "digits", "fsdd")
    pause_errors_s: dict[float, list[float]] = {pause_s: [] for pause_s in PAUSES_S}
    score_errors_s = []
    for speaker in sorted({clip.speaker for clip in pool}) * 5:
        said = rng.sample([clip for clip in pool if clip.speaker == speaker], len(PAUSES_S) + 1)
        samples, truths = np.pad(said[0].samples(), (SAMPLE_RATE_HZ, 0)), {}
        for pause_s, clip in zip(rng.sample(PAUSES_S, len(PAUSES_S)), said[1:], strict=True):
            truths[pause_s] = Span(len(samples) / SAMPLE_RATE_HZ, len(samples) / SAMPLE_RATE_HZ + pause_s)
            samples = np.append(samples, np.pad(clip.samples(), (round(pause_s * SAMPLE_RATE_HZ), 0)))
        end_s = len(samples) / SAMPLE_RATE_HZ
        samples = np.pad(samples, (0, 2 * SAMPLE_RATE_HZ))
        samples += np.random.default_rng(0).normal(0, 1e-4, len(samples)).astype(np.float32)
        subtest = Series(vocabulary=DIGITS, expected=tuple(map(item_of, said)), measure="seconds")
        hearing = listener.listen(samples, vocabulary_for(subtest))
        for pause_s, truth in truths.items():
            found = max(hearing.pauses, key=truth.overlap_s)
            pause_errors_s[pause_s].append(found.duration_s - pause_s)
        score_errors_s.append((score_subtest(subtest, hearing, ScoringContext()).score or 0) - end_s)
    for pause_s, errors_s in pause_errors_s.items():
        report(f"Pause of {pause_s:g} s", errors_s, 0.15)
    report("Timed score", score_errors_s, 0.3)


def word_times(data: Path, listener: Listener) -> None:
    stem = data / "speech_en" / "mfa_spontaneous" / "acoustic_corpus"
    grid = textgrid.openTextgrid(str(stem.with_suffix(".TextGrid")), includeEmptyIntervals=False)
    truth = next(tier for tier in grid.tiers if "word" in tier.name.lower()).entries
    words = listener.listen(read_audio(stem.with_suffix(".flac"))).words
    steps = Levenshtein.opcodes(
        [normalise(word.text, "en") for word in words], [normalise(one.label, "en") for one in truth]
    )
    pairs = [
        (words[block.a + at], truth[block.b + at])
        for block in steps.as_matching_blocks()
        for at in range(block.size)
    ]
    report("Start of a word", [word.start_s - true.start for word, true in pairs], 0.15)
    report("End of a word", [word.end_s - true.end for word, true in pairs], 0.15)


def main() -> None:
    args = arguments(__doc__).parse_args()
    listener = Listener(Bundle.open(args.bundle))
    print("| Measure | Cases | Median error s | Worst s | |\n|---|---|---|---|---|")
    inserted_pauses(args.data, listener)
    word_times(args.data, listener)


if __name__ == "__main__":
    main()
