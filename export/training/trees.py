"""XGBoost with forward selection and a grid search, both confined to the examples that they are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from scipy.stats import rankdata

from ...device.scoring.classifiers.card import marker_rows
from ...models.trees import Logits, Rows
from .effort import Effort, TreeSetting
from .evaluation import balanced_log_loss
from .examples import Examples, folds, truths, varying, with_noisy_copies

INNER_FOLDS = 3
ROUNDS = 60
# Selection fits hundreds of models, so each is a small one.
SELECTION_SETTING = TreeSetting(max_depth=1, learning_rate=0.3, subsample=1.0)
SELECTION_ROUNDS = 15
LEAST_LOSS_GAIN = 0.003
MOST_CANDIDATES = 70  # Room for every marker of a device. The acoustic sets bring a thousand more.


@dataclass(frozen=True)
class Trees:
    booster: Any
    markers: tuple[str, ...]
    setting: TreeSetting

    def rows(self, examples: Examples) -> Rows:
        return marker_rows([one.values for one in examples], self.markers)

    def logits(self, rows: Rows) -> Logits:
        return np.asarray(self.booster.inplace_predict(rows, predict_type="margin"), np.float64)

    def __call__(self, examples: Examples) -> Logits:
        return self.logits(self.rows(examples))


def fit_trees(examples: Examples, names: Sequence[str], effort: Effort) -> Trees:
    inner = folds(examples, INNER_FOLDS)

    def loss(markers: Sequence[str], setting: TreeSetting, rounds: int) -> float:
        logits = [boost(training, markers, setting, rounds)(test) for training, test in inner]
        return balanced_log_loss(np.concatenate([truths(test) for _, test in inner]), np.concatenate(logits))

    chosen: list[str] = []
    candidates, best_loss = _shortlist(examples, names) or list(names), np.inf
    while candidates and len(chosen) < effort.most_markers:
        trial_loss, name = min(
            (loss([*chosen, name], SELECTION_SETTING, SELECTION_ROUNDS), name) for name in candidates
        )
        if trial_loss > best_loss - LEAST_LOSS_GAIN:
            break
        best_loss = trial_loss
        chosen.append(name)
        candidates.remove(name)
    setting = min(effort.tree_grid, key=lambda setting: loss(chosen, setting, ROUNDS))
    return boost(examples, chosen, setting, ROUNDS)


def _shortlist(examples: Examples, names: Sequence[str]) -> list[str]:
    """The markers that vary or, of very many, those that best part the classes on their own."""
    if len(names := varying(examples, names)) <= MOST_CANDIDATES:
        return names
    ranks = rankdata(marker_rows([one.values for one in examples], names), axis=0, nan_policy="omit")
    centred = np.nan_to_num(ranks - np.nanmean(ranks, axis=0))
    gaps = np.abs(centred[truths(examples)].sum(axis=0))
    return [names[at] for at in np.argsort(-gaps, kind="stable")[:MOST_CANDIDATES]]


def boost(examples: Examples, markers: Sequence[str], setting: TreeSetting, rounds: int) -> Trees:
    examples = with_noisy_copies(examples)
    positive = truths(examples)
    parameters = setting._asdict() | {
        "objective": "binary:logistic",
        "base_score": 0.5,
        "scale_pos_weight": (~positive).sum() / positive.sum(),
        "min_child_weight": 0.5,
        # It splits midway between two values, so rounding on another CPU does not change a side.
        "tree_method": "exact",
        "nthread": 1,
    }
    data = xgboost.DMatrix(marker_rows([one.values for one in examples], markers), positive, nthread=1)
    return Trees(xgboost.train(parameters, data, rounds), tuple(markers), setting)
