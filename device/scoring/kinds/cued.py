"""What the tasks that are asked one piece at a time share."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from msgspec.structs import replace

from ....models.speech import Span
from ...records.hearing import Hearing


def split_at_cues(hearing: Hearing, starts_s: Sequence[float]) -> list[tuple[int, Hearing]]:
    """The answer to each cue, with the index of its first word in the whole."""
    pieces = []
    for start_s, end_s in pairwise((*starts_s, inf)):
        own = [
            at for at, word in enumerate(hearing.words) if start_s <= (word.start_s + word.end_s) / 2 < end_s
        ]
        doubts = tuple(one for one in hearing.doubts if one.span.overlap_s(Span(start_s, end_s)))
        speech = tuple(one for one in hearing.speech if start_s <= one.start_s < end_s)
        words = tuple(hearing.words[at] for at in own)
        pieces.append((min(own, default=0), replace(hearing, words=words, doubts=doubts, speech=speech)))
    return pieces


def is_unsure(hearing: Hearing) -> bool:
    return bool(hearing.doubts) or any(word.doubtful for word in hearing.words)
