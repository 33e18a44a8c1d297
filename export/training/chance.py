"""Could shuffled labels have done as well? Every shuffle is cross-validated afresh, and picks its own best.

Thousands of refits are affordable only in closed form, so each family of model is fitted by least squares
here, under the true labels as under the shuffled ones. That makes the test exact.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from .examples import Example, Examples, truths
from .findings import ChanceTest
from .linear import Linear, linear_models, rows_of

Matrix = NDArray[np.float64]

SHUFFLES = 4999
FOLDS = 10
MOST_PEOPLE = 600  # Any signal that is worth shipping shows in so many.
RIDGE = 1.0


def people_of(examples: Examples) -> list[list[Example]]:
    """Each one's answers, in an order that owes nothing to the labels."""
    answers = defaultdict[str, list[Example]](list)
    for one in examples:
        answers[one.participant].append(one)
    return [
        answers[name] for name in sorted(answers, key=lambda name: hashlib.sha256(name.encode()).digest())
    ][:MOST_PEOPLE]


def chance_test(
    people: Sequence[Examples], markers: Sequence[str], states: Matrix | None = None
) -> ChanceTest:
    """`states` has a row for each person: what the pretrained text model makes of their words."""
    labels = truths([own[0] for own in people])
    rng = np.random.default_rng(0)
    shuffled = np.column_stack([labels, *(rng.permutation(labels) for _ in range(SHUFFLES))])
    inputs = [_rows(kind, people) for kind in linear_models(markers).values()]
    if states is not None:
        centred = states - states.mean(axis=0)
        inputs.append(centred / (np.linalg.norm(centred, axis=1).mean() or 1))
    scores = [_ridge(rows @ rows.T, shuffled) for rows in inputs]
    # Trees also split on whether a marker is missing.
    missing = [[np.mean([one.values.get(name) is None for one in own]) for name in markers] for own in people]
    scores.append(_best_marker(np.hstack([_rows(Linear(False, tuple(markers)), people), missing]), shuffled))
    best = np.max([_aucs(one, shuffled) for one in scores], axis=0)
    return ChanceTest(
        people=len(people),
        shuffles=SHUFFLES,
        auc=float(best[0]),
        chance_auc=float(np.quantile(best[1:], 0.99)),
        p_value=float(np.mean(best >= best[0] - 1e-9)),
    )


def _rows(kind: Linear, people: Sequence[Examples]) -> Matrix:
    terms = kind.terms([one for own in people for one in own])
    return np.array([rows_of(terms, own).toarray().mean(axis=0) for own in people])


def _splits(count: int) -> Iterator[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
    """Not stratified: folds that knew the true labels would favour them over the shuffles."""
    for fold in range(min(FOLDS, count)):
        test = np.arange(count) % FOLDS == fold
        yield ~test, test


def _ridge(kernel: Matrix, labels: NDArray[np.bool_]) -> Matrix:
    """Out-of-fold scores, of the shape of `labels`: (people, shuffles)."""
    scores = np.zeros(labels.shape)
    for training, test in _splits(len(kernel)):
        centred = kernel[:, training] - kernel[np.ix_(training, training)].mean(axis=0)
        centred -= centred.mean(axis=1, keepdims=True)
        influence = np.linalg.solve(centred[training] + RIDGE * np.eye(training.sum()), centred[test].T).T
        scores[test] = influence @ (labels[training] - labels[training].mean(axis=0))
    return scores


def _best_marker(rows: Matrix, labels: NDArray[np.bool_]) -> Matrix:
    """As forward selection starts: with the one marker that best parts each fold's training people."""
    ranks, scores = rankdata(rows, axis=0), np.zeros(labels.shape)
    ranks = (ranks - ranks.mean(axis=0)) / (ranks.std(axis=0) + 1e-9)
    for training, test in _splits(len(rows)):
        gaps = ranks[training].T @ (labels[training] - labels[training].mean(axis=0))
        best = np.abs(gaps).argmax(axis=0)
        scores[test] = ranks[test][:, best] * np.sign(gaps[best, np.arange(len(best))])
    return scores


def _aucs(scores: Matrix, labels: NDArray[np.bool_]) -> Matrix:
    positives, negatives = labels[:, 0].sum(), (~labels[:, 0]).sum()
    rank_sums = (rankdata(scores.round(9), axis=0) * labels).sum(axis=0)
    return np.asarray((rank_sums - positives * (positives + 1) / 2) / max(positives * negatives, 1))
