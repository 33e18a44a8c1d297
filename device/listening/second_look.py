"""Sets what the reference path heard beside what the fast path did."""

from collections.abc import Sequence

import msgspec

from ...models.speech import Alternative, Span, Word
from ..language.normaliser import tokenize
from .hearing import Doubt
from .passages import differences


def compared(
    reference: Sequence[Word], fast: Sequence[Word], language: str
) -> tuple[tuple[Word, ...], tuple[Doubt, ...]]:
    """The reference's words, doubtful where the paths differ, and a doubt for words that it left out."""
    words, doubts = list(reference), []
    ours, theirs = tokenize(reference, language), tokenize(fast, language)
    for our_range, their_range in differences(ours, theirs):
        others = [
            fast[index] for index in sorted({index for at in their_range for index in theirs[at].words})
        ]
        other_text = " ".join(word.text for word in others)
        rival = (Alternative(other_text, min(word.confidence for word in others)),) if others else ()
        for index in {index for at in our_range for index in ours[at].words}:
            alternatives = rival + words[index].alternatives
            words[index] = msgspec.structs.replace(words[index], doubtful=True, alternatives=alternatives)
        if not our_range:
            doubts.append(Doubt(Span(others[0].start_s, others[-1].end_s), "only one path heard words here"))
    return tuple(words), tuple(doubts)
