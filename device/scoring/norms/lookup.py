"""What healthy people of the same age and schooling score."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct

from ...records.person import Person
from . import nhanes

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
# NACC's norms calculator (Weintraub et al. 2018): intercept, female, age, years of schooling, SD.
UDS3 = {
    "animals": (22.600, 0.345, -0.148, 0.567, 5.2399),
    "vegetables": (14.435, 2.495, -0.083, 0.312, 4.0178),
    "letter_f": (11.666, 0.535, -0.052, 0.417, 4.5291),
    "letter_l": (10.247, 0.627, -0.051, 0.447, 4.2557),
    "letters": (21.226, 1.122, -0.095, 0.861, 8.1703),
    "span_forward": (7.811, -0.295, -0.026, 0.154, 2.2513),
    "span_forward_longest": (6.385, -0.159, -0.014, 0.084, 1.2831),
    "span_backward": (6.965, -0.097, -0.035, 0.170, 2.1606),
    "span_backward_longest": (4.888, -0.060, -0.019, 0.099, 1.2709),
}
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
    reason: Literal["not_chosen", "language", "duration", "other_task", "unknown_person", "not_covered"]
    """The last means that the norm has nobody of this age and schooling."""


def norm_for(key: str, source: str, language: str, person: Person) -> Norm | NoNorm | None:
    """None if no norm exists for that measure. Under 60, Tombaugh's stands in for NHANES."""
    task, _, duration = key.removesuffix(" otherwise").partition(" in ")
    covered: dict[str, Container[str]] = {
        "nhanes": nhanes.nhanes_norms().fits,
        "uds3": UDS3,
        "tombaugh": ("animals",),
    }
    if task not in covered.get(source, ()):
        return NoNorm("not_chosen") if task == "animals" else None
    if language not in (nhanes.LANGUAGES if source == "nhanes" else ("en",)):
        return NoNorm("language")
    if task != key:
        return NoNorm("duration" if duration else "other_task")
    age, schooling_years = person.age_years, person.schooling_years
    if age is None or schooling_years is None:
        return NoNorm("unknown_person")
    if source == "uds3":
        return _uds3(key, age, schooling_years, person.sex)
    if source == "nhanes" and age >= nhanes.YOUNGEST:
        terms = nhanes.predictors(age, schooling_years, person.sex, language)
        return Norm("NHANES", *nhanes.nhanes_norms().fits[key].at(terms))
    return _tombaugh(age, schooling_years) if (key, language) == ("animals", "en") else NoNorm("not_covered")


def within(value: int, limits: tuple[int, int]) -> bool:
    return limits[0] <= value <= limits[1]


def _tombaugh(age: int, schooling_years: int) -> Norm | NoNorm:
    for ages, schooling, mean, sd in TOMBAUGH:
        if within(age, ages) and within(schooling_years, schooling):
            return Norm("Tombaugh 1999", mean, sd)
    return NoNorm("not_covered")


def _uds3(key: str, age: int, schooling_years: int, sex: str | None) -> Norm | NoNorm:
    """An unknown sex counts half."""
    if not (within(age, UDS3_AGES) and within(schooling_years, UDS3_SCHOOLING_YEARS)):
        return NoNorm("not_covered")
    intercept, per_female, per_year, per_school_year, sd = UDS3[key]
    female = 0.5 if sex is None else float(sex == "female")
    return Norm(
        "NACC UDS-3", intercept + per_female * female + per_year * age + per_school_year * schooling_years, sd
    )
