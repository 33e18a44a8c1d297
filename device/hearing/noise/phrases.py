"""An answer as phrases: long enough to show a voice, and short enough to have one speaker."""

from collections.abc import Sequence

import numpy as np

from ....models.speech import Span

PHRASE_GAP_S = 0.2
FULL_PHRASE_S = 0.8
LONGEST_PHRASE_S = 1.6  # What the voice model hears at once.
SHORTEST_PHRASE_S = 0.2


def find_phrases(speech: Sequence[Span]) -> list[Span]:
    joined = list(speech[:1])
    for span in speech[1:]:
        if span.start_s - joined[-1].end_s < PHRASE_GAP_S and joined[-1].duration_s < FULL_PHRASE_S:
            joined[-1] = Span(joined[-1].start_s, span.end_s)
        else:
            joined.append(span)
    return [part for span in joined if span.duration_s >= SHORTEST_PHRASE_S for part in _parts(span)]


def _parts(span: Span) -> list[Span]:
    count = int(span.duration_s / LONGEST_PHRASE_S) + 1
    edges = np.linspace(span.start_s, span.end_s, count + 1).round(3).tolist()
    return list(map(Span, edges[:-1], edges[1:]))
