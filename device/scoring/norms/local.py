"""Norms that a site fitted to its own healthy people."""

from collections.abc import Sequence

from ...records.person import Person
from ...records.protocol import LocalNorm
from .lookup import NoNorm, Norm, within

LOCAL = "Local"


def local_norm(norms: Sequence[LocalNorm], score: str, language: str, person: Person) -> Norm | NoNorm | None:
    """None if the site has none for that score. An unknown sex counts half."""
    if not (norm := next((one for one in norms if (one.score, one.language) == (score, language)), None)):
        return None
    mean = norm.intercept + norm.female * (0.5 if person.sex is None else person.sex == "female")
    for value, limits, slope in (
        (person.age_years, norm.ages, norm.per_year),
        (person.schooling_years, norm.schooling_years, norm.per_school_year),
    ):
        if value is None and (slope or limits):
            return NoNorm("unknown_person")
        if value is not None and limits and not within(value, limits):
            return NoNorm("not_covered")
        mean += slope * (value or 0)
    return Norm(LOCAL, mean, norm.sd)
