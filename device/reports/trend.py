"""A person's scores from visit to visit."""

import math
from collections.abc import Iterator, Sequence

from ..languages.wording import Wording
from ..records.protocol import BLESSED_ERRORS
from ..records.result import Bounded, Change, Result
from ..records.scores import SubtestScore
from ..records.subtests import Scale
from ..scoring.measures import measures_of
from ..scoring.norms.blessed import WEIGHTS
from .document import Block, Heading, Plot, Point, paragraph
from .facts import ends, number, title_of, when

MOST_VISITS = 6  # What 80 columns hold.
BLESSED_SCALE = Scale("errors", sum(weight * BLESSED_ERRORS[name] for name, weight in WEIGHTS.items()))
OPEN_ENDED = ("animals", "seconds", "words")  # Real scores lie far under these scales' ends.
AXIS_STEP = 10


def visits_until(result: Result, history: Sequence[Result]) -> list[Result]:
    """The last few before `result`, and then `result`."""
    ids = [visit.id for visit in history]
    earlier = history[: ids.index(result.id)] if result.id in ids else history
    return [*earlier, result][-MOST_VISITS:]


def trend(visits: Sequence[Result], say: Wording, in_brief: bool = False) -> Iterator[Block]:
    """Only for what the last visit has in common with an earlier one. `in_brief`, only what has a rule."""
    last = visits[-1]
    scores = [{one.name: one for one in _scores(visit)} for visit in visits]
    changes = {one.name: one for one in last.changes}
    series = [
        (say("trend-blessed"), BLESSED_SCALE, [visit.outcome.blessed for visit in visits], changes.get(""))
    ]
    series += [
        (
            title_of(last, name, say),
            score.scale,
            [_bounded(own.get(name)) for own in scores],
            changes.get(name),
        )
        for name, score in scores[-1].items()
        if name in changes or not in_brief
    ]
    plots = [
        _plot(title, scale, values, change, visits, say)
        for title, scale, values, change in series
        if values[-1] and any(_says_something(value, scale) for value in values[:-1])
    ]
    if plots:
        yield Heading(say("trend-title"))
        yield paragraph(say("trend-key"), "quiet")
        yield from plots


def _scores(visit: Result) -> Iterator[SubtestScore]:
    """Those that can show a change: no practice, no single item, and no one learning trial."""
    yield from (one.score for one in measures_of(visit.protocol, visit.answers) if "_learning" in one.key)
    for subtest in visit.protocol.spoken_subtests:
        is_learning = subtest.to_read or (
            subtest.domain == "memory" and subtest.is_rehearsed and not subtest.of
        )
        if not (
            subtest.practice or is_learning or subtest.name in WEIGHTS or subtest.domain == "orientation"
        ):
            yield visit.answer(subtest.name).score


def _says_something(value: Bounded | None, scale: Scale) -> bool:
    return value is not None and (value.value is not None or value.highest - value.lowest < scale.most)


def _bounded(score: SubtestScore | None) -> Bounded | None:
    return Bounded(score.score, score.lowest, score.highest) if score else None


def _plot(
    title: str,
    scale: Scale,
    values: Sequence[Bounded | None],
    change: Change | None,
    visits: Sequence[Result],
    say: Wording,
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
        _band(change, top) if change else None,
    )


def _band(change: Change, top: float) -> tuple[float, float]:
    """Scores are whole, so its edge lies half a point inside the first that is a reliable change."""
    reach = change.reliable_fall - 0.5
    return max(0, (change.earlier.score - reach) / top), min(1, (change.earlier.score + reach) / top)
