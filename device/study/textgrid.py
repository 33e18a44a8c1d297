"""An answer's words, pauses, scored items and doubts as a Praat TextGrid, in the long text form."""

from collections.abc import Iterable, Iterator, Mapping

from ...models.speech import Span
from ..languages.wording import ENGLISH
from ..records.hearing import Hearing
from ..records.scores import Item, SubtestScore
from ..reports.facts import note_of

SHORTEST_MS = 1

Labelled = tuple[Span, str]
Interval = tuple[int, int, str]


def textgrid_of(hearing: Hearing, score: SubtestScore) -> str:
    tiers = {
        "words": [(word.span, word.text) for word in hearing.words],
        "pauses": [(pause, "pause") for pause in hearing.pauses],
        "items": [(item.span, _item_label(item)) for item in score.items if item.span],
        "doubts": [(doubt.span, ENGLISH(doubt.reason)) for doubt in hearing.doubts],
    }
    return textgrid_text(tiers, max([hearing.duration_s, *(word.end_s for word in hearing.words)]))


def textgrid_text(tiers: Mapping[str, Iterable[Labelled]], duration_s: float) -> str:
    end_ms = max(SHORTEST_MS, _ms(duration_s))
    extent = ["xmin = 0", f"xmax = {end_ms / 1000}"]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *extent]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, labelled) in enumerate(tiers.items(), 1):
        intervals = list(_filled(_apart(labelled, end_ms), end_ms))
        head = ['class = "IntervalTier"', f'name = "{name}"', *extent, f"intervals: size = {len(intervals)}"]
        lines += [f"    item [{number}]:", *(f"        {line}" for line in head)]
        for index, (start_ms, stop_ms, text) in enumerate(intervals, 1):
            quoted = text.replace('"', '""')
            body = (f"xmin = {start_ms / 1000}", f"xmax = {stop_ms / 1000}", f'text = "{quoted}"')
            lines += [f"        intervals [{index}]:", *(f"            {line}" for line in body)]
    return "\n".join(lines) + "\n"


def _item_label(item: Item) -> str:
    notes = (
        "" if item.credited else "not credited",
        "doubtful" if item.doubtful else "",
        note_of(item, ENGLISH),
    )
    return f"{item.label} ({', '.join(filter(None, notes))})" if any(notes) else item.label


def _apart(labelled: Iterable[Labelled], end_ms: int) -> list[Interval]:
    """Praat allows no overlap and no empty interval. A label left with no time joins the one before."""
    intervals: list[Interval] = []
    for span, text in sorted(labelled, key=lambda one: one[0].start_s):
        free_ms = intervals[-1][1] if intervals else 0
        start_ms = max(min(_ms(span.start_s), end_ms - SHORTEST_MS), free_ms)
        stop_ms = min(max(_ms(span.end_s), _ms(span.start_s) + SHORTEST_MS, SHORTEST_MS), end_ms)
        if stop_ms <= start_ms:
            start_ms, stop_ms, earlier = intervals.pop()
            text = f"{earlier} | {text}"
        intervals.append((start_ms, stop_ms, text))
    return intervals


def _filled(intervals: list[Interval], end_ms: int) -> Iterator[Interval]:
    at_ms = 0
    for interval in intervals:
        if interval[0] > at_ms:
            yield at_ms, interval[0], ""
        yield interval
        at_ms = interval[1]
    if at_ms < end_ms:
        yield at_ms, end_ms, ""


def _ms(time_s: float) -> int:
    return round(time_s * 1000)
