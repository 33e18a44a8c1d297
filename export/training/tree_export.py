"""Writes trees as ONNX and as XGBoost's JSON, and checks both against XGBoost itself."""

import json
from pathlib import Path

import numpy as np
import xgboost
from onnxmltools import convert_xgboost
from onnxmltools.convert.common.data_types import FloatTensorType

from ...models.trees import FAST_FILE, INPUT_NAME, REFERENCE_FILE, FastTrees, ReferenceTrees, Rows
from ..parts import ParityError
from .trees import Trees

MOST_ERROR_LOGIT = 1e-4


def write_trees(trees: Trees, rows: Rows, folder: Path) -> dict[str, float]:
    """Returns each path's largest error in log-odds. Raises `ParityError` if one is too large."""
    model = bytes(trees.booster.save_raw("json"))
    (folder / REFERENCE_FILE).write_bytes(model)
    inputs = [(INPUT_NAME, FloatTensorType([None, len(trees.markers)]))]
    graph = convert_xgboost(_as_regressor(model), initial_types=inputs)
    (folder / FAST_FILE).write_bytes(graph.SerializeToString())
    reference = ReferenceTrees(model)
    probes = _probes(reference, rows)
    expected = trees.logits(probes)
    errors = {
        f"{path}_error_logit": float(np.abs(runner.logits(probes) - expected).max())
        for path, runner in (("fast", FastTrees(folder / FAST_FILE)), ("reference", reference))
    }
    if not all(error <= MOST_ERROR_LOGIT for error in errors.values()):
        raise ParityError(f"The exported trees do not match XGBoost: {errors}.")
    return errors


def _as_regressor(model: bytes) -> xgboost.Booster:
    """The same sum of leaves. ONNX Runtime's tree classifier skips the sigmoid for some small models."""
    described = json.loads(model)
    described["learner"]["objective"]["name"] = "reg:squarederror"
    described["learner"]["learner_model_param"]["base_score"] = "0"
    return xgboost.Booster(model_file=bytearray(json.dumps(described).encode()))


def _probes(reference: ReferenceTrees, rows: Rows) -> Rows:
    """The rows; then with values missing; then with values on, and just below, every split."""
    rng = np.random.default_rng(0)
    probes = [rows, np.where(rng.random(rows.shape) < 0.3, np.nan, rows), np.full_like(rows[:1], np.nan)]
    splits = {
        (tree.split_indices[node], np.float32(tree.split_conditions[node]))
        for tree in reference.trees
        for node, left in enumerate(tree.left_children)
        if left >= 0
    }
    for column, split in sorted(splits):
        for value in (split, np.nextafter(split, np.float32(-np.inf))):
            probes.append(rows[rng.integers(len(rows), size=8)])
            probes[-1][:, column] = value
    return np.concatenate(probes, dtype=np.float32)
