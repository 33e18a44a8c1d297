"""Logistic regression at a chosen regularisation, in one way for every scikit-learn that we allow."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression


def fit_logistic(features: Any, truths: Any, c: float, **options: object) -> Any:
    """Weighting every sample by `c` is the same as `C=c`, which 1.10 renames and 1.9 must have."""
    return LogisticRegression(**options).fit(features, truths, sample_weight=np.full(len(truths), float(c)))
