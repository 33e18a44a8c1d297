"""The paper's three acoustic descriptions of a whole recording."""

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...models.errors import MissingExtraError, VoxcogError
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..sources import load_pinned

Features = dict[str, float]

SHORTEST_SAMPLES = SAMPLE_RATE_HZ // 2  # Deltas need nine frames.
FFT_SAMPLES = 1024
HOP_SAMPLES = 256
MFCC_COUNT = 13
WAV2VEC_SOURCE = "facebook/wav2vec2-base-960h"
WAV2VEC_PIECE_SAMPLES = 20 * SAMPLE_RATE_HZ  # Attention's cost grows with the square of the length.


def acoustic_features(name: str, samples: Samples) -> Features:
    """One of `FEATURE_SETS`. What cannot be measured, such as the skew of silence, is 0."""
    padded = np.pad(samples, (0, max(0, SHORTEST_SAMPLES - len(samples))))
    with warnings.catch_warnings(action="ignore"):
        features = _EXTRACTORS[name](padded)
    return {f"{name}_{key}": float(np.nan_to_num(value)) for key, value in features.items()}


def _conventional(samples: Samples) -> Features:
    """182, as in the paper, which does not list its own: 5 statistics of 36 contours, and 2 of rhythm."""
    import librosa
    from librosa import feature
    from librosa.onset import onset_detect, onset_strength
    from scipy.stats import kurtosis, skew

    timing: dict[str, Any] = {"sr": SAMPLE_RATE_HZ, "hop_length": HOP_SAMPLES}
    spectrum = np.abs(librosa.stft(samples, n_fft=FFT_SAMPLES, hop_length=HOP_SAMPLES))
    of_spectrum: dict[str, Any] = {"S": spectrum, "sr": SAMPLE_RATE_HZ}
    mel_db = librosa.power_to_db(feature.melspectrogram(S=spectrum**2, sr=SAMPLE_RATE_HZ))
    mfcc = feature.mfcc(S=mel_db, n_mfcc=MFCC_COUNT)
    onsets = onset_strength(S=mel_db, n_fft=FFT_SAMPLES, **timing)
    rms = feature.rms(S=spectrum, frame_length=FFT_SAMPLES)[0]
    contours = {
        **{f"mfcc{index}": row for index, row in enumerate(mfcc)},
        **{f"mfcc{index}_delta": row for index, row in enumerate(feature.delta(mfcc))},
        "centroid": feature.spectral_centroid(**of_spectrum)[0],
        "bandwidth": feature.spectral_bandwidth(**of_spectrum)[0],
        "rolloff": feature.spectral_rolloff(**of_spectrum)[0],
        "contrast": feature.spectral_contrast(**of_spectrum).mean(axis=0),
        "slope": feature.poly_features(**of_spectrum)[0],
        "flatness": feature.spectral_flatness(S=spectrum)[0],
        "crossings": feature.zero_crossing_rate(samples, frame_length=FFT_SAMPLES, hop_length=HOP_SAMPLES)[0],
        "rms": rms,
        "power_db": librosa.amplitude_to_db(rms),
        "onset": onsets,
    }
    table = np.array(list(contours.values()), np.float64)
    statistics = {"mean": np.mean, "std": np.std, "median": np.median, "skew": skew, "kurtosis": kurtosis}
    features = {
        f"{contour}_{name}": value
        for name, statistic in statistics.items()
        for contour, value in zip(contours, statistic(table, axis=1), strict=True)
    }
    onset_count = len(onset_detect(onset_envelope=onsets, **timing))
    return features | {
        "tempo": feature.tempo(onset_envelope=onsets, **timing)[0],
        "onsets_per_s": onset_count * SAMPLE_RATE_HZ / len(samples),
    }


def _egemaps(samples: Samples) -> Features:
    smile = _smile()
    return dict(zip(smile.feature_names, smile(samples, SAMPLE_RATE_HZ).ravel(), strict=True))


@cache
def _smile() -> Any:
    try:
        import opensmile
    except ImportError as error:
        raise MissingExtraError("eGeMAPS, whose library is for research only,", "egemaps") from error
    return opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.Functionals)


def _wav2vec(samples: Samples) -> Features:
    """The last hidden state, averaged over time."""
    import torch

    standard = (samples - samples.mean()) / np.sqrt(samples.var() + 1e-7)
    pieces = np.array_split(standard, -(-len(samples) // WAV2VEC_PIECE_SAMPLES))
    with torch.inference_mode():
        states = [_wav2vec_model()(torch.from_numpy(piece)[None]).last_hidden_state[0] for piece in pieces]
    return {str(index): value for index, value in enumerate(torch.cat(states).mean(dim=0).tolist())}


@cache
def _wav2vec_model() -> Any:
    from transformers import Wav2Vec2Model

    try:
        # Masking is for training, and the checkpoint has no weights for it.
        return load_pinned(Wav2Vec2Model, WAV2VEC_SOURCE, mask_time_prob=0.0).eval()
    except OSError as error:
        raise VoxcogError(f"Could not load {WAV2VEC_SOURCE}: {error}") from error


_EXTRACTORS: dict[str, Callable[[Samples], Features]] = {
    "conventional": _conventional,
    "egemaps": _egemaps,
    "wav2vec": _wav2vec,
}
FEATURE_SETS = tuple(_EXTRACTORS)
