"""Whisper's log-mel spectrogram, for the real length of the audio."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..speech import SAMPLE_RATE_HZ, Samples

WINDOW_SAMPLES = 400
HOP_SAMPLES = 160
POSITION_S = 2 * HOP_SAMPLES / SAMPLE_RATE_HZ
"""The encoder has one position for every two frames."""
TAIL_S = 0.3  # Silence that is encoded after the audio; the padding memory stands in for the rest.
RANGE_LOG10 = 8.0
PEAK_LOG10 = 1.0  # Every clip is brought to this peak, so that its silence matches the padding memory's.

_WINDOW = np.hanning(WINDOW_SAMPLES + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples, filters: NDArray[np.float32]) -> NDArray[np.float32]:
    """An even number of frames, as [frames, bands]. `filters` is [frequencies, bands]."""
    frames = 2 * round((len(samples) / SAMPLE_RATE_HZ + TAIL_S) / POSITION_S)
    padded = np.zeros(frames * HOP_SAMPLES + WINDOW_SAMPLES, np.float32)
    padded[WINDOW_SAMPLES // 2 :][: len(samples)] = samples
    spectrum = np.fft.rfft(sliding_window_view(padded, WINDOW_SAMPLES)[::HOP_SAMPLES][:frames] * _WINDOW)
    # The filters are nearly all zeros. Skipping those also keeps out BLAS, whose idle threads spin.
    bands, frequencies = np.nonzero(filters.T)
    weighted = (spectrum.real**2 + spectrum.imag**2)[:, frequencies] * filters[frequencies, bands]
    power = np.add.reduceat(weighted, np.searchsorted(bands, np.arange(filters.shape[1])), axis=1)
    levels = np.log10(np.maximum(power, 1e-20))
    scaled: NDArray[np.float32] = (np.maximum(levels - levels.max(), -RANGE_LOG10) + PEAK_LOG10 + 4) / 4
    return scaled
