"""Calibration from training folds, and the figures by which a model is judged."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from ...device.scoring.classifiers.card import Calibration
from ...device.study.validation.accuracy import Interval, Share, auc_interval
from ...models.trees import Logits
from .examples import Example, Examples, Scorer
from .findings import Counts, GroupFigures, ModelFigures, Prediction
from .logistic import fit_logistic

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
        people = [first[name] for name in sorted(first)]
        truths = np.array([one.positive for one in people], np.bool_)
        return cls(people, truths, np.array([fmean(logits[one.participant]) for one in people]))

    @classmethod
    def out_of_fold(
        cls, splits: Iterable[tuple[Examples, Examples]], fit: Callable[[Examples], Scorer]
    ) -> "Predictions":
        return cls.of(
            pair for training, test in splits for pair in zip(test, fit(training)(test), strict=True)
        )

    @property
    def by_participant(self) -> dict[str, float]:
        return {one.participant: float(logit) for one, logit in zip(self.people, self.logits, strict=True)}

    def groups(self, calibration: Calibration) -> dict[str, GroupFigures]:
        return _groups(self, calibration)

    @property
    def auc(self) -> float:
        return float(roc_auc_score(self.truths, self.logits))

    @property
    def auc_interval(self) -> Interval:
        return auc_interval(self.auc, int(self.truths.sum()), int((~self.truths).sum()))


def calibrate(out_of_fold: Predictions) -> Calibration:
    """Platt scaling. The threshold is the prevalence, where sensitivity plus specificity is greatest."""
    centre, spread = float(out_of_fold.logits.mean()), float(out_of_fold.logits.std()) or 1.0
    fit = fit_logistic((out_of_fold.logits[:, None] - centre) / spread, out_of_fold.truths, c=10)
    slope = float(fit.coef_[0, 0]) / spread
    prevalence = float(out_of_fold.truths.mean())
    prior = math.log(prevalence / (1 - prevalence))
    if slope < LEAST_SLOPE:
        return Calibration(LEAST_SLOPE, prior - LEAST_SLOPE * centre, threshold_logit=centre)
    intercept = float(fit.intercept_[0]) - slope * centre
    return Calibration(slope, intercept, threshold_logit=(prior - intercept) / slope)


def evaluate(
    out_of_fold: Predictions,
    calibration: Calibration,
    holdout: Examples,
    logits: Logits,
    withheld: Sequence[str],
) -> ModelFigures:
    """`withheld` says for each of the hold-out's answers why a device would not show its probability."""
    scored = Predictions.of(zip(holdout, logits, strict=True))
    shown = Predictions.of(
        (one, logit) for one, logit, why in zip(holdout, logits, withheld, strict=True) if not why
    )
    flagged = {name: logit >= calibration.threshold_logit for name, logit in shown.by_participant.items()}
    counts = Counts(
        detected=Share.of(flagged.get(one.participant) is True for one in scored.people if one.positive),
        cleared=Share.of(flagged.get(one.participant) is False for one in scored.people if not one.positive),
        withheld=Share.of(one.participant not in flagged for one in scored.people),
    )
    precision, recall = counts.detected.count / (sum(flagged.values()) or 1), counts.detected.value or 0
    probabilities = calibration.probabilities(logits).tolist()
    return ModelFigures(
        cv_auc=out_of_fold.auc,
        cv_auc_interval=out_of_fold.auc_interval,
        holdout_auc=scored.auc,
        holdout_auc_interval=scored.auc_interval,
        threshold=calibration.threshold,
        precision=precision,
        recall=recall,
        f1=2 * precision * recall / (precision + recall or 1),
        sensitivity=recall,
        specificity=counts.cleared.value or 0,
        counts=counts,
        cv_logits=out_of_fold.by_participant,
        groups=out_of_fold.groups(calibration),
        holdout=[
            Prediction(one.participant, one.positive, *own)
            for one, own in zip(holdout, zip(probabilities, withheld, strict=True), strict=True)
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
