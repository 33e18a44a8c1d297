"""Boosted trees: ONNX on the fast path, and XGBoost's own file walked in NumPy as the reference."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .sessions import open_session

FAST_FILE = "trees.onnx"
REFERENCE_FILE = "trees.json"
INPUT_NAME = "markers"

Rows = NDArray[np.float32]
"""Shape (answers, markers), with NaN where a marker is missing."""
Logits = NDArray[np.float64]
"""Log-odds, one for each answer."""


class Tree(Struct, frozen=True):
    """One entry for each node, under XGBoost's names. A parent comes before its children."""

    left_children: list[int]
    right_children: list[int]
    split_indices: list[int]
    split_conditions: list[float]
    """A leaf's holds its value."""
    default_left: list[int]
    sum_hessian: list[float]
    """How much of the training data came through."""


class FastTrees:
    def __init__(self, model: Path) -> None:
        self._session = open_session(model, threads=1)

    def logits(self, rows: Rows) -> Logits:
        return np.asarray(self._session.run(None, {INPUT_NAME: rows})[0][:, 0], np.float64)


class ReferenceTrees:
    """For models that start from even odds, as all of ours do."""

    def __init__(self, model: bytes) -> None:
        trees = msgspec.json.decode(model)["learner"]["gradient_booster"]["model"]["trees"]
        self.trees = msgspec.convert(trees, list[Tree])

    def logits(self, rows: Rows, known: NDArray[np.bool_] | None = None) -> Logits:
        """Where `known` is false, the expectation over the training data stands in for the marker."""
        known = np.ones(rows.shape, np.bool_) if known is None else known
        leaves = (leaf for tree in self.trees for leaf in _weighted_leaves(tree, rows, known))
        return sum(leaves, np.zeros(len(rows)))


def _weighted_leaves(tree: Tree, rows: Rows, known: NDArray[np.bool_]) -> Iterator[Logits]:
    """Each leaf's value times the chance that a row reaches it."""
    reach = {0: np.ones(len(rows))}
    for node, (left, right) in enumerate(zip(tree.left_children, tree.right_children, strict=True)):
        if left < 0:
            yield reach[node] * tree.split_conditions[node]
            continue
        values = rows[:, tree.split_indices[node]]
        # XGBoost compares in float32, which decides the side of a value that lies on the split.
        below = np.where(
            np.isnan(values), tree.default_left[node], values < np.float32(tree.split_conditions[node])
        )
        usual = tree.sum_hessian[left] / tree.sum_hessian[node]
        to_left = np.where(known[:, tree.split_indices[node]], below, usual)
        reach[left], reach[right] = reach[node] * to_left, reach[node] * (1 - to_left)
