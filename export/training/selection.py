"""Chooses the model to ship, and measures the choosing itself by nested cross-validation."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from ...models.trees import Logits
from .evaluation import Predictions, calibrate
from .examples import Examples, Scorer, folds, smallest_class
from .findings import ModelFigures
from .linear import Linear
from .study import Study

SIMPLEST = "bag_of_words"
INNER_FOLDS = 5


def choose(candidates: Mapping[str, Predictions]) -> str:
    """The best of those that beat the bag of words by more than a standard error, or else that."""
    simplest = candidates[SIMPLEST]
    clear = [name for name, one in candidates.items() if _is_clearly_better(one, simplest)]
    return max(clear, key=lambda name: candidates[name].auc, default=SIMPLEST)


def select(study: Study, findings: Mapping[str, ModelFigures], linear: Mapping[str, Linear]) -> ModelFigures:
    """The figures of whichever is chosen, with the cross-validated AUC of choosing afresh in each fold.

    The linear models are cross-validated again within each fold. The others take hours, so their own
    out-of-fold predictions for that fold's training people stand in.
    """
    chosen_in = Counter[str]()

    def kept(name: str, examples: Examples) -> Logits:
        return np.array([findings[name].cv_logits[one.participant] for one in examples])

    def inner(name: str, examples: Examples) -> Predictions:
        if name not in linear or smallest_class(examples) < 2:
            return Predictions.of(zip(examples, kept(name, examples), strict=True))
        return Predictions.out_of_fold(folds(examples, INNER_FOLDS), linear[name].fit)

    def standardised(name: str, test: Examples) -> Logits:
        """On one scale, whichever model a fold chose. No label enters it."""
        everyones = np.array(list(findings[name].cv_logits.values()))
        return np.asarray((kept(name, test) - everyones.mean()) / (everyones.std() or 1))

    def fit(examples: Examples) -> Scorer:
        chosen_in[name := choose({name: inner(name, examples) for name in findings})] += 1
        return partial(standardised, name)

    nested = study.cross_validate("selection", fit)
    everyone = study.training
    best = choose(
        {name: Predictions.of(zip(everyone, kept(name, everyone), strict=True)) for name in findings}
    )
    return replace(
        findings[best],
        cv_auc=nested.auc,
        cv_auc_interval=nested.auc_interval,
        cv_logits=nested.by_participant,
        groups=nested.groups(calibrate(nested)),
        chosen=best,
        chosen_in=dict(chosen_in),
    )


def _is_clearly_better(one: Predictions, other: Predictions) -> bool:
    """By DeLong's standard error of a difference between two AUCs on the same people."""
    assert [person.participant for person in one.people] == [person.participant for person in other.people]
    gains = _wins(one) - _wins(other)
    variance = sum(gains.mean(axis=axis).var() / max(gains.shape[1 - axis] - 1, 1) for axis in (0, 1))
    return bool(gains.mean() > np.sqrt(variance))


def _wins(scored: Predictions) -> Logits:
    """Shape (impaired, healthy)."""
    return np.asarray((1 + np.sign(scored.logits[scored.truths, None] - scored.logits[~scored.truths])) / 2)
