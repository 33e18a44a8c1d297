"""How many animals healthy people name in a minute."""

from typing import Literal

from msgspec import Struct

from ...records.subtests import Fluency

NORMED_LANGUAGE = "en"
NORMED_LIMIT_S = 60

# Tombaugh, Kozak and Rees 1999: ages, years of schooling, mean, SD. Its youngest, least schooled group
# had four people and no figures.
TOMBAUGH = (
    ((16, 59), (9, 12), 19.8, 4.2),
    ((16, 59), (13, 21), 21.9, 5.4),
    ((60, 79), (0, 8), 14.4, 3.4),
    ((60, 79), (9, 12), 16.4, 4.3),
    ((60, 79), (13, 21), 18.2, 4.2),
    ((80, 95), (0, 8), 13.1, 3.8),
    ((80, 95), (9, 12), 13.9, 3.4),
    ((80, 95), (13, 21), 16.3, 4.3),
)
# A regression gives a figure for anyone. These limits are ours, and keep it near NACC's volunteers.
UDS3_AGES = (50, 95)
UDS3_SCHOOLING_YEARS = (8, 21)


class Norm(Struct, frozen=True, tag=True):
    source: str
    mean: float
    sd: float

    def z(self, score: float) -> float:
        return (score - self.mean) / self.sd


class NoNorm(Struct, frozen=True, tag=True):
    reason: Literal["not_chosen", "language", "duration", "unknown_person", "not_covered"]
    """The last means that the norm has nobody of this age and schooling."""


def fluency_norm(
    subtest: Fluency, age: int | None, schooling_years: int | None, female: bool | None = None
) -> Norm | NoNorm:
    """The chosen norm, if it covers the task, the language and the person."""
    if subtest.norms == "none":
        return NoNorm("not_chosen")
    if subtest.language != NORMED_LANGUAGE:
        return NoNorm("language")
    if subtest.limit_s != NORMED_LIMIT_S:
        return NoNorm("duration")
    if age is None or schooling_years is None:
        return NoNorm("unknown_person")
    norm = _uds3(age, schooling_years, female) if subtest.norms == "uds3" else _tombaugh(age, schooling_years)
    return norm or NoNorm("not_covered")


def within(value: int, limits: tuple[int, int]) -> bool:
    return limits[0] <= value <= limits[1]


def _tombaugh(age: int, schooling_years: int) -> Norm | None:
    for ages, schooling, mean, sd in TOMBAUGH:
        if within(age, ages) and within(schooling_years, schooling):
            return Norm("Tombaugh 1999", mean, sd)
    return None


def _uds3(age: int, schooling_years: int, female: bool | None) -> Norm | None:
    """The regression of NACC's norms calculator (Weintraub et al. 2018). An unknown sex counts half."""
    if not (within(age, UDS3_AGES) and within(schooling_years, UDS3_SCHOOLING_YEARS)):
        return None
    sex = 0.5 if female is None else float(female)
    return Norm("NACC UDS-3", 22.6 + 0.345 * sex - 0.148 * age + 0.567 * schooling_years, 5.2399)
