"""Sets each score that has a norm against it."""

from collections.abc import Sequence

from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Bounded, Comparison, ScoredAnswer
from .kinds.registry import scorer_for
from .norms.fluency import NoNorm, Norm

LOW_Z, LOW_Z_AMONG_SEVERAL = -1.5, -2.0  # With several chances at it, false alarms would pile up.


def compare_with_norms(
    protocol: Protocol, person: Person, answers: Sequence[ScoredAnswer]
) -> tuple[tuple[Comparison, ...], dict[str, str]]:
    """Also, by subtest, why a norm that exists does not apply."""
    norms = {one.name: scorer_for(one).norm(person) for one in protocol.subtests if not one.practice}
    low_z = LOW_Z_AMONG_SEVERAL if sum(isinstance(one, Norm) for one in norms.values()) > 1 else LOW_Z
    comparisons = []
    for score in (answer.score for answer in answers):
        if isinstance(norm := norms.get(score.name), Norm):
            value = None if score.score is None else norm.z(score.score)
            z = Bounded(value, norm.z(score.lowest), norm.z(score.highest))
            comparisons.append(
                Comparison(
                    subtest=score.name, source=norm.source, mean=norm.mean, sd=norm.sd, z=z, low_z=low_z
                )
            )
    return tuple(comparisons), {name: one.reason for name, one in norms.items() if isinstance(one, NoNorm)}
