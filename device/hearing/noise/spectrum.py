"""A recording's power over time, in the bands that carry speech."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

FRAME_SAMPLES = 256
FRAME_S = FRAME_SAMPLES / SAMPLE_RATE_HZ
BAND_EDGES_HZ = (156, 312, 500, 750, 1062, 1500, 2062, 2750, 3625)
"""They end below 4 kHz, so that a telephone recording is judged like any other."""
CHUNK_FRAMES = 1024  # Bounds the memory that a long recording needs.
LEAST_POWER = 1e-14

_WINDOW = np.hanning(2 * FRAME_SAMPLES).astype(np.float32)
_WINDOW /= np.sqrt(FRAME_SAMPLES * (_WINDOW @ _WINDOW))  # The bins then add up to the mean square.
_BINS = [round(edge * len(_WINDOW) / SAMPLE_RATE_HZ) for edge in BAND_EDGES_HZ]


def band_powers(samples: Samples) -> Floats:
    """[frames, bands]"""
    if len(samples) < len(_WINDOW):
        samples = np.resize(samples, len(_WINDOW))
    frames = sliding_window_view(samples, len(_WINDOW))[::FRAME_SAMPLES]
    chunks = []
    for start in range(0, len(frames), CHUNK_FRAMES):
        spectrum = np.fft.rfft(frames[start : start + CHUNK_FRAMES] * _WINDOW)[:, : _BINS[-1]]
        chunks.append(np.add.reduceat(spectrum.real**2 + spectrum.imag**2, _BINS[:-1], axis=1))
    return np.concatenate(chunks).clip(LEAST_POWER)


def decibels(power: Floats) -> Floats:
    levels_db: Floats = 10 * np.log10(power + LEAST_POWER)
    return levels_db


def level_dbfs(samples: Samples) -> float:
    """Of the louder frames, which in speech are the vowels."""
    frames = np.resize(samples, (max(1, len(samples) // FRAME_SAMPLES), FRAME_SAMPLES))
    return float(decibels(np.quantile(frames.var(axis=1), 0.9)))


def frames_within(spans: tuple[Span, ...], count: int, margin_s: float = 0.0) -> Flags:
    inside = np.zeros(count, np.bool_)
    for span in spans:
        start, stop = (round(edge / FRAME_S) - 1 for edge in (span.start_s - margin_s, span.end_s + margin_s))
        inside[max(0, start) : max(1, stop + 1)] = True
    return inside


def stretches(flags: Flags) -> NDArray[np.intp]:
    """The start and stop of each run of true values, as [runs, 2]."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
