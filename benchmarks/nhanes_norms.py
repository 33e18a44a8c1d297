"""Whom does the result rule flag in NHANES, with norms that were fitted without them?

Dementia medicine is a rough stand-in for a diagnosis, so none of this is clinical accuracy.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

from voxcog.device.scoring import comparing
from voxcog.device.scoring.norms import nhanes
from voxcog.device.scoring.norms.lookup import norm_for
from voxcog.device.study.raw_scores import RawScores
from voxcog.export.norms.nhanes import COLUMNS, Respondent, fit_norms, read_respondents

FOLDS = 10
AGES = {"60-69": range(60, 70), "70-79": range(70, 80), "80 and over": range(80, 81)}
SCHOOLING = {6: "under 9 years", 10: "9-11", 12: "12", 14: "some college", 17: "a degree"}


def age_group(one: Respondent) -> str:
    return next(name for name, ages in AGES.items() if one.person.age_years in ages)


def has_finding(people: list[Respondent], norms: nhanes.NhanesNorms) -> list[bool]:
    """By the road that `voxcog assess` takes."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "scores.csv")).open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["participant", "age", "schooling", "sex", "language", *COLUMNS])
            for at, one in enumerate(people):
                details = (one.person.age_years, one.person.schooling_years, one.person.sex, one.language)
                rows.writerow([at, *details, *(round(one.scores[key]) for key in COLUMNS)])
        table = RawScores.read(path)
    with (
        patch.object(nhanes, "nhanes_norms", lambda: norms),
        patch.object(comparing, "nhanes_norms", lambda: norms),
    ):
        return [any(one.certain for one in table.assess(row, "en").outcome.findings) for row in table.rows]


def share(rows: list[tuple[Respondent, bool]]) -> str:
    return f"{np.average([flag for _, flag in rows], weights=[one.weight for one, _ in rows]):.1%}"


def cross_validate(everyone: list[Respondent]) -> None:
    folds, rows = np.random.default_rng(0).permutation(len(everyone)) % FOLDS, []
    for fold in range(FOLDS):
        norms = fit_norms([one for one, own in zip(everyone, folds, strict=True) if own != fold])
        held = [one for one, own in zip(everyone, folds, strict=True) if own == fold]
        whole = [one for one in held if len(one.scores) == len(COLUMNS)]
        rows += zip(whole, has_finding(whole, norms), strict=True)
    treated = [flag for one, flag in rows if one.cells["dementia_medicine"] == "1"]
    well = [(one, flag) for one, flag in rows if one.reports_no_trouble]
    print(f"On dementia medicine: {sum(treated)} of {len(treated)} ({np.mean(treated):.0%})")
    print(f"No trouble reported: {share(well)} of {len(well)}, weighted")
    groupings = {
        "Age": age_group,
        "Schooling": lambda one: SCHOOLING[one.person.schooling_years],
        "Language": lambda one: one.language,
        "Ethnic group": lambda one: one.cells["ethnicity"],
    }
    for title, group in groupings.items():
        groups = {
            name: [row for row in well if group(row[0]) == name]
            for name in sorted({group(one) for one, _ in well})
        }
        print(
            f"| {title} |",
            "; ".join(f"{name} {share(own)} ({len(own)})" for name, own in groups.items()),
            "|",
        )


def compare_means(everyone: list[Respondent]) -> None:
    """Those from 80 up are all coded 80, and are given the age that the fit gave them."""
    for key in COLUMNS:
        gaps = {}
        for name in AGES:
            own = [
                one
                for one in everyone
                if one.reports_no_trouble and key in one.scores and age_group(one) == name
            ]
            fit, weights = nhanes.nhanes_norms().fits[key], [one.weight for one in own]
            terms = (
                nhanes.predictors(one.age_years, one.person.schooling_years, one.person.sex, one.language)
                for one in own
            )
            as_coded = [norm_for(key, "nhanes", one.language, one.person).mean for one in own]
            seen = np.average([one.scores[key] for one in own], weights=weights)
            gaps[name] = [
                np.average(means, weights=weights) - seen
                for means in ([fit.at(one)[0] for one in terms], as_coded)
            ]
        print(
            f"{key}, norm less sample:",
            ", ".join(f"{name} {gap:+.2f}" for name, (gap, _) in gaps.items()),
            f"(taken as 80: {gaps[name][1]:+.2f})",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="DATA/norms_us/nhanes.csv")
    everyone = read_respondents(parser.parse_args().table)
    cross_validate(everyone)
    compare_means(everyone)


if __name__ == "__main__":
    main()
