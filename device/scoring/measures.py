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
