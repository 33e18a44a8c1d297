"""Listens to a long recording a few minutes at a time, so that its memory does not grow with its length."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from ....models.messages import message
from ....models.speech import SAMPLE_RATE_HZ, Samples, Span, Word
from ...records.hearing import Hearing
from ..audio.spans import find_speech
from .listener import Listener

Timed = TypeVar("Timed", Span, Word)

SECTION_S = 360.0  # Above any one answer.
SEAM_SEARCH_S = 30.0


def hear_sections(listener: Listener, sections: Iterable[Samples], careful: bool = False) -> Hearing:
    """The end of each section, from a pause on, is heard with the next."""

    def hear(samples: Samples, speech: Sequence[Span]) -> Hearing:
        first = listener.listen_to(samples, speech, None)
        return listener.listen_again(samples, None, first, message("reference-careful")) if careful else first

    later = iter(sections)
    held, hearing = next(later), Hearing(words=())
    for section in later:
        speech = find_speech(held)
        at_s = seam_s(speech, len(held) / SAMPLE_RATE_HZ)
        done, left = np.split(held, [round(at_s * SAMPLE_RATE_HZ)])
        before = [span for span in speech if span.end_s <= at_s]
        hearing = _followed(hearing, hear(done, before))
        held = np.concatenate([left, section])
    return _followed(hearing, hear(held, find_speech(held)))


def seam_s(speech: Sequence[Span], duration_s: float) -> float:
    """The middle of the longest pause near the end, or else of the last one."""
    bounds = [Span(0.0, 0.0), *speech, Span(duration_s, duration_s)]
    pauses = [Span(before.end_s, after.start_s) for before, after in pairwise(bounds)]
    near_the_end = Span(duration_s - SEAM_SEARCH_S, duration_s)
    pause = max(reversed(pauses), key=lambda pause: (pause.overlap_s(near_the_end), pause.duration_s > 0))
    return (pause.start_s + pause.end_s) / 2


def _followed(first: Hearing, second: Hearing) -> Hearing:
    def moved(timed: Timed) -> Timed:
        start_s, end_s = (round(first.duration_s + time_s, 3) for time_s in (timed.start_s, timed.end_s))
        return replace(timed, start_s=start_s, end_s=end_s)

    return Hearing(
        words=(*first.words, *map(moved, second.words)),
        speech=(*first.speech, *map(moved, second.speech)),
        duration_s=first.duration_s + second.duration_s,
        doubts=(*first.doubts, *(replace(doubt, span=moved(doubt.span)) for doubt in second.doubts)),
        provenance=second.provenance,
        mended=(*first.mended, *(replace(one, span=moved(one.span)) for one in second.mended)),
    )
