"""One answer's sound, out of a longer recording."""

import math

import numpy as np

from ...models.errors import VoxcogError
from ...models.speech import SAMPLE_RATE_HZ, Samples, Span
from ..records.cuts import Cut

END_SLACK_S = 2.0  # Players round a file's length.
SHORTEST_S = 0.2
ROOM_SAMPLES = SAMPLE_RATE_HZ // 4


class CutError(VoxcogError):
    """The part that was asked for is not in the file."""


def stated_cut(span: Span, sample_count: int) -> Cut:
    """An open end is the file's."""
    length_s = sample_count / SAMPLE_RATE_HZ
    if span.start_s >= length_s or length_s + END_SLACK_S < span.end_s < math.inf:
        past_s = span.start_s if span.start_s >= length_s else span.end_s
        raise CutError(f"It lasts {length_s:.1f} s, so it has nothing at {past_s:g} s. Check start and end.")
    if min(span.end_s, length_s) - span.start_s < SHORTEST_S:
        raise CutError(f"The cut at {span.start_s:g} s is too short to hold an answer. Times are in seconds.")
    return Cut(span=Span(span.start_s, min(span.end_s, length_s)), file_s=length_s, stated=True)


def cut_out(samples: Samples, cut: Cut) -> Samples:
    return without_examiner(cut.span.cut(samples), cut)


def without_examiner(within: Samples, cut: Cut) -> Samples:
    """The room's own sound takes the examiner's place: silence would look like a dropout."""
    own, start_s = within.copy(), cut.span.start_s
    if cut.examiner and len(own) >= ROOM_SAMPLES:
        frames = within[: len(own) - len(own) % ROOM_SAMPLES].reshape(-1, ROOM_SAMPLES)
        room = frames[frames.var(axis=1).argmin()]
        for span in cut.examiner:
            spoken = Span(span.start_s - start_s, max(span.end_s - start_s, 0)).cut(own)
            spoken[:] = np.resize(np.concatenate([room, room[::-1]]), len(spoken))
    return own
