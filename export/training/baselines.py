"""What a speech model has to beat. Each is a logistic regression: trees are weak on one column."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ...device.scoring.classifiers.card import marker_rows
from ...models.trees import Logits, Rows
from .examples import Examples, Scorer, truths, varying
from .preparation import ROOM_PREFIX


def baselines(training: Examples) -> Iterator[tuple[str, Callable[[Examples], Scorer]]]:
    """The name of each that this cohort has the columns for, and how to fit it."""
    yield "random", lambda _: _random_logits
    known = sorted({name for one in training for name in one.values})
    inputs = {
        "demographics": ["age", "female", "schooling"],
        "moca": ["moca"],
        "verbatim_score": varying(training, ["verbatim_score"]) or ["verbatim_words"],
        "word_count": ["word_count"],
        "non_speech": [name for name in known if name.startswith(ROOM_PREFIX)],
    }
    for name, columns in inputs.items():
        if present := varying(training, columns):
            yield name, partial(_fit_columns, present)


def _random_logits(examples: Examples) -> Logits:
    seeds = (zlib.crc32(one.participant.encode()) for one in examples)
    return np.array([np.random.default_rng(seed).normal() for seed in seeds])


def _fit_columns(names: Sequence[str], examples: Examples) -> Scorer:
    def rows(some: Examples) -> Rows:
        return marker_rows([one.values for one in some], names)

    imputer = SimpleImputer(add_indicator=True, keep_empty_features=True)
    model = make_pipeline(imputer, StandardScaler(), LogisticRegression(class_weight="balanced"))
    model.fit(rows(examples), truths(examples))
    return lambda tested: np.asarray(model.decision_function(rows(tested)), np.float64)
