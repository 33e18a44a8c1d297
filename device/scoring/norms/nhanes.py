"""Norms that `voxcog.export.norms.nhanes` fitted to a sample of the United States from age 60."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

NORMS_FILE = Path(__file__).with_name("nhanes.json")
LANGUAGES = ("en", "es")
YOUNGEST = 60
# Beyond these the survey has next to nobody, so a person gets the norm at the nearer end.
OLDEST, SCHOOLING_YEARS = 90, (3, 18)


class Fit(Struct, frozen=True):
    slopes: tuple[float, ...]
    """Of `predictors`."""
    spread: float
    spread_power: float
    """The SD is `spread` times the mean to this power."""
    people: int

    def at(self, terms: Sequence[float]) -> tuple[float, float]:
        """The mean and the SD."""
        mean = sum(slope * term for slope, term in zip(self.slopes, terms, strict=True))
        return mean, self.spread * mean**self.spread_power


class NhanesNorms(Struct, frozen=True):
    fits: dict[str, Fit]
    list_correlation: float
    """Between the z-scores of learning and of delayed recall."""


def predictors(age_years: float, schooling_years: float, sex: str | None, language: str) -> tuple[float, ...]:
    """An unknown sex lies between the two. No norm uses ethnicity."""
    decades = (min(age_years, OLDEST) - 70) / 10
    schooling = (min(max(schooling_years, SCHOOLING_YEARS[0]), SCHOOLING_YEARS[1]) - 12) / 4
    female, spanish = {"female": 0.5, "male": -0.5}.get(sex or "", 0.0), float(language == "es")
    return 1.0, decades, schooling, female, spanish, spanish * schooling


@cache
def nhanes_norms() -> NhanesNorms:
    return msgspec.json.decode(NORMS_FILE.read_bytes(), type=NhanesNorms)
