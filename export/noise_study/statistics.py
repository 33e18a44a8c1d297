"""The paper's tests and classifiers."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, mannwhitneyu
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from .conditions import Condition, Table

Flags = NDArray[np.bool_]

SIGNIFICANCE = 0.05
FOLDS = 10
SEEDS = (0, 1, 2)
MODELS: dict[str, Callable[[int], Any]] = {
    "LR": lambda _: LogisticRegression(),
    "SVM": lambda _: SVC(kernel="linear"),
    "NN": lambda seed: MLPClassifier(random_state=seed),
    "DT": lambda seed: DecisionTreeClassifier(random_state=seed),
}


@dataclass(frozen=True)
class CrossValidation:
    """One cross-validation, trained and tested under the same noise."""

    condition: Condition
    feature_set: str
    model: str
    seed: int
    f1: float
    right: Flags
    """For each person."""


def shifted_share(clean: Table, noisy: Table) -> float:
    """Of the features, by Mann-Whitney's test."""
    return float(np.mean(mannwhitneyu(clean, noisy).pvalue < SIGNIFICANCE))


def fold_count(impaired: Flags) -> int:
    return min(FOLDS, int(impaired.sum()), int((~impaired).sum()))


def cross_validate(
    impaired: Flags, condition: Condition, feature_set: str, table: Table
) -> list[CrossValidation]:
    """Every model with every seed. A seed deals the folds as well, and deals them alike for all noises."""
    runs = []
    for seed in SEEDS:
        folds = StratifiedKFold(fold_count(impaired), shuffle=True, random_state=seed)
        for name, model in MODELS.items():
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                said = cross_val_predict(
                    make_pipeline(StandardScaler(), model(seed)), table, impaired, cv=folds
                )
            runs.append(
                CrossValidation(
                    condition, feature_set, name, seed, float(f1_score(impaired, said)), said == impaired
                )
            )
    return runs


def mcnemar_p(first: CrossValidation, second: CrossValidation) -> float:
    """The exact test, on the people whom only one of the two got right."""
    differing = int((first.right != second.right).sum())
    return float(binomtest(int((first.right & ~second.right).sum()), differing).pvalue) if differing else 1.0
