"""The pitch and level of a short sound, to tell a person's mumbled word from a noise."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...models.speech import SAMPLE_RATE_HZ, Samples

WINDOW_SAMPLES = 800
HOP_SAMPLES = 160
LOWEST_PITCH_HZ = 65
HIGHEST_PITCH_HZ = 800  # Above any talker, so that a cat or a baby is not taken for half its pitch.
LEAST_PERIODICITY = 0.55
SAME_PITCH_RATIO = 1.35
SAME_LEVEL_DB = 14.0


@dataclass(frozen=True)
class Voice:
    level_db: float
    pitch_hz: float | None
    """None for a sound that has none, such as a cough."""

    def resembles(self, other: "Voice") -> bool:
        if not (self.pitch_hz and other.pitch_hz):
            return False
        same_pitch = 1 / SAME_PITCH_RATIO < self.pitch_hz / other.pitch_hz < SAME_PITCH_RATIO
        return same_pitch and abs(self.level_db - other.level_db) < SAME_LEVEL_DB


def voice_of(samples: Samples) -> Voice:
    """Measured where the sound is loudest."""
    frames = sliding_window_view(np.pad(samples, (0, WINDOW_SAMPLES)), WINDOW_SAMPLES)[::HOP_SAMPLES]
    loudest = frames[frames.var(axis=1).argmax()]
    centred = loudest - loudest.mean()
    likeness = np.fft.irfft(np.abs(np.fft.rfft(centred, 2 * WINDOW_SAMPLES)) ** 2)
    shortest = SAMPLE_RATE_HZ // HIGHEST_PITCH_HZ
    period = shortest + int(likeness[shortest : SAMPLE_RATE_HZ // LOWEST_PITCH_HZ].argmax())
    periodic = likeness[period] > LEAST_PERIODICITY * likeness[0] * (1 - period / WINDOW_SAMPLES)
    return Voice(10 * float(np.log10(centred.var() + 1e-12)), SAMPLE_RATE_HZ / period if periodic else None)
