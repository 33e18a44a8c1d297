"""Doubt that a look at the whole answer takes away, or adds."""

from msgspec.structs import replace

from ..records.hearing import Hearing
from ..records.scores import SubtestScore
from ..records.subtests import Subtest
from .kinds.registry import scorer_for, vocabulary_for

LIKELIEST_FROM = 0.5
GARBLED_SHARE = 0.25
GARBLED_WORDS = 3
SURE_FROM = 0.7  # A surer word is doubtful because of a sound over it, which says nothing of its neighbours.


def corroborated(subtest: Subtest, hearing: Hearing, score: SubtestScore, first: SubtestScore) -> Hearing:
    """`hearing`, no longer unsure of words that hit the key, both in `score` and on the `first` path.

    The recogniser never knows the key, so it does not hit it by mistake. But it may guess within a
    vocabulary or mend a series, a gap beside a word may be inside it, and another voice may be right too.
    In fluency any new animal is a hit: its rivals are other animals, which count the same, or non-words.
    """
    if scorer_for(subtest).needs_embedder:
        return hearing
    least_confidence = LIKELIEST_FROM if vocabulary_for(subtest) else 0.0
    agreed = {item.label for item in first.items if item.credited}
    hits: set[int] = set()
    misses: set[int] = set()
    for at, item in enumerate(score.items):
        beside_gap = any(other.note == "omitted" for other in score.items[max(0, at - 1) : at + 2])
        (hits if item.credited and item.label in agreed and not beside_gap else misses).update(item.words)
    words = list(hearing.words)
    for index in hits - misses:
        covered = any(doubt.span.overlap_s(words[index].span) for doubt in hearing.doubts)
        if words[index].confidence >= least_confidence and not covered:
            words[index] = replace(words[index], doubtful=False)
    return replace(hearing, words=tuple(words))


def is_garbled(hearing: Hearing) -> bool:
    """Where the machine is unsure of much, the words that it is sure of cannot be trusted either."""
    doubtful = sum(word.doubtful and word.confidence < SURE_FROM for word in hearing.words)
    return doubtful >= max(GARBLED_WORDS, GARBLED_SHARE * len(hearing.words))
