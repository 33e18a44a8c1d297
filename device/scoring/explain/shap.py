"""Exact SHAP values for trees over a few markers."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from ....models.trees import ReferenceTrees, Rows


def shap_values(trees: ReferenceTrees, row: Rows) -> NDArray[np.float64]:
    """Each marker's share of one answer's log-odds, as XGBoost's `pred_contribs` defines it.

    Every subset of the markers is tried, which is quick because selection keeps few.
    """
    count = len(row)
    subsets = np.arange(2**count)
    known = (subsets[:, None] >> np.arange(count) & 1).astype(np.bool_)
    logits = trees.logits(np.tile(row, (len(subsets), 1)), known)
    weights = np.array([1 / (count * comb(count - 1, size)) for size in range(count)])
    values = np.zeros(count)
    for marker in range(count):
        without = subsets[~known[:, marker]]
        values[marker] = weights[known[without].sum(axis=1)] @ (
            logits[without | 1 << marker] - logits[without]
        )
    return values
