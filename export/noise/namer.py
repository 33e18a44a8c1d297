"""Fits the part of the source model that learns from the user's clips."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from ...models.noise_source import BAND_STATISTICS, Floats, Namer, damped, likeness

BAND_WEIGHT = 2  # Whisper's states outnumber the band statistics by far.
NUISANCES = 100
DAMPED_VARIANCE = 15
COMPONENTS = 512
RIDGE = 0.1
STRANGER_GROUPS = 5
REFUSED_STRANGERS = 0.55
"""The share of unknown sounds that get no name. A higher one costs right names."""


@dataclass(frozen=True)
class Examples:
    descriptions: Floats
    """[clips, copies, description]. The first copy is the clip as it is."""
    labels: NDArray[np.str_]

    def where(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(self.descriptions[chosen], self.labels[chosen])


def fit_namer(examples: Examples) -> Namer:
    table = np.concatenate(examples.descriptions)
    labels, classes = np.unique(examples.labels.repeat(examples.descriptions.shape[1]), return_inverse=True)
    centres = np.array([table[classes == index].mean(axis=0) for index in range(len(labels))])
    within = table - centres[classes]
    mean, spread = table.mean(axis=0), within.std(axis=0) + np.float32(1e-5)
    spread[-BAND_STATISTICS:] /= BAND_WEIGHT
    _, sizes, directions = randomized_svd(within / spread, NUISANCES, random_state=0)
    damping = 1 - (1 + sizes**2 / len(table) / DAMPED_VARIANCE) ** -0.5
    nuisances = directions * np.sqrt(damping)[:, None]
    unit = damped((table - mean) / spread, nuisances)
    axes = randomized_svd(unit, COMPONENTS, n_iter=2, random_state=0)[2].T
    points = unit @ axes
    kernel = likeness(points, points)
    least_score = _least_score(kernel, classes)
    return Namer(labels, mean, spread, nuisances, axes, points, _ridge(kernel, classes), least_score)


def _ridge(kernel: Floats, classes: NDArray[np.intp]) -> Floats:
    targets = np.eye(classes.max() + 1)[classes]
    return np.linalg.solve(kernel + RIDGE * np.eye(len(kernel)), targets).astype(np.float32)


def _least_score(kernel: Floats, classes: NDArray[np.intp]) -> Floats:
    """Leaves some classes out in turn, to see what scores the sounds of an unknown class get."""
    groups = classes % STRANGER_GROUPS
    scores = []
    for group in np.unique(groups):
        known = groups != group
        weights = _ridge(kernel[np.ix_(known, known)], classes[known])
        scores.append((kernel[np.ix_(~known, known)] @ weights).max(axis=1))
    return np.asarray(np.quantile(np.concatenate(scores), REFUSED_STRANGERS), np.float32)
