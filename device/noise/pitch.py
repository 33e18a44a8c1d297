"""The pitch of a stretch of speech, by autocorrelation: rough, but cheap enough for every answer."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...models.speech import SAMPLE_RATE_HZ, Samples

FRAME_SAMPLES = 640
PADDED_SAMPLES = 1024
KEPT_BINS = 128  # Up to 2 kHz, where the clear harmonics are.
LAG_RATE_HZ = SAMPLE_RATE_HZ // 2
SHORTEST_LAG, LONGEST_LAG = LAG_RATE_HZ // 450, LAG_RATE_HZ // 65
VOICED_CORRELATION = 0.35
FEWEST_VOICED_FRAMES = 4

_WINDOW = np.hanning(FRAME_SAMPLES).astype(np.float32)


def pitch_octaves(samples: Samples) -> float | None:
    """The median over the voiced frames, in octaves above 1 Hz. None for a whisper or a rasp."""
    if len(samples) < FRAME_SAMPLES:
        return None
    frames = sliding_window_view(samples, FRAME_SAMPLES)[:: FRAME_SAMPLES // 2]
    # Magnitudes, not powers, so that a strong formant does not pass for the pitch.
    magnitudes = np.abs(np.fft.rfft(frames * _WINDOW, PADDED_SAMPLES)[:, :KEPT_BINS])
    correlation = np.fft.irfft(magnitudes, PADDED_SAMPLES // 2)
    lags = correlation[:, SHORTEST_LAG:LONGEST_LAG]
    voiced = lags.max(axis=1) > VOICED_CORRELATION * correlation[:, 0]
    if voiced.sum() < FEWEST_VOICED_FRAMES:
        return None
    return float(np.log2(LAG_RATE_HZ / (SHORTEST_LAG + np.median(lags[voiced].argmax(axis=1)))))
