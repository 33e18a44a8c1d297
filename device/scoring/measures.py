"""The scores of a screening that have a meaning beyond its protocol."""

from collections.abc import Sequence

from ..records.protocol import Protocol
from ..records.result import Measure, ScoredAnswer
from .kinds.registry import scorer_for


def measures_of(protocol: Protocol, answers: Sequence[ScoredAnswer]) -> list[Measure]:
    scores = {one.name: one.score for one in answers}
    return [
        one
        for subtest in protocol.subtests
        if not subtest.practice
        for one in scorer_for(subtest).measures(protocol, scores)
    ]


def derived_measures(protocol: Protocol, answers: Sequence[ScoredAnswer]) -> list[Measure]:
    """Those that are no one subtest's own score."""
    return [one for one in measures_of(protocol, answers) if one.score.kind == "derived"]


def normable_measures(protocol: Protocol, answers: Sequence[ScoredAnswer]) -> list[Measure]:
    """With the score of each subtest that is in none, such as a story's. Only a local norm covers that."""
    measures = measures_of(protocol, answers)
    covered = {name for one in measures for name in one.parts}
    return measures + [
        Measure(key=f"own {one.name}", score=one.score, parts=(one.name,))
        for one in answers
        if not (one.name in covered or (own := protocol.subtest(one.name)).practice or own.is_questionnaire)
    ]
