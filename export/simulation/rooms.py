"""Four ways in which an answer reaches the recogniser."""

import numpy as np
from scipy import signal

from ...models.speech import SAMPLE_RATE_HZ, Samples

ECHO_S = 0.6
DULL_HZ, DULL_SNR_DB = 2000, 20


def quiet(samples: Samples, rng: np.random.Generator) -> Samples:
    return samples


def echo(samples: Samples, rng: np.random.Generator) -> Samples:
    """It dies away by 60 dB in `ECHO_S`, and is as strong in all as the direct sound."""
    times_s = np.arange(round(ECHO_S * SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ
    tail = rng.standard_normal(len(times_s)) * 10 ** (-3 * times_s / ECHO_S) * (times_s > 0.005)
    response = tail / np.linalg.norm(tail) + (times_s == 0)
    return np.asarray(signal.fftconvolve(samples, response)[: len(samples)] / np.sqrt(2), np.float32)


def telephone(samples: Samples, rng: np.random.Generator) -> Samples:
    return np.asarray(signal.resample_poly(signal.resample_poly(samples, 1, 2), 2, 1), np.float32)


def dull(samples: Samples, rng: np.random.Generator) -> Samples:
    muffled = signal.sosfilt(signal.butter(2, DULL_HZ, fs=SAMPLE_RATE_HZ, output="sos"), samples)
    speech_rms = np.sqrt(np.mean(np.square(muffled[np.abs(muffled) > 0.02 * np.abs(muffled).max()])))
    noise = speech_rms * 10 ** (-DULL_SNR_DB / 20) * rng.standard_normal(len(samples))
    return np.asarray(muffled + noise, np.float32)


ROOMS = {"quiet": quiet, "echo": echo, "8 kHz": telephone, "dull and noisy": dull}
