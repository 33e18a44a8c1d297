"""Whether a score has fallen further than healthy people's do between visits."""

from collections.abc import Sequence

from ..records.evidence import EarlierScore
from ..records.result import Bounded, Change, Measure

# Stein et al. 2012: the smallest reliable change (90%) in 1,450 healthy people over 75, 1.5 years apart.
# It differs by subgroup. These are the largest, since our forms differ between visits and theirs did not.
RELIABLE_FALLS = {"animals": 9, "words_learning": 8, "words_delayed": 4}


def changes_since(
    earlier: Sequence[EarlierScore], measures: Sequence[Measure], language: str
) -> tuple[Change, ...]:
    before = {one.measure: one for one in earlier if one.language == language}
    return tuple(
        Change(
            name=one.score.name,
            parts=one.parts,
            earlier=before[_name(one)],
            now=Bounded(one.score.score, one.score.lowest, one.score.highest),
            reliable_fall=RELIABLE_FALLS[one.key],
        )
        for one in _followed(measures)
        if _name(one) in before
    )


def scores_to_follow(measures: Sequence[Measure]) -> dict[str, float]:
    """Each at its lowest, so that one visit's doubt never makes a fall of the next."""
    return {_name(one): one.score.lowest for one in _followed(measures) if one.score.score is not None}


def baseline(visits: Sequence[Sequence[EarlierScore]]) -> tuple[EarlierScore, ...]:
    """For each measure the higher of its first and its last score, so that a slow fall shows too."""
    scores: dict[tuple[str, str], list[EarlierScore]] = {}
    for one in (one for visit in visits for one in visit):
        scores.setdefault((one.measure, one.language), []).append(one)
    return tuple(max(own[-1], own[0], key=lambda one: one.score) for _, own in sorted(scores.items()))


def _name(measure: Measure) -> str:
    return f"{measure.key} {measure.series}".strip()


def _followed(measures: Sequence[Measure]) -> list[Measure]:
    return list({one.key: one for one in reversed(measures) if one.key in RELIABLE_FALLS}.values())[::-1]
