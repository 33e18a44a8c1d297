"""How far the voice stands above the room, and where a short sound covers it."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....models.speech import Span
from .spectrum import FRAME_S, Flags, Floats, decibels, frames_within, stretches

HIGHEST_SNR_DB = 35.0  # More in one band does not make up for less in another.
CHANGING_RELIEF_DB = 8.0
SMOOTHING_FRAMES = 6
FLOOR_QUANTILE = 0.1
BLOCK_FRAMES = round(6 / FRAME_S)  # A machine may start in the middle of an answer.
WORST_BLOCKS = 0.25
ECHO_S = 0.15  # This near to speech, a pause still holds its echo and its faintest sounds.
SHORTEST_PAUSES_S = 0.15
SHORTEST_RUNNING_SPEECH_S = 1.5

AUDIBLE_BESIDE_DB = -8.0
"""A sound that is this loud beside speech, against the voice's vowels, may go on under it."""
LOUDER_THAN_VOICE_DB = 16.0  # A stressed vowel reaches about 14.
ABOVE_FLOOR_DB = 12.0
SHORTEST_SOUND_FRAMES = 3
SOUND_REACH_S = 0.3


@dataclass(frozen=True)
class Masking:
    steady_snr_db: float
    """Against the floor that the sound never falls below, as a mean over the bands."""
    pause_snr_db: float
    """Against all that is heard in the pauses, which is taken to go on under the speech."""
    has_pauses: bool
    short_sounds: tuple[Span, ...]
    """Only those that touch speech."""
    clear_speech: tuple[Span, ...]
    """The speech that they leave."""

    @property
    def snr_db(self) -> float:
        """The worse of the two. A sound that comes and goes does less harm than a steady one as loud."""
        return min(self.steady_snr_db, self.pause_snr_db + CHANGING_RELIEF_DB)


def measure_masking(powers: Floats, speech: tuple[Span, ...]) -> Masking:
    speaking = frames_within(speech, len(powers))
    pausing = ~frames_within(speech, len(powers), ECHO_S)
    voice = powers[speaking].mean(axis=0)
    has_pauses = pausing.sum() * FRAME_S >= SHORTEST_PAUSES_S
    if has_pauses or len(powers) * FRAME_S >= SHORTEST_RUNNING_SPEECH_S:
        steady_db = _steady_snr_db(powers, speaking, voice)
    else:
        # One tightly trimmed word never falls to the floor. Only its very quietest moments come near.
        steady_db = _snr_db(voice, powers.min(axis=0))
    pause_db = _snr_db(voice, powers[pausing].mean(axis=0)) if has_pauses else HIGHEST_SNR_DB
    covered = _covered(decibels(powers.sum(axis=1)), speaking, pausing)
    for start, stop in stretches(covered):
        covered[start:stop] = speaking[start:stop].any()
    sounds = _spans(covered)
    clear = _spans(speaking & ~covered) if sounds else speech
    return Masking(steady_db, pause_db, bool(has_pauses), sounds, clear)


def _steady_snr_db(powers: Floats, speaking: Flags, voice: Floats) -> float:
    smooth = sliding_window_view(powers, SMOOTHING_FRAMES, axis=0).mean(axis=2)
    blocks = np.array_split(smooth, max(1, len(smooth) // BLOCK_FRAMES))
    ratios = [_snr_db(voice, np.quantile(block, FLOOR_QUANTILE, axis=0)) for block in blocks]
    weights = [part.sum() for part in np.array_split(speaking, len(blocks))]
    return float(np.quantile(ratios, WORST_BLOCKS, weights=weights, method="inverted_cdf"))


def _snr_db(voice: Floats, noise: Floats) -> float:
    return float(np.minimum(decibels(voice / noise), HIGHEST_SNR_DB).mean())


def _covered(levels_db: Floats, speaking: Flags, pausing: Flags) -> Flags:
    vowels_db = np.quantile(levels_db[speaking], 0.75)
    audible_db = max(vowels_db + AUDIBLE_BESIDE_DB, np.quantile(levels_db, FLOOR_QUANTILE) + ABOVE_FLOOR_DB)
    sounding = pausing & (levels_db > audible_db) | (levels_db > vowels_db + LOUDER_THAN_VOICE_DB)
    reach = round(SOUND_REACH_S / FRAME_S)
    covered = np.zeros_like(sounding)
    for start, stop in stretches(sounding):
        covered[max(0, start - reach) : stop + reach] |= stop - start >= SHORTEST_SOUND_FRAMES
    return covered


def _spans(frames: Flags) -> tuple[Span, ...]:
    return tuple(Span(*edges) for edges in ((stretches(frames) + 0.5) * FRAME_S).round(3).tolist())
