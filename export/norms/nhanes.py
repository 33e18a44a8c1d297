"""Fits norms for the word list and animals to NHANES 2011-2014, with its survey weights.

python -m voxcog.export.norms.nhanes nhanes.csv    # rewrites the device's nhanes.json
"""

import csv
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from ...device.records.person import Person
from ...device.scoring.norms.nhanes import LANGUAGES, NORMS_FILE, Fit, NhanesNorms, predictors

COLUMNS = {"words_learning": "learning", "words_delayed": "delayed", "animals": "animals"}
SCHOOLING_YEARS = {"1": 6, "2": 10, "3": 12, "4": 14, "5": 17}  # The survey has five classes.
TOP_AGE, MEAN_AGE_AT_TOP = 80, 84.5  # It codes everyone from 80 up as 80.
TROUBLES = ("stroke", "memory_worse", "limited_by_memory", "dementia_medicine")
DIGITS = 4


@dataclass(frozen=True)
class Respondent:
    person: Person
    age_years: float
    language: str
    weight: float
    scores: dict[str, float]
    cells: dict[str, str]

    @property
    def reports_no_trouble(self) -> bool:
        return all(self.cells[name] != "1" for name in TROUBLES)


def read_respondents(path: Path) -> list[Respondent]:
    """Those who were tested in English or Spanish, and whose schooling is known."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [one for one in csv.DictReader(file) if one["language"] in LANGUAGES and one["education"]]
    return [
        Respondent(
            Person(
                age_years=int(row["age"]),
                schooling_years=SCHOOLING_YEARS[row["education"]],
                sex="female" if row["sex"] == "female" else "male",
            ),
            MEAN_AGE_AT_TOP if int(row["age"]) == TOP_AGE else int(row["age"]),
            row["language"],
            float(row["weight"]),
            {key: float(row[column]) for key, column in COLUMNS.items() if row[column]},
            row,
        )
        for row in rows
    ]


def fit_norms(respondents: Sequence[Respondent]) -> NhanesNorms:
    """To those who report no stroke, memory trouble or dementia medicine."""
    well = [one for one in respondents if one.reports_no_trouble]
    fits = {key: _fit([one for one in well if key in one.scores], key) for key in COLUMNS}
    both = [one for one in well if {"words_learning", "words_delayed"} <= one.scores.keys()]
    z_scores = [[_z(one, key, fits[key]) for one in both] for key in ("words_learning", "words_delayed")]
    covariance = np.cov(z_scores, aweights=[one.weight for one in both])
    return NhanesNorms(
        fits, round(float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1])), DIGITS)
    )


def _fit(people: Sequence[Respondent], key: str) -> Fit:
    """Weighted least squares. A count of animals spreads more where its mean is higher."""
    weights = np.array([one.weight for one in people])
    terms, scores = np.array(list(map(_terms, people))), np.array([one.scores[key] for one in people])
    slopes = np.linalg.lstsq(terms * np.sqrt(weights)[:, None], scores * np.sqrt(weights), rcond=None)[0]
    means, power = terms @ slopes, 0.5 * (key == "animals")
    spread = np.sqrt(np.average(((scores - means) / means**power) ** 2, weights=weights))
    return Fit(
        tuple(round(float(one), DIGITS) for one in slopes), round(float(spread), DIGITS), power, len(people)
    )


def _terms(one: Respondent) -> tuple[float, ...]:
    return predictors(one.age_years, one.person.schooling_years or 0, one.person.sex, one.language)


def _z(one: Respondent, key: str, fit: Fit) -> float:
    mean, sd = fit.at(_terms(one))
    return (one.scores[key] - mean) / sd


if __name__ == "__main__":
    norms = fit_norms(read_respondents(Path(sys.argv[1])))
    NORMS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(norms)) + b"\n")
