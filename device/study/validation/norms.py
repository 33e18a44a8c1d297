"""Fits norms to a site's healthy people, and writes them as a protocol file."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from ...protocols.loader import builtin_protocols
from ...records.person import Person
from ...records.protocol import LocalNorm, Protocol
from ...records.result import Result
from ...records.scores import SubtestScore
from ...scoring.measures import normable_measures

FEWEST_PEOPLE = 30
PEOPLE_PER_TERM = 20
LEAST_KNOWN_SHARE = 0.9
LEAST_RANGE = 8  # Of a scale. A score of a few errors has no normal distribution.
MOST_SHARE_AT_AN_END = 0.3
MOST_SKEW = 1.5
MARGINS = {"per_year": 5, "per_school_year": 2}  # Years beyond the controls' own that a norm still covers.


class NormFit(Struct, frozen=True):
    protocol: str
    score: str
    language: str
    people: int
    norm: LocalNorm | None
    why_not: str = ""


def fit_norms(controls: Sequence[Result]) -> list[NormFit]:
    """A regression on age, schooling and sex, as far as there are people for each."""
    groups = defaultdict[tuple[str, str, str], list[tuple[Person, SubtestScore]]](list)
    for result in controls:
        for measure in normable_measures(result.protocol, result.answers):
            subtest, score = result.subtest(measure.parts[0]), measure.score
            is_normable = score.scale.most >= LEAST_RANGE and score.scale.unit not in (
                "percent",
                "points",
                "digits",
            )
            if is_normable and score.score is not None:
                groups[result.protocol.name, score.name, subtest.language].append((result.person, score))
    return [_fit(*key, scored) for key, scored in groups.items()]


def protocol_text(protocol: Protocol, norms: Sequence[LocalNorm], folder: Path) -> str:
    """For a file in `folder`."""
    is_builtin = protocol.source in builtin_protocols()
    source = (
        protocol.source if is_builtin else Path(os.path.relpath(protocol.source, folder.resolve())).as_posix()
    )
    lines = [
        "# Local norms, fitted by `voxcog validate`.",
        f"extends = {json.dumps(source, ensure_ascii=False)}",
    ]
    for norm in norms:
        cells = ((key, value) for key, value in asdict(norm).items() if value is not None)
        lines += [
            "",
            "[[local_norms]]",
            *(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in cells),
        ]
    return "\n".join(lines) + "\n"


def _fit(protocol: str, name: str, language: str, scored: list[tuple[Person, SubtestScore]]) -> NormFit:
    facts = np.array(
        [(one.age_years, one.schooling_years, one.sex and one.sex == "female") for one, _ in scored],
        np.float64,
    )
    columns = {
        term: column
        for term, column in zip(("per_year", "per_school_year", "female"), facts.T, strict=True)
        if np.isfinite(column).mean() >= LEAST_KNOWN_SHARE and np.nanstd(column)
    }
    terms = list(columns)[: len(scored) // PEOPLE_PER_TERM]
    design = np.column_stack([np.ones(len(scored)), *(columns[term] for term in terms)])
    known = np.isfinite(design).all(axis=1)
    design, values = design[known], np.array([score.score for _, score in scored], np.float64)[known]
    if (people := len(values)) < FEWEST_PEOPLE:
        return NormFit(protocol, name, language, people, None, f"it needs {FEWEST_PEOPLE} healthy people")
    weights = np.linalg.lstsq(design, values)[0]
    residuals, df = values - design @ weights, people - design.shape[1]
    if (
        max(np.mean(values == end) for end in (0, scored[0][1].scale.most)) > MOST_SHARE_AT_AN_END
        or residuals.std() < 1e-6
    ):
        return NormFit(
            protocol, name, language, people, None, "too many have the same score, or one at the scale's end"
        )
    if abs(np.mean((residuals / residuals.std()) ** 3)) > MOST_SKEW:
        return NormFit(protocol, name, language, people, None, "the scores are too skewed for a z-score")
    ages, schooling = (
        (max(0, int(np.nanmin(columns[term])) - margin), int(np.nanmax(columns[term])) + margin)
        if term in columns
        else None
        for term, margin in MARGINS.items()
    )
    norm = LocalNorm(
        score=name,
        language=language,
        people=people,
        ages=ages,
        schooling_years=schooling,
        # A new person also differs by the error of the fit itself.
        sd=round(math.sqrt(float(residuals @ residuals) / df * (1 + design.shape[1] / people)), 4),
        **{
            term: round(float(weight), 4) for term, weight in zip(("intercept", *terms), weights, strict=True)
        },
    )
    return NormFit(protocol, name, language, people, norm)
