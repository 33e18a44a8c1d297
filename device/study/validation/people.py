"""Who was in a group: the first table of any paper."""

from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import Self

from msgspec import Struct

from .accuracy import Share


class Spread(Struct, frozen=True):
    known: int
    mean: float
    sd: float
    least: float
    most: float

    @classmethod
    def of(cls, values: Iterable[float | None]) -> Self | None:
        if not (known := [value for value in values if value is not None]):
            return None
        return cls(len(known), fmean(known), stdev(known) if len(known) > 1 else 0, min(known), max(known))

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.sd:.1f} ({self.least:g}–{self.most:g}), n = {self.known}"


class Demographics(Struct, frozen=True):
    people: int
    age_years: Spread | None
    schooling_years: Spread | None
    women: Share
    """Of those whose sex is known."""

    @classmethod
    def of(cls, people: Sequence[tuple[float | None, float | None, float | None]]) -> Self:
        """From each one's age, years of schooling, and whether they are female."""
        women = Share.of(bool(one[2]) for one in people if one[2] is not None)
        return cls(
            len(people), Spread.of(one[0] for one in people), Spread.of(one[1] for one in people), women
        )
