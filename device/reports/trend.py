"""A person's scores from visit to visit."""

import math
from collections.abc import Iterator, Sequence

from ..languages.wording import Wording
from ..records.protocol import BLESSED_ERRORS
from ..records.result import Bounded, Result
from ..records.subtests import Scale, Subtest
from ..scoring.norms.blessed import WEIGHTS
from .document import Block, Heading, Plot, Point, paragraph
from .facts import ends, number, when

MOST_VISITS = 6  # What 80 columns hold.
BLESSED_SCALE = Scale("errors", sum(weight * BLESSED_ERRORS[name] for name, weight in WEIGHTS.items()))
OPEN_ENDED = ("animals", "seconds", "words")  # Real scores lie far under these scales' ends.
AXIS_STEP = 10


def visits_until(result: Result, history: Sequence[Result]) -> list[Result]:
    """The last few before `result`, and then `result`."""
    ids = [visit.id for visit in history]
    earlier = history[: ids.index(result.id)] if result.id in ids else history
    return [*earlier, result][-MOST_VISITS:]


def trend(visits: Sequence[Result], say: Wording) -> Iterator[Block]:
    """Only for what the last visit has in common with an earlier one."""
    last = visits[-1]
    series = [(say("trend-blessed"), BLESSED_SCALE, [visit.outcome.blessed for visit in visits])]
    series += [
        (last.subtest(subtest.name).label, subtest.scale, [_score(visit, subtest.name) for visit in visits])
        for subtest in last.protocol.subtests
        if not (subtest.practice or subtest.name in WEIGHTS or _is_learning(subtest))
    ]
    plots = [
        _plot(title, scale, values, visits, say)
        for title, scale, values in series
        if values[-1] and any(_says_something(value, scale) for value in values[:-1])
    ]
    if plots:
        yield Heading(say("trend-title"))
        yield paragraph(say("trend-key"), "quiet")
        yield from plots


def _is_learning(subtest: Subtest) -> bool:
    return subtest.domain == "memory" and subtest.is_rehearsed and not subtest.of


def _says_something(value: Bounded | None, scale: Scale) -> bool:
    return value is not None and (value.value is not None or value.highest - value.lowest < scale.most)


def _score(visit: Result, name: str) -> Bounded | None:
    score = next((answer.score for answer in visit.answers if answer.name == name), None)
    if score and score.score is not None and score.status == "ok":
        return Bounded(score.score, score.score, score.score)
    return Bounded(score.score, score.lowest, score.highest) if score else None


def _plot(
    title: str, scale: Scale, values: Sequence[Bounded | None], visits: Sequence[Result], say: Wording
) -> Plot:
    known = [value if _says_something(value, scale) else None for value in values]
    highest = max((value.value or 0 for value in known if value), default=0)
    end = AXIS_STEP * (math.floor(highest / AXIS_STEP) + 1) if scale.unit in OPEN_ENDED else scale.most
    top = max(end, highest)
    points = []
    for value, visit in zip(known, visits, strict=True):
        day = when(visit.started_at, visit.clock_trusted, say, day_only=True)
        if not value:
            points.append(Point(day, "–", None))
            continue
        middle = (value.lowest + value.highest) / 2 if value.value is None else value.value
        bar = (value.lowest / top, min(value.highest / top, 1)) if value.lowest < value.highest else None
        points.append(Point(day, ends(value, say), middle / top, bar))
    return Plot(
        say("trend-higher" if scale.higher_is_better else "trend-lower", title=title),
        number(top, say),
        tuple(points),
    )
