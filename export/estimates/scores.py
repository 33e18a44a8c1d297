"""For one subtest: the paper's five ways to score it, and the head that a device gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from ...device.scoring.estimates.card import StateSource, estimated_score
from ...models.heads import Floats
from .findings import CorrectionFinding, beats, fit_of
from .hearings import Answers, Mask, Values
from .networks import Head, fit_head, outputs_of
from .table import LEAST_PEOPLE

SOURCES: tuple[StateSource, ...] = get_args(StateSource)
RULES_RIGHT_WITHIN = 0.5  # Seconds or items.
WHOLE_UNIT = 1.0
OWN_ERRORS = 3  # A change counts from this many times what the head does to right scores.
LEAST_R = 0.5  # Where the experts' scores are unrelated to the answers, even their mean beats the rules.


@dataclass(frozen=True)
class Trained:
    source: StateSource
    head: Head
    """Fitted to everyone, as `outputs` are."""
    outputs: Floats
    fold_outputs: Sequence[Floats]
    """For everyone, from each fold's head."""
    finding: CorrectionFinding | None
    """None if too few people have an expert's score. The head then learnt the total instead."""


def study_subtest(
    answers: Answers, totals: Values, folds: Sequence[Mask], groups: Mapping[str, Mask]
) -> Trained | None:
    """Each fold marks the people that it leaves out. None if there is nothing to learn from."""
    is_rated = np.isfinite(answers.rule + answers.expert).sum() >= LEAST_PEOPLE
    target = np.where(answers.scored, answers.expert if is_rated else totals, np.nan)
    if np.isfinite(target).sum() < LEAST_PEOPLE:
        return None

    def fit(source: StateSource | None, with_rule: bool, left_out: Mask) -> tuple[Head, Floats]:
        rows, states = np.isfinite(target) & ~left_out, answers.states[source or "encoder"]
        head = fit_head(
            states[rows] if source else None,
            answers.rule_inputs[rows] if with_rule else None,
            target[rows].astype(np.float32),
            from_rule=bool(is_rated and with_rule),
        )
        return head, outputs_of(head, states, answers.rule_inputs)

    def cross_validate(source: StateSource | None, with_rule: bool) -> list[Floats]:
        return [fit(source, with_rule, fold)[1] for fold in folds]

    def estimates(outputs: Sequence[Floats]) -> Values:
        return np.where(answers.scored, np.select(list(folds), [one[:, 0] for one in outputs]), np.nan)

    # Where the target is the total, choosing a source by it would flatter the total's figures.
    fused = {source: cross_validate(source, True) for source in (SOURCES if is_rated else SOURCES[:1])}
    source = min(fused, key=lambda one: fit_of(estimates(fused[one]), target).rmse or 0)
    finding = None
    if is_rated:
        variants: dict[str, Values] = {
            "rules": answers.rule,
            **{str(one): estimates(cross_validate(one, False)) for one in SOURCES},
            **{f"rules+{one}": estimates(fused[one]) for one in SOURCES},
            "rules refitted": estimates(cross_validate(None, True)),
        }
        finding = _finding(answers, variants, source, folds, groups)
    return Trained(source, *fit(source, True, np.zeros(len(target), bool)), fused[source], finding)


def _finding(
    answers: Answers,
    variants: dict[str, Values],
    source: StateSource,
    folds: Sequence[Mask],
    groups: Mapping[str, Mask],
) -> CorrectionFinding:
    truth, estimates = answers.expert, variants[f"rules+{source}"]
    right = np.abs(answers.rule - truth) <= RULES_RIGHT_WITHIN

    def least_change(among: Mask) -> float:
        return max(WHOLE_UNIT, OWN_ERRORS * (fit_of(estimates, answers.rule, among).rmse or 0))

    # Nobody helps to set the bar that their own change has to clear.
    bars = np.select(list(folds), [least_change(right & ~fold) for fold in folds])
    people = zip(answers.scores, estimates, bars, strict=True)
    shown = np.array(
        [estimated_score(score, one, bar) if np.isfinite(one) else one for score, one, bar in people]
    )
    corrects = beats(shown, answers.rule, truth) and (fit_of(shown, truth).r or 0) >= LEAST_R
    among: dict[str, Mask] = {"all": answers.scored, **groups, "rules wrong": ~right, "rules right": right}
    return CorrectionFinding(
        variants={
            name: {group: fit_of(values, truth, people) for group, people in among.items()}
            for name, values in {**variants, "on a device": shown if corrects else answers.rule}.items()
        },
        source=source,
        least_change=least_change(right),
        corrects=corrects,
    )
