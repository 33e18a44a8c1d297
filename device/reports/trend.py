"""A person's scores from visit to visit."""

import math
from collections.abc import Iterator, Sequence

from ..norms.blessed import MAX_ERRORS, WEIGHTS
from ..phrases import Phrases
from ..protocols.records import Address, Scale
from ..screening.result import Bounded, Result
from .document import Block, Heading, Plot, Point, paragraph
from .facts import bounded, number, title_of, when

MOST_VISITS = 6  # What 80 columns hold.
BLESSED_SCALE = Scale("errors", sum(weight * MAX_ERRORS[name] for name, weight in WEIGHTS.items()))
OPEN_ENDED = ("animals", "seconds", "words")  # Real scores lie far under these scales' ends.
AXIS_STEP = 10


def visits_until(result: Result, history: Sequence[Result]) -> list[Result]:
    """The last few before `result`, and then `result`."""
    ids = [visit.id for visit in history]
    earlier = history[: ids.index(result.id)] if result.id in ids else history
    return [*earlier, result][-MOST_VISITS:]


def trend(visits: Sequence[Result], say: Phrases) -> Iterator[Block]:
    """Only for what the last visit has in common with an earlier one."""
    last = visits[-1]
    series = [(say("trend.blessed"), BLESSED_SCALE, [visit.outcome.blessed for visit in visits])]
    series += [
        (title_of(last, subtest.name), subtest.scale, [_score(visit, subtest.name) for visit in visits])
        for subtest in last.protocol.subtests
        if not (subtest.practice or isinstance(subtest, Address) or subtest.name in WEIGHTS)
    ]
    plots = [
        _plot(title, scale, values, visits, say)
        for title, scale, values in series
        if values[-1] and any(value and value.value is not None for value in values[:-1])
    ]
    if plots:
        yield Heading(say("trend.title"))
        yield paragraph(say("trend.key"), "quiet")
        yield from plots


def _score(visit: Result, name: str) -> Bounded | None:
    score = next((answer.score for answer in visit.answers if answer.name == name), None)
    if score and score.score is not None and score.status == "ok":
        return Bounded(score.score, score.score, score.score)
    return Bounded(score.score, score.lowest, score.highest) if score else None


def _plot(
    title: str, scale: Scale, values: Sequence[Bounded | None], visits: Sequence[Result], say: Phrases
) -> Plot:
    highest = max(value.value or 0 for value in values if value)
    end = AXIS_STEP * (math.floor(highest / AXIS_STEP) + 1) if scale.unit in OPEN_ENDED else scale.most
    top = max(end, highest)
    points = []
    for value, visit in zip(values, visits, strict=True):
        day = when(visit.started_at, visit.clock_trusted, say, "short")
        if value and value.value is not None:
            points.append(Point(day, bounded(value, say), value.value / top))
        else:
            points.append(Point(day, "–", None))
    direction = "trend.higher" if scale.higher_is_better else "trend.lower"
    return Plot(say(direction, title=title), number(top, say), tuple(points))
