"""Calibration from training folds, and the figures by which a model is judged."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from ...device.scoring.classifiers.card import Calibration
from ...models.trees import Logits
from .examples import Example, Examples
from .findings import GroupFigures, Interval, ModelFigures, Prediction

Z_95 = 1.96
LEAST_SLOPE = 1e-3  # A model that is worse than chance must not be turned round by its calibration.
LEAST_PEOPLE_IN_GROUP_CLASS = 3


@dataclass(frozen=True)
class Predictions:
    """One entry for each person: someone with several answers counts once, by their mean log-odds."""

    people: list[Example]
    truths: NDArray[np.bool_]
    logits: Logits

    @classmethod
    def of(cls, pairs: Iterable[tuple[Example, float]]) -> "Predictions":
        first: dict[str, Example] = {}
        logits = defaultdict[str, list[float]](list)
        for example, logit in pairs:
            first.setdefault(example.participant, example)
            logits[example.participant].append(logit)
        truths = np.array([one.positive for one in first.values()], np.bool_)
        return cls(list(first.values()), truths, np.array([fmean(own) for own in logits.values()]))

    @property
    def auc(self) -> float:
        return float(roc_auc_score(self.truths, self.logits))

    @property
    def auc_interval(self) -> Interval:
        return auc_interval(self.auc, int(self.truths.sum()), int((~self.truths).sum()))


def auc_interval(auc: float, positives: int, negatives: int) -> Interval:
    """Newcombe's score interval, which unlike a bootstrap stays wide when a few people separate perfectly."""
    pairs = (positives + negatives) / 2 - 1

    def excess(true: float) -> float:
        spread = 1 + pairs * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(auc - true) - Z_95 * math.sqrt(true * (1 - true) * spread / (positives * negatives))

    inside = min(max(auc, 1e-9), 1 - 1e-9)
    low, high = (float(brentq(excess, end, inside)) for end in (0.0, 1.0))
    return low, high


def calibrate(out_of_fold: Predictions) -> Calibration:
    """Platt scaling. The threshold is the prevalence, where sensitivity plus specificity is greatest."""
    centre, spread = float(out_of_fold.logits.mean()), float(out_of_fold.logits.std()) or 1.0
    fit = LogisticRegression(C=10).fit((out_of_fold.logits[:, None] - centre) / spread, out_of_fold.truths)
    slope = float(fit.coef_[0, 0]) / spread
    prevalence = float(out_of_fold.truths.mean())
    prior = math.log(prevalence / (1 - prevalence))
    if slope < LEAST_SLOPE:
        return Calibration(LEAST_SLOPE, prior - LEAST_SLOPE * centre, threshold_logit=centre)
    intercept = float(fit.intercept_[0]) - slope * centre
    return Calibration(slope, intercept, threshold_logit=(prior - intercept) / slope)


def evaluate(
    out_of_fold: Predictions, calibration: Calibration, holdout: Examples, logits: Logits
) -> ModelFigures:
    scored = Predictions.of(zip(holdout, logits, strict=True))
    precision, recall, f1, _ = precision_recall_fscore_support(
        scored.truths, scored.logits >= calibration.threshold_logit, labels=[False, True], zero_division=0
    )
    probabilities = calibration.probabilities(logits).tolist()
    return ModelFigures(
        cv_auc=out_of_fold.auc,
        cv_auc_interval=out_of_fold.auc_interval,
        holdout_auc=scored.auc,
        holdout_auc_interval=scored.auc_interval,
        threshold=calibration.threshold,
        precision=float(precision[1]),
        recall=float(recall[1]),
        f1=float(f1[1]),
        sensitivity=float(recall[1]),
        specificity=float(recall[0]),
        groups=_groups(out_of_fold, calibration),
        holdout=[
            Prediction(one.participant, one.positive, p)
            for one, p in zip(holdout, probabilities, strict=True)
        ],
    )


def _groups(scored: Predictions, calibration: Calibration) -> dict[str, GroupFigures]:
    female, age = (
        np.array([one.values.get(name) for one in scored.people], float) for name in ("female", "age")
    )
    members = {"women": female == 1, "men": female == 0}
    if np.isfinite(age).any():
        median = round(float(np.nanmedian(age)))
        members |= {f"under {median}": age < median, f"{median} and over": age >= median}
    groups = {}
    for name, inside in members.items():
        group = Predictions([], scored.truths[inside], scored.logits[inside])
        if min(group.truths.sum(), (~group.truths).sum()) >= LEAST_PEOPLE_IN_GROUP_CLASS:
            right = (group.logits >= calibration.threshold_logit) == group.truths
            rates = (float(right[side].mean()) for side in (group.truths, ~group.truths))
            groups[name] = GroupFigures(int(inside.sum()), group.auc, group.auc_interval, *rates)
    return groups


def balanced_log_loss(truths: NDArray[np.bool_], logits: Logits) -> float:
    """Both classes weigh the same. It is smoother than AUC, which matters when choosing on few people."""
    losses = np.logaddexp(0, np.where(truths, -logits, logits))
    return float(losses[truths].mean() + losses[~truths].mean()) / 2
