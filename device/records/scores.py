"""The score of one answer, and the items that it rests on."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...models.speech import Span
from .hearing import Hearing
from .subtests import Scale, Subtest

Missing = Literal[
    "no_response", "could_not_hear", "could_not_see", "equipment_fault", "too_noisy", "declined", "not_given"
]
"""Why there is no score. None of these is a zero."""
Status = Literal["ok", "needs_review"] | Missing
Detail = float | str | tuple[float | str, ...]


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One thing that was asked for or said, and what became of it."""

    label: str
    credited: bool
    doubtful: bool = False
    """It may be the machine's mistake, so it is scored both ways."""
    risk: float = 0.0
    """The chance that one of its words was misheard, going by the sound alone."""
    words: tuple[int, ...] = ()
    """Indexes into the hearing's words. Empty if it was not said."""
    span: Span | None = None
    note: str = ""
    """A code, such as "repeat" or "intrusion"."""
    heard_as: str = ""
    """The word that may be the recogniser's spelling of it."""
    reviewed: bool = False
    """Staff have ruled on it."""


class SubtestScore(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    status: Status
    scale: Scale
    score: float | None
    """None whenever the status is one of `Missing`."""
    lowest: float
    highest: float
    """The least and the most that the score can be when doubtful and missing items go either way."""
    heard: tuple[str, ...] = ()
    """What was said, in order, with numbers as numerals. It never depends on the key."""
    credited: tuple[int | str, ...] = ()
    """For a story, indexes of its units. Otherwise the labels of the credited items."""
    items: tuple[Item, ...] = ()
    details: dict[str, Detail] = {}
    ask_again: bool = False
    """An examiner would now say the subtest's `again` and take another answer."""

    @property
    def best(self) -> float:
        return self.highest if self.scale.higher_is_better else self.lowest

    @property
    def worst(self) -> float:
        return self.lowest if self.scale.higher_is_better else self.highest

    @property
    def is_open(self) -> bool:
        return self.lowest < self.highest


def unscored(subtest: Subtest, status: Status) -> SubtestScore:
    """The score of an answer that is missing: it could have been anything."""
    scale = subtest.scale
    return SubtestScore(
        name=subtest.name,
        kind=subtest.kind,
        status=status,
        scale=scale,
        score=None,
        lowest=0,
        highest=scale.most,
    )


def scored(
    subtest: Subtest,
    score: float,
    could_be: Iterable[float] = (),
    *,
    heard: Iterable[str],
    items: Iterable[Item],
    credited: Iterable[int | str] | None = None,
    details: dict[str, Detail] | None = None,
    ask_again: bool = False,
) -> SubtestScore:
    """A score, which needs review if it `could_be` another."""
    scale, items = subtest.scale, tuple(items)
    values = [min(max(value, 0), scale.most) for value in (score, *could_be)]
    return SubtestScore(
        name=subtest.name,
        kind=subtest.kind,
        status="ok" if min(values) == max(values) else "needs_review",
        scale=scale,
        score=values[0],
        lowest=min(values),
        highest=max(values),
        heard=tuple(heard),
        credited=tuple((item.label for item in items if item.credited) if credited is None else credited),
        items=items,
        details=details or {},
        ask_again=ask_again,
    )


def derived(name: str, scale: Scale, values: Sequence[float]) -> SubtestScore:
    """A score that no one answer has. `values` are the score itself, and what else it could be."""
    low, high = min(values), max(values)
    status: Status = "ok" if low == high else "needs_review"
    return SubtestScore(
        name=name, kind="derived", status=status, scale=scale, score=values[0], lowest=low, highest=high
    )


def underived(name: str, scale: Scale) -> SubtestScore:
    return replace(derived(name, scale, (0, scale.most)), score=None, status="not_given")


def summed(name: str, parts: Sequence[SubtestScore]) -> SubtestScore:
    """It is missing if any part is, and its ends hold what the others give."""
    ends = sum(one.lowest for one in parts), sum(one.highest for one in parts)
    scale = Scale(parts[0].scale.unit, sum(one.scale.most for one in parts))
    if missing := [one.status for one in parts if one.score is None]:
        return replace(derived(name, scale, ends), score=None, status=missing[0])
    return derived(name, scale, (sum(one.score or 0 for one in parts), *ends))


def item_at(
    hearing: Hearing, words: Iterable[int], label: str, credited: bool, doubtful: bool = False, note: str = ""
) -> Item:
    """An item that rests on these words of the hearing, and is doubtful if any of them is."""
    indexes = tuple(sorted(set(words)))
    said = [hearing.words[index] for index in indexes]
    span = Span(said[0].start_s, said[-1].end_s) if said and hearing.timed else None
    doubtful = doubtful or any(word.doubtful for word in said)
    risk = round(1 - math.prod(1 - word.risk for word in said), 3)
    return Item(
        label=label, credited=credited, doubtful=doubtful, risk=risk, words=indexes, span=span, note=note
    )
