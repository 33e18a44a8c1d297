"""What a validation finds. It is all in `report.json`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from statistics import fmean
from typing import get_args

from msgspec import Struct

from ...languages.wording import ENGLISH
from ...records.classifications import Classification
from ...records.result import Level
from ...records.subtests import Scale
from ...reports.facts import title_of
from ..labels import AD, CONTROL, NON_AD
from ..totals import BLESSED
from .accuracy import Estimate, Share, auc
from .agreement import Agreement, Pair, agreement_of
from .cases import Case
from .norms import NormFit
from .people import Demographics

EVERYONE, HEALTHY, IMPAIRED, UNKNOWN = "everyone", "healthy", "impaired", "not known"
AGE_BANDS = ((85, "85 and over"), (75, "75 to 84"), (65, "65 to 74"), (0, "under 65"))
SCHOOLING_BANDS = ((13, "13 years or more"), (9, "9 to 12 years"), (0, "8 years or fewer"))
STOPWATCH_S = 1.0
CONCERNS = ("worth_a_follow_up", "see_a_clinician")


class Accuracy(Struct, frozen=True, kw_only=True):
    """Of the outcome. Whoever could not be told counts in every denominator but the `decided` ones."""

    sensitivity: Share
    specificity: Share
    could_not_tell: Share
    false_all_clears: Share
    false_alarms: Share
    decided_sensitivity: Share
    decided_specificity: Share
    clinician_sensitivity: Share
    clinician_false_alarms: Share
    """These two count only "see a clinician"."""
    positive_predictive_value: Share
    negative_predictive_value: Share


class ScoreFindings(Struct, frozen=True, kw_only=True):
    title: str
    scale: Scale
    agreement: dict[str, Agreement]
    """For everyone, and apart for the healthy and the impaired."""
    auc: Estimate | None
    examiners_auc: Estimate | None
    """Where there are examiners' scores, both are of the people who have both."""
    auc_people: tuple[int, int]
    """Impaired, and healthy."""


class ClassifierFindings(Struct, frozen=True, kw_only=True):
    name: str
    subtest: str
    question: str
    trained_on: str
    trained_prevalence: float
    auc: Estimate | None
    detected: Share
    cleared: Share
    withheld: Share
    why_withheld: dict[str, int]
    mean_probability: float | None
    prevalence: Share
    brier_score: float | None
    """The last three, and the AUC, are of those who got a probability."""


class Findings(Struct, frozen=True, kw_only=True):
    version: str
    table: str
    rows: int
    people: int
    left_out: dict[str, list[int]]
    reviewed: bool
    screenings: dict[str, int]
    """By protocol, language, version and bundle."""
    period: tuple[date, date] | None
    notes: list[str]
    demographics: dict[str, Demographics]
    outcomes: dict[str, dict[Level, int]]
    """By label."""
    accuracy: dict[str, dict[str, Accuracy]]
    """By what people are grouped by, and then by group."""
    scores: dict[str, ScoreFindings]
    classifiers: list[ClassifierFindings]
    norms: list[NormFit]
    norm_files: list[str]


def group_of(case: Case) -> str:
    return HEALTHY if case.label == CONTROL else IMPAIRED if case.label else UNKNOWN


def demographics_of(cases: Sequence[Case]) -> dict[str, Demographics]:
    people = {label: [one.result.person for one in own] for label, own in _by_label(cases).items()}
    return {
        label: Demographics.of(
            [
                (one.age_years, one.schooling_years, None if not one.sex else one.sex == "female")
                for one in own
            ]
        )
        for label, own in people.items()
    }


def outcomes_of(cases: Sequence[Case]) -> dict[str, dict[Level, int]]:
    return {
        label: {level: sum(one.result.outcome.level == level for one in own) for level in get_args(Level)}
        for label, own in _by_label(cases).items()
    }


def accuracy_by_group(cases: Sequence[Case]) -> dict[str, dict[str, Accuracy]]:
    groupings: dict[str, Callable[[Case], tuple[float, str]]] = {
        EVERYONE: lambda _: (0, EVERYONE),
        "age": lambda case: _band(case.result.person.age_years, AGE_BANDS),
        "sex": lambda case: (not case.result.person.sex, case.result.person.sex or UNKNOWN),
        "schooling": lambda case: _band(case.result.person.schooling_years, SCHOOLING_BANDS),
        "language": lambda case: (0, case.result.protocol.language),
        "protocol": lambda case: (0, case.result.protocol.name),
    }
    if not (diagnosed := [one for one in cases if one.label]):
        return {}
    return {
        by: {
            band[1]: _accuracy([one for one in diagnosed if key(one) == band])
            for band in sorted(set(map(key, diagnosed)))
        }
        for by, key in groupings.items()
    }


def pairs_of(cases: Sequence[Case], name: str) -> Iterator[tuple[str, Pair]]:
    """With each one's group."""
    for case in (one for one in cases if name in one.examiners):
        score = case.scores[name]
        yield group_of(case), Pair(case.examiners[name], score.score, score.lowest, score.highest)


def score_findings(cases: Sequence[Case]) -> dict[str, ScoreFindings]:
    firsts = {name: case for case in reversed(cases) for name in case.scores}
    found = {name: _of_score(cases, name, case) for name, case in firsts.items()}
    return {name: one for name, one in found.items() if one.agreement or one.auc}


def classifier_findings(cases: Sequence[Case]) -> list[ClassifierFindings]:
    verdicts = defaultdict[tuple[str, str], list[tuple[bool, Classification]]](list)
    for case in (one for one in cases if one.label):
        for answer in (one for one in case.result.answers if one.score.status != "not_given"):
            for one in answer.classifiers:
                if one.question == "impaired" or case.label in (AD, NON_AD):
                    truth = case.label != CONTROL if one.question == "impaired" else case.label == AD
                    verdicts[answer.name, one.fingerprint].append((truth, one))
    return [_of_classifier(subtest, own) for (subtest, _), own in verdicts.items()]


def _by_label(cases: Sequence[Case]) -> dict[str, list[Case]]:
    labels = sorted({one.label for one in cases}, key=lambda label: (label != CONTROL, not label, label))
    return {label or "no diagnosis": [one for one in cases if one.label == label] for label in labels}


def _band(value: int | None, bands: Sequence[tuple[int, str]]) -> tuple[float, str]:
    return (float("inf"), UNKNOWN) if value is None else next(band for band in bands if value >= band[0])


def _accuracy(cases: Sequence[Case]) -> Accuracy:
    ill, well = (
        [one.result.outcome.level for one in cases if group_of(one) == group] for group in (IMPAIRED, HEALTHY)
    )
    levels = [(one.result.outcome.level, one.label != CONTROL) for one in cases]
    return Accuracy(
        sensitivity=Share.of(level in CONCERNS for level in ill),
        specificity=Share.of(level == "no_concern_found" for level in well),
        could_not_tell=Share.of(level == "could_not_tell" for level in ill + well),
        false_all_clears=Share.of(level == "no_concern_found" for level in ill),
        false_alarms=Share.of(level in CONCERNS for level in well),
        decided_sensitivity=Share.of(level in CONCERNS for level in ill if level != "could_not_tell"),
        decided_specificity=Share.of(level not in CONCERNS for level in well if level != "could_not_tell"),
        clinician_sensitivity=Share.of(level == "see_a_clinician" for level in ill),
        clinician_false_alarms=Share.of(level == "see_a_clinician" for level in well),
        positive_predictive_value=Share.of(is_ill for level, is_ill in levels if level in CONCERNS),
        negative_predictive_value=Share.of(
            not is_ill for level, is_ill in levels if level == "no_concern_found"
        ),
    )


def _of_score(cases: Sequence[Case], name: str, example: Case) -> ScoreFindings:
    scale, pairs = example.scores[name].scale, list(pairs_of(cases, name))
    is_counted = scale.unit not in ("seconds", "percent") and not any(
        one.examiners % 1 or (one.ours or 0) % 1 for _, one in pairs
    )
    grouped = {
        group: [one for own, one in pairs if group in (own, EVERYONE)]
        for group in (EVERYONE, HEALTHY, IMPAIRED)
    }
    sign = -1 if scale.higher_is_better else 1
    compared = pairs or [
        (group_of(case), Pair(0, case.scores[name].score, 0, 0)) for case in cases if name in case.scores
    ]
    sides = [
        [one for own, one in compared if own == group and one.ours is not None]
        for group in (IMPAIRED, HEALTHY)
    ]
    ours = [[sign * (one.ours or 0) for one in side] for side in sides]
    theirs = [[sign * one.examiners for one in side] for side in sides]
    return ScoreFindings(
        title="Short Blessed total" if name == BLESSED else title_of(example.result, name, ENGLISH),
        scale=scale,
        agreement={
            group: agreement_of(
                own, is_counted, STOPWATCH_S if scale.unit == "seconds" else 0.0 if is_counted else 0.05
            )
            for group, own in grouped.items()
            if own
        },
        auc=auc(*ours) if len({*ours[0], *ours[1]}) > 1 else None,
        examiners_auc=auc(*theirs) if pairs else None,
        auc_people=(len(ours[0]), len(ours[1])),
    )


def _of_classifier(subtest: str, verdicts: Sequence[tuple[bool, Classification]]) -> ClassifierFindings:
    first = verdicts[0][1]
    shown = [(truth, one.probability) for truth, one in verdicts if one.probability is not None]
    return ClassifierFindings(
        name=first.name,
        subtest=subtest,
        question=first.question,
        trained_on=f"{first.cohort.name}, {first.cohort.people} people",
        trained_prevalence=first.cohort.prevalence,
        auc=auc(*([probability for truth, probability in shown if truth == side] for side in (True, False))),
        detected=Share.of(one.over_threshold for truth, one in verdicts if truth),
        cleared=Share.of(
            one.probability is not None and not one.over_threshold for truth, one in verdicts if not truth
        ),
        withheld=Share.of(one.probability is None for _, one in verdicts),
        why_withheld=Counter(
            one.withheld.code.removeprefix("withheld-").replace("-", " ")
            for _, one in verdicts
            if one.withheld
        ),
        mean_probability=fmean(probability for _, probability in shown) if shown else None,
        prevalence=Share.of(truth for truth, _ in shown),
        brier_score=fmean((probability - truth) ** 2 for truth, probability in shown) if shown else None,
    )
