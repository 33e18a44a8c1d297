"""The teacher's grid search, arranged so that its cross-validated figure owes nothing to the test folds."""

from functools import partial
from statistics import fmean

import numpy as np
from msgspec import Struct

from ...progress import progress
from ..effort import TextSetting
from ..evaluation import Predictions, balanced_log_loss
from ..examples import Examples, folds, truths
from ..study import Study
from .augment import Synonyms
from .network import Pretrained
from .teacher import fit_teacher


class _Trial(Struct, frozen=True):
    stopping_loss: float
    test_loss: float
    test_logits: list[float]


def search(study: Study, pretrained: Pretrained, synonyms: Synonyms) -> tuple[Predictions, TextSetting]:
    """Out-of-fold log-odds, and the setting that did best over all folds.

    Each fold is scored with the setting that did best on that fold's own early-stopping people.
    """

    def attempt(training: Examples, test: Examples, setting: TextSetting) -> _Trial:
        teacher = fit_teacher(training, pretrained, synonyms, setting, study.effort)
        logits = teacher(test)
        return _Trial(teacher.stopping_loss, balanced_log_loss(truths(test), logits), logits.tolist())

    grid, splits = study.effort.text_grid, folds(study.training, study.effort.text_folds)
    work = [(fold, setting) for fold in range(len(splits)) for setting in grid]
    trials = {
        (fold, setting): study.cache.remember(
            study.key(pretrained.source, fold, setting), _Trial, partial(attempt, *splits[fold], setting)
        )
        for fold, setting in progress(work, f"{study.question}: fine-tuning", "fit")
    }
    winners = [
        min((trials[fold, setting] for setting in grid), key=lambda trial: trial.stopping_loss)
        for fold in range(len(splits))
    ]
    tested = [one for _, test in splits for one in test]
    logits = np.concatenate([trial.test_logits for trial in winners])
    best = min(
        grid, key=lambda setting: fmean(trials[fold, setting].test_loss for fold in range(len(splits)))
    )
    return Predictions.of(zip(tested, logits, strict=True)), best
