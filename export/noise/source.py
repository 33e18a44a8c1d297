"""Trains the model that names a noise on a folder of labelled clips, and adds it to a bundle."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...models.bundle import Part, PartFacts, file_sha256
from ...models.noise_source import (
    CLIP_SAMPLES,
    FAST_FILE,
    FILTERS_FILE,
    LEAST_COSINE,
    NAMER_FILE,
    PART_NAME,
    REFERENCE_FILE,
    SELF_TEST_FILE,
    Describer,
    cosine,
    self_test_sound,
)
from ...models.speech import Samples
from ..parts import ParityError, ensure_part
from ..sources import PINNED
from .clips import NoiseClip, NoiseFolderError, read_noise_clips
from .namer import Examples, fit_namer

WHISPER = "openai/whisper-base"
RECIPE_VERSION = 1
FEWEST_CLIPS = 3
MOST_CLIPS = 4000  # Twice ESC-50. The fit's memory grows with the square.
PARITY_CLIPS = 5


def export_noise_source(bundle_folder: Path, clips_folder: Path) -> Part:
    """A class with fewer than `FEWEST_CLIPS` is left out, and the manifest says so."""
    clips = read_noise_clips(clips_folder)
    counts = Counter(clip.label for clip in clips)
    if sum(count >= FEWEST_CLIPS for count in counts.values()) < 2:
        raise NoiseFolderError(
            f"{clips_folder} needs two classes or more, with {FEWEST_CLIPS} clips in each."
        )
    if len(clips) > MOST_CLIPS:
        raise NoiseFolderError(f"{clips_folder} has more than {MOST_CLIPS:,} clips. Choose among them.")
    content = hashlib.sha256("".join(clip.label + file_sha256(clip.path) for clip in clips).encode())
    recipe = f"{WHISPER} {content.hexdigest()} v{RECIPE_VERSION}"
    return ensure_part(bundle_folder, PART_NAME, recipe, partial(_build, clips, counts))


def in_8_bits(samples: Samples) -> Samples:
    return np.round(samples * 128) / np.float32(128)


def describe_clips(describer: Describer, clips: Sequence[NoiseClip]) -> Examples:
    """Every clip also gets an 8-bit copy, so that a coarse recorder is a cue to no class."""
    descriptions = []
    for clip in tqdm(clips, "Listening to the noise", unit="clip", leave=False, disable=None):
        samples = _loudest_part(clip.samples())
        descriptions.append([describer.describe(samples), describer.describe(in_8_bits(samples))])
    return Examples(np.array(descriptions), np.array([clip.label for clip in clips]))


def _loudest_part(samples: Samples) -> Samples:
    starts = range(0, max(1, len(samples) - CLIP_SAMPLES + 1), CLIP_SAMPLES // 5)
    return max((samples[start : start + CLIP_SAMPLES] for start in starts), key=lambda part: part @ part)


def _build(clips: Sequence[NoiseClip], counts: Counter[str], folder: Path) -> PartFacts:
    from .graphs import write_describer

    write_describer(WHISPER, folder)
    fast, reference = (
        Describer(folder / name, folder / FILTERS_FILE) for name in (FAST_FILE, REFERENCE_FILE)
    )
    sounds = [clip.samples() for clip in clips[:PARITY_CLIPS]]
    least_cosine = min(cosine(fast.describe(sound), reference.describe(sound)) for sound in sounds)
    if not least_cosine >= LEAST_COSINE:
        raise ParityError(
            f"The int8 noise model has a cosine of {least_cosine:.3f} (at least {LEAST_COSINE})."
        )
    np.save(folder / SELF_TEST_FILE, fast.describe(self_test_sound()))
    too_few = sorted(label for label, count in counts.items() if count < FEWEST_CLIPS)
    namer = fit_namer(describe_clips(fast, [clip for clip in clips if clip.label not in too_few]))
    np.savez(folder / NAMER_FILE, **asdict(namer))
    return PartFacts(
        source=WHISPER,
        sources=(PINNED[WHISPER],),
        settings={"classes": namer.labels.tolist(), "left_out_for_too_few_clips": too_few},
        parity={"least_fast_cosine": least_cosine},
    )
