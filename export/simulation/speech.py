"""Joins spoken phrases into the recording of an answer."""

from collections.abc import Sequence

import numpy as np

from ...device.records.subtests import Fluency, Subtest
from ...models.speech import SAMPLE_RATE_HZ, Samples

ROOM_NOISE = 10 ** (-66 / 20)  # No microphone gives digital silence.
EDGE_S = 0.8


def recording(
    subtest: Subtest, phrases: Sequence[Samples], pause_s: float, rng: np.random.Generator
) -> Samples:
    """With pauses of about `pause_s`. Fluency fills its whole time, and the words come ever more slowly."""
    pauses_s = pause_s * rng.uniform(0.5, 1.5, len(phrases))
    if isinstance(subtest, Fluency) and phrases:
        pauses_s *= np.linspace(1, 4, len(phrases))
        spare_s = subtest.limit_s - EDGE_S - sum(map(len, phrases)) / SAMPLE_RATE_HZ
        pauses_s *= spare_s / pauses_s.sum()
    stretches = [_silence(EDGE_S)]
    for phrase, after_s in zip(phrases, pauses_s, strict=True):
        stretches += [phrase, _silence(after_s)]
    samples = np.concatenate(stretches)
    return samples + np.float32(ROOM_NOISE) * rng.standard_normal(len(samples), np.float32)


def _silence(length_s: float) -> Samples:
    return np.zeros(round(length_s * SAMPLE_RATE_HZ), np.float32)
