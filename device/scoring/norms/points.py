"""A site's own tables, which turn raw scores into points and a total. More points are worse."""

from collections.abc import Iterable

from ...records.protocol import NormRow, Protocol
from ...records.result import Points
from ...records.scores import SubtestScore
from .lookup import within


def site_points(
    protocol: Protocol, scores: Iterable[SubtestScore], age: int | None, schooling_years: int | None
) -> Points | None:
    """None if the protocol has no tables. Each subtest takes its first row that covers the person."""
    if not protocol.norms:
        return None
    by_name = {score.name: score for score in scores}
    by_subtest: dict[str, int | None] = {}
    lowest = highest = 0
    for name in dict.fromkeys(row.subtest for row in protocol.norms):
        rows = [row for row in protocol.norms if row.subtest == name]
        row = next((row for row in rows if _covers(row, age, schooling_years)), None)
        if row is None or (score := by_name.get(name)) is None:
            by_subtest[name] = None
            highest += max(len(row.cuts) for row in rows)
            continue
        by_subtest[name] = None if score.score is None else _points(row, score, score.score)
        lowest += _points(row, score, score.best)
        highest += _points(row, score, score.worst)
    known = [points for points in by_subtest.values() if points is not None]
    return Points(by_subtest, sum(known) if len(known) == len(by_subtest) else None, lowest, highest)


def _covers(row: NormRow, age: int | None, schooling_years: int | None) -> bool:
    facts = ((age, row.ages), (schooling_years, row.schooling_years))
    return all(limits is None or (value is not None and within(value, limits)) for value, limits in facts)


def _points(row: NormRow, score: SubtestScore, raw: float) -> int:
    return sum(raw <= cut if score.scale.higher_is_better else raw >= cut for cut in row.cuts)
