"""Fits the part of the source model that learns from the user's clips."""

from dataclasses import dataclass, replace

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
REFUSED_STRANGERS = 0.54
"""The share of unknown sounds that get no name. A higher one costs right names."""


@dataclass(frozen=True)
class Examples:
    descriptions: Floats
    """[clips, copies, description]. The first copy is the clip as it is."""
    labels: NDArray[np.str_]

    def where(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(self.descriptions[chosen], self.labels[chosen])


def fit_namer(examples: Examples) -> Namer:
    """Some classes are left out in turn, to see what scores the sounds of an unknown class get."""
    groups = np.unique(examples.labels, return_inverse=True)[1] % STRANGER_GROUPS
    scores = [
        _fit(examples.where(groups != group)).scores(examples.descriptions[groups == group, 0]).max(axis=1)
        for group in np.unique(groups)
    ]
    return replace(_fit(examples), least_score=np.quantile(np.concatenate(scores), [REFUSED_STRANGERS]))


def _fit(examples: Examples) -> Namer:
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
    weights = np.linalg.solve(
        likeness(points, points) + RIDGE * np.eye(len(points)), np.eye(len(labels))[classes]
    )
    return Namer(
        labels, mean, spread, nuisances, axes, points, weights.astype(np.float32), np.zeros(1, np.float32)
    )
