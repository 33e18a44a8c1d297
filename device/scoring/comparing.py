"""Sets each score that has a norm against it."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Bounded, Comparison, Measure
from .norms.local import LOCAL, local_norm
from .norms.lookup import NoNorm, Norm, norm_for
from .norms.nhanes import nhanes_norms

LOW_Z, LOW_Z_AMONG_SEVERAL = -1.5, -2.0  # With several chances at it, false alarms would pile up.
WHOLE_LIST = "words"
LIST_KEYS = ("words_learning", "words_delayed")


def compare_with_norms(
    protocol: Protocol, person: Person, measures: Sequence[Measure]
) -> tuple[tuple[Comparison, ...], dict[str, str]]:
    """Also, by score, why a norm that exists does not apply."""
    norms = [(one, _norm(one, protocol, person)) for one in measures]
    compared = [(one, _compared(one, norm)) for one, norm in norms if isinstance(norm, Norm)]
    of_list = list({one.key: found for one, found in reversed(compared) if one.key in LIST_KEYS}.values())[
        ::-1
    ]
    whole = [_together(*of_list)] if len(of_list) == len(LIST_KEYS) else []
    counted = [found for one, found in compared if not _is_part(one, found, compared, of_list * bool(whole))]
    low_z = LOW_Z if len(counted) + len(whole) == 1 else LOW_Z_AMONG_SEVERAL
    comparisons = (
        *whole,
        *(replace(found, low_z=low_z if found in counted else None) for _, found in compared),
    )
    return comparisons, {one.score.name: norm.reason for one, norm in norms if isinstance(norm, NoNorm)}


def _norm(measure: Measure, protocol: Protocol, person: Person) -> Norm | NoNorm | None:
    language = protocol.subtest(measure.parts[0]).language
    local = local_norm(protocol.local_norms, measure.score.name, language, person)
    published = norm_for(measure.key, measure.norms, language, person)
    return next((one for one in (local, published) if isinstance(one, Norm)), local or published)


def _compared(measure: Measure, norm: Norm) -> Comparison:
    score, sign = measure.score, 1 if measure.score.scale.higher_is_better else -1
    return Comparison(
        subtest=score.name,
        parts=() if measure.parts == (score.name,) else measure.parts,
        source=norm.source,
        mean=norm.mean,
        sd=norm.sd,
        z=Bounded(
            None if score.score is None else sign * norm.z(score.score),
            sign * norm.z(score.worst),
            sign * norm.z(score.best),
        ),
        borrowed=measure.key in LIST_KEYS and norm.source != LOCAL,
    )


def _together(learning: Comparison, delayed: Comparison) -> Comparison:
    """The sum of the two z-scores, as a z-score."""
    sd, one, other = math.sqrt(2 + 2 * nhanes_norms().list_correlation), learning.z, delayed.z
    value = None if one.value is None or other.value is None else (one.value + other.value) / sd
    z = Bounded(value, (one.lowest + other.lowest) / sd, (one.highest + other.highest) / sd)
    parts = (*learning.subtests, *delayed.subtests)
    return replace(learning, subtest=WHOLE_LIST, parts=parts, mean=0, sd=1, z=z, low_z=LOW_Z)


def _is_part(
    measure: Measure,
    own: Comparison,
    compared: Sequence[tuple[Measure, Comparison]],
    of_list: Sequence[Comparison],
) -> bool:
    """One task gives one finding at most, so a part of it only describes it."""
    is_in_another = any(set(measure.parts) < set(other.parts) for other, _ in compared)
    return own in of_list or is_in_another or measure.key.endswith("_longest")
