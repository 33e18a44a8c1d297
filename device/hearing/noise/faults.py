"""What a microphone or its connection does to speech: clipping and dropouts."""

import numpy as np

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span
from .spectrum import decibels, stretches

AMPLITUDE_BINS = 100
RIPPLE_BINS = 20

STEP_SAMPLES = 32
STEP_S = STEP_SAMPLES / SAMPLE_RATE_HZ
EDGE_STEPS = 2
HOLE_DB = -60.0  # This and the next are against the voice's level.
CUT_EDGE_DB = -12.0
SHORTEST_HOLE_S = 0.006
LONGEST_HOLE_S = 1.0


def clipped_share(samples: Samples, speech: tuple[Span, ...]) -> float:
    """Of the speech. It goes by the recording's own peak, since the sound may have been turned down since."""
    parts = [span.cut(samples) for span in speech]
    peak = max(float(np.abs(part).max(initial=1e-9)) for part in parts)
    bins = ((np.abs(part) * np.float32((AMPLITUDE_BINS - 0.01) / peak)).astype(np.uint8) for part in parts)
    counts = np.sum([np.bincount(each, minlength=AMPLITUDE_BINS) for each in bins], axis=0)
    # Resampling or a codec ripples a flat top. It still shows as more samples near the peak than below.
    piled_up = counts[-RIPPLE_BINS:].sum() - counts[-2 * RIPPLE_BINS : -RIPPLE_BINS].sum()
    return float(max(counts[-1], piled_up) / max(1, counts.sum()))


def find_dropouts(samples: Samples, voice_dbfs: float) -> tuple[Span, ...]:
    """Holes that cut into a sound. A gate, an edit or the closure of a t has a faded edge."""
    steps = samples[: len(samples) // STEP_SAMPLES * STEP_SAMPLES].reshape(-1, STEP_SAMPLES)
    levels_db = decibels(np.einsum("ij,ij->i", steps, steps) / STEP_SAMPLES) - voice_dbfs
    holes = []
    for start, stop in stretches(levels_db < HOLE_DB).tolist():
        length_s = (stop - start) * STEP_S
        if start >= EDGE_STEPS and stop < len(steps) and SHORTEST_HOLE_S <= length_s <= LONGEST_HOLE_S:
            edges_db = levels_db[start - EDGE_STEPS : start].max(), levels_db[stop : stop + EDGE_STEPS].max()
            if min(edges_db) > CUT_EDGE_DB:
                holes.append(Span(round(start * STEP_S, 3), round(stop * STEP_S, 3)))
    return tuple(holes)
