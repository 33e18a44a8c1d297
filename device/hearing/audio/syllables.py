"""Counts syllables from the loudness of the vowels, which needs no recogniser and so cannot loop."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....models.speech import SAMPLE_RATE_HZ, Samples

HOP_SAMPLES = 160
WINDOW_SAMPLES = 800
VOWEL_BINS = slice(11, 170)  # 220 to 3,400 Hz
LEAST_DIP_DB = 7.0
FAINTEST_VOWEL_DB = 13.0  # Below the loudest. The hum before a B is fainter still.


def syllable_breaks(samples: Samples) -> list[tuple[float, float]]:
    """The dips in loudness between one vowel and the next, each as its time in seconds and depth in dB."""
    padded = np.pad(samples, WINDOW_SAMPLES // 2)
    frames = sliding_window_view(padded, WINDOW_SAMPLES)[::HOP_SAMPLES] * np.hanning(WINDOW_SAMPLES)
    levels_db = 10 * np.log10(np.square(np.abs(np.fft.rfft(frames)[:, VOWEL_BINS])).sum(axis=1) + 1e-12)
    faintest_db = float(levels_db.max()) - FAINTEST_VOWEL_DB
    breaks = []
    peak_db, low_db, low_at = -np.inf, np.inf, 0
    for at, level_db in enumerate(levels_db.tolist()):
        edge_db = min(peak_db, level_db)
        if edge_db > faintest_db and edge_db - low_db >= LEAST_DIP_DB:
            breaks.append((low_at * HOP_SAMPLES / SAMPLE_RATE_HZ, peak_db - low_db))
            peak_db = -np.inf
        if level_db > peak_db:
            peak_db, low_db = level_db, np.inf
        elif level_db < low_db:
            low_db, low_at = level_db, at
    return breaks
