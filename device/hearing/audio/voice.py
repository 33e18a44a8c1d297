"""The pitch and level of a short sound, to tell a person's mumbled word from a noise."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....models.speech import SAMPLE_RATE_HZ, Samples

WINDOW_SAMPLES = 800
HOP_SAMPLES = 160
LOWEST_PITCH_HZ = 65
HIGHEST_PITCH_HZ = 800  # Above any talker, so that a cat or a baby is not taken for half its pitch.
LEAST_PERIODICITY = 0.4
SAME_PITCH_RATIO = 1.35
SAME_LEVEL_DB = 14.0
HARMONICS_UP_TO_HZ = 1500
HIGHEST_TALKER_HZ = 300

_WINDOW = np.hanning(WINDOW_SAMPLES)
_FREQUENCIES_HZ = np.fft.rfftfreq(2 * WINDOW_SAMPLES, 1 / SAMPLE_RATE_HZ)
_IN_BAND = (_FREQUENCIES_HZ > LOWEST_PITCH_HZ) & (_FREQUENCIES_HZ < HARMONICS_UP_TO_HZ)
_LONGEST_PERIOD = SAMPLE_RATE_HZ // LOWEST_PITCH_HZ
# The window makes long periods look less alike. Undoing that only in part favours a pitch over its half.
_TAPER = np.correlate(_WINDOW, _WINDOW, "full")[WINDOW_SAMPLES - 1 :][:_LONGEST_PERIOD] ** 0.7


@dataclass(frozen=True)
class Voicing:
    level_db: float
    pitch_hz: float | None
    """None for a sound that has none, such as a cough."""

    @property
    def could_be_a_vowel(self) -> bool:
        return self.pitch_hz is not None and self.pitch_hz < HIGHEST_TALKER_HZ

    def resembles(self, other: "Voicing") -> bool:
        if not (self.pitch_hz and other.pitch_hz):
            return False
        same_pitch = 1 / SAME_PITCH_RATIO < self.pitch_hz / other.pitch_hz < SAME_PITCH_RATIO
        return same_pitch and abs(self.level_db - other.level_db) < SAME_LEVEL_DB


def voice_of(samples: Samples) -> Voicing:
    """Measured where the sound is loudest."""
    frames = sliding_window_view(np.pad(samples, (0, WINDOW_SAMPLES)), WINDOW_SAMPLES)[::HOP_SAMPLES]
    loudest = frames[frames.var(axis=1).argmax()]
    # From the magnitude and not the power, which would let one strong formant pass for the pitch.
    magnitude = np.abs(np.fft.rfft((loudest - loudest.mean()) * _WINDOW, 2 * WINDOW_SAMPLES))
    likeness = np.fft.irfft(magnitude * _IN_BAND)[:_LONGEST_PERIOD] / _TAPER
    shortest = max(SAMPLE_RATE_HZ // HIGHEST_PITCH_HZ, int((likeness < 0).argmax()))
    period = shortest + int(likeness[shortest:].argmax())
    periodic = likeness[period] > LEAST_PERIODICITY * likeness[0]
    return Voicing(10 * float(np.log10(loudest.var() + 1e-12)), SAMPLE_RATE_HZ / period if periodic else None)
