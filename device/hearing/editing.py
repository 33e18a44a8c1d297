"""Signs that a recording is not the whole answer as it was given: it was cut, thinned out or copied."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...models.speech import SAMPLE_RATE_HZ, Samples, Span
from ..records.hearing import Hearing
from ..records.subtests import Subtest
from .noise.spectrum import decibels

# A word's onset is steep and its end fades, so the start is judged on less sound than the end.
START_SAMPLES, START_BELOW_VOICE_DB = 32, 26.0
END_SAMPLES, END_BELOW_VOICE_DB = 320, 22.0
LOUD_BELOW_VOICE_DB = 12.0
CLOSURE_HOPS = 9  # The silence in the middle of "fifty" lasts up to this long.
ABOVE_ROOM_DB = 8.0
NEAR_EDGE_S = 0.25

BREATH_S, THOUGHT_S = 0.4, 1.3  # Voice activation stops a recorder after a second of quiet at the most.
BREATH_WITHIN_S = 15.0  # Anyone who speaks for this long takes a breath, and anyone who lists animals thinks.
THOUGHT_WITHIN_S = 45.0

HOP_SAMPLES, WINDOW_HOPS = 160, 3
CONTOUR_S = (1.5, 5.0)  # Any two short answers look alike, and more adds nothing.
CONTOUR_DEPTH_DB = 30
MOST_SHIFT_HOPS = 20
SAME_WITHIN_DB = 1.5


def cut_edges(samples: Samples, speech: Sequence[Span], from_file: bool) -> tuple[bool, bool]:
    """Whether the voice is sounding as the recording starts, and as it stops.

    A scrap of a word is too short to count as speech. In a file any loud edge is taken for one. From the
    microphone it is more likely the press of a key.
    """
    if not speech:
        return False, False
    voice_db, levels_db = (
        _mean_db(np.concatenate([span.cut(samples) for span in speech])),
        _levels_db(samples),
    )
    room_db = float(np.quantile(levels_db, 0.05)) + ABOVE_ROOM_DB

    def sounds(level_db: float, below_voice_db: float, gap_s: float) -> bool:
        if gap_s >= NEAR_EDGE_S:
            return from_file and level_db > max(voice_db - LOUD_BELOW_VOICE_DB, room_db)
        return level_db > max(voice_db - below_voice_db, room_db)

    tail_s = len(samples) / SAMPLE_RATE_HZ - speech[-1].end_s
    in_closure = from_file and sounds(levels_db[-CLOSURE_HOPS:].max(), LOUD_BELOW_VOICE_DB, tail_s)
    return (
        sounds(_mean_db(samples[:START_SAMPLES]), START_BELOW_VOICE_DB, speech[0].start_s),
        sounds(_mean_db(samples[-END_SAMPLES:]), END_BELOW_VOICE_DB, tail_s) or bool(in_closure),
    )


def pauses_look_cut(subtest: Subtest, hearing: Hearing) -> bool:
    """Whether a free answer goes on for longer than people do without a silence, even at either end."""
    if not subtest.is_free_speech or hearing.duration_s < BREATH_WITHIN_S:
        return False
    ends_s = [0.0, *(span.end_s for span in hearing.speech)]
    starts_s = [*(span.start_s for span in hearing.speech), hearing.duration_s]
    longest_s = max(start_s - end_s for end_s, start_s in zip(ends_s, starts_s, strict=True))
    must_think = subtest.runs_whole_time or hearing.duration_s >= THOUGHT_WITHIN_S
    return longest_s < (THOUGHT_S if must_think else BREATH_S)


def contour_of(samples: Samples, speech: Sequence[Span]) -> bytes:
    """The first seconds' loudness, in dB below their peak. Another format or volume leaves it as it is."""
    if sum(span.duration_s for span in speech) < CONTOUR_S[0]:
        return b""
    start_s = speech[0].start_s
    levels_db = _levels_db(Span(start_s, min(speech[-1].end_s, start_s + CONTOUR_S[1])).cut(samples))
    return bytes(np.minimum(np.round(levels_db.max() - levels_db), CONTOUR_DEPTH_DB).astype(np.uint8))


def is_same_sound(one: bytes, other: bytes) -> bool:
    length = min(len(one), len(other)) - 2 * MOST_SHIFT_HOPS
    if length <= 0:
        return False
    middle = np.frombuffer(one, np.uint8)[MOST_SHIFT_HOPS:][:length].astype(np.float32)
    shifted = sliding_window_view(np.frombuffer(other, np.uint8), length)
    sounding = np.minimum(middle, shifted) < CONTOUR_DEPTH_DB
    apart_db = np.abs(shifted - middle).sum(axis=1) / np.maximum(sounding.sum(axis=1), 1)
    return bool(sounding.any() and apart_db.min() <= SAME_WITHIN_DB)


def _mean_db(samples: Samples) -> float:
    return float(decibels(np.square(samples).mean(keepdims=True))[0])


def _levels_db(samples: Samples) -> Samples:
    hops = samples[: len(samples) // HOP_SAMPLES * HOP_SAMPLES].reshape(-1, HOP_SAMPLES)
    powers = np.einsum("ij,ij->i", hops, hops) / HOP_SAMPLES
    return decibels(np.convolve(powers, np.ones(WINDOW_HOPS, np.float32) / WINDOW_HOPS, "same"))
