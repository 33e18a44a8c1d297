"""Adds noise to speech as the paper does: through audiomentations, at its default levels."""

import random
import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

import numpy as np

from ...device.hearing.audio.files import write_audio
from ...models.speech import SAMPLE_RATE_HZ, Samples
from .clips import NoiseClip

Manner = Literal["short", "background"]
"""Bursts 2 to 8 s apart, at -6 to 18 dB below the speech; or one clip throughout, at 3 to 30 dB."""
MANNERS: tuple[Manner, ...] = get_args(Manner)

CLIPS_FOR_BURSTS = 3


def add_noise(samples: Samples, clips: Sequence[NoiseClip], manner: Manner, seed: int | str) -> Samples:
    """The same arguments give the same samples."""
    from audiomentations import AddBackgroundNoise, AddShortNoises

    chosen = random.Random(seed).choices(clips, k=CLIPS_FOR_BURSTS if manner == "short" else 1)
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        # audiomentations takes only files, and reads fewer formats than we do.
        paths = [Path(folder, f"{index}.wav") for index in range(len(chosen))]
        for path, clip in zip(paths, chosen, strict=True):
            write_audio(path, clip.samples())
        transform = (AddShortNoises if manner == "short" else AddBackgroundNoise)(paths, p=1.0)
        # It draws from the global generator.
        state = random.getstate()
        random.seed(f"levels {seed}")
        try:
            mixed: Samples = transform(samples, SAMPLE_RATE_HZ)
        finally:
            random.setstate(state)
    return mixed / float(np.abs(mixed).max(initial=1.0))


def add_random_noise(samples: Samples, clips: Sequence[NoiseClip], seed: int | str) -> Samples:
    """A noisy copy for training, with any of the clips in either manner."""
    return add_noise(samples, clips, random.Random(f"manner {seed}").choice(MANNERS), seed)
