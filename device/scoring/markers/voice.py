"""Pitch, voice quality, cepstrum and formants, measured by Praat."""

import math
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import numpy as np

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span
from .catalogue import FORMANT_COUNT, JITTERS, MFCC_COUNT, SHIMMERS, VOICE_MARKERS, Markers

LEAST_SPEECH_S = 1.0
PITCH_RANGE_HZ = (75, 500)
PASS_BAND_HZ = (60, 5500)  # Below the lowest pitch and above the fourth formant.
NOISE_REDUCTION_DB = -20
WHOLE_SOUND = (0, 0)
# Praat's defaults: the shortest and longest period, and the largest ratio between neighbours.
PERIOD_LIMITS = (0.0001, 0.02, 1.3)
MOST_AMPLITUDE_RATIO = 1.6


def has_praat() -> bool:
    return find_spec("parselmouth") is not None


def voice_markers(samples: Samples | None, speech: Sequence[Span]) -> Markers:
    markers: Markers = dict.fromkeys(VOICE_MARKERS)
    if samples is None or sum(span.duration_s for span in speech) < LEAST_SPEECH_S or not has_praat():
        return markers
    from parselmouth import PraatError

    values: dict[str, float] = {}
    with suppress(PraatError):  # It gives up on some odd sounds. What it had not yet measured is missing.
        sound = _cleaned_speech(samples, speech)
        pitch = sound.to_pitch(None, *PITCH_RANGE_HZ)
        values |= _periodicity(sound, pitch)
        values |= _spectrum(sound, pitch)
    return markers | {name: float(value) for name, value in values.items() if math.isfinite(value)}


def _cleaned_speech(samples: Samples, speech: Sequence[Span]) -> Any:
    """Levelled, denoised and band-passed. The pauses go last, since the noise is estimated from them."""
    from parselmouth import Sound
    from parselmouth.praat import call

    sound = Sound(samples.astype(np.float64), SAMPLE_RATE_HZ)
    sound.scale_peak()
    sound = call(
        sound,
        "Reduce noise",
        *WHOLE_SOUND,
        0.025,
        *PASS_BAND_HZ,
        40,
        NOISE_REDUCTION_DB,
        "spectral-subtraction",
    )
    sound = call(sound, "Filter (pass Hann band)", *PASS_BAND_HZ, 20)
    return Sound(np.concatenate([span.cut(sound.values[0]) for span in speech]), SAMPLE_RATE_HZ)


def _periodicity(sound: Any, pitch: Any) -> dict[str, float]:
    from parselmouth.praat import call

    pulses = call([sound, pitch], "To PointProcess (cc)")
    limits = (*WHOLE_SOUND, *PERIOD_LIMITS)
    return {
        "f0_mean_hz": call(pitch, "Get mean", *WHOLE_SOUND, "Hertz"),
        "f0_sd_hz": call(pitch, "Get standard deviation", *WHOLE_SOUND, "Hertz"),
        "hnr_db": call(sound.to_harmonicity_cc(minimum_pitch=PITCH_RANGE_HZ[0]), "Get mean", *WHOLE_SOUND),
        **{name: call(pulses, f"Get jitter ({kind})", *limits) for name, kind in JITTERS.items()},
        **{
            name: call([sound, pulses], f"Get shimmer ({kind})", *limits, MOST_AMPLITUDE_RATIO)
            for name, kind in SHIMMERS.items()
        },
    }


def _spectrum(sound: Any, pitch: Any) -> dict[str, float]:
    # Row 0 is the loudness, which says more of the microphone than of the person.
    cepstrum = sound.to_mfcc(MFCC_COUNT, time_step=0.01).to_array()[1:].mean(axis=1)
    values = {f"mfcc_{number}": value for number, value in enumerate(cepstrum, 1)}
    formants = sound.to_formant_burg(time_step=0.01)
    voiced_s = pitch.xs()[pitch.selected_array["frequency"] > 0]
    for number in range(1, FORMANT_COUNT + 1):
        track_hz = np.array([formants.get_value_at_time(number, at_s) for at_s in voiced_s])
        if np.isfinite(track_hz).any():
            values[f"f{number}_mean_hz"] = np.nanmean(track_hz)
    return values
