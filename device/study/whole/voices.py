"""Tells the examiner from the person. Her words show some phrases to be hers, and her voice the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....models.speech import Span
from ...hearing.noise.likeness import USUAL_DISTANCE

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

OTHER_VOICES = 3  # The person, and perhaps a companion or a loudspeaker.
SAME_VOICE_DISTANCE = 0.035
ROUNDS = 6
RIDGE = 0.05
TRAIT_WEIGHT = 0.04  # Of one standard deviation of pitch or level, beside a print of length 1.
LOG_ODDS = 7.0  # That a long phrase is the examiner's, where it is typical of her.
TELLING_S = 1.0
CHANGE_COSTS = ((0.0, 0.25, 0.7), (4.5, 2.0, 1.0))  # Of a change of speaker, by the seconds of pause.
SURE_LOG_ODDS = 2.0


@dataclass(frozen=True)
class Voiced:
    """What each of a recording's phrases sounds like."""

    spans: Sequence[Span]
    prints: Floats
    traits: Floats
    """Log pitch and level, with NaN where there is no pitch."""

    @property
    def seconds(self) -> Floats:
        return np.array([span.duration_s for span in self.spans])


def examiners_odds(voiced: Voiced, requests: Flags) -> Floats | None:
    """The log-odds that each phrase is hers, given those that hold a request. None if all is one voice."""
    hers = _first_guess(voiced, requests)
    spread = np.nanstd(voiced.traits, axis=0) + 1e-6
    traits = np.nan_to_num((voiced.traits - np.nanmedian(voiced.traits, axis=0)) / spread).clip(-2.5, 2.5)
    features = np.hstack(
        [voiced.prints - voiced.prints.mean(axis=0), TRAIT_WEIGHT * traits, np.ones((len(hers), 1))]
    )
    weights = np.minimum(voiced.seconds / TELLING_S, 1)
    odds = np.zeros(len(hers))
    for _ in range(ROUNDS):
        if hers.all() or not hers.any():
            return None
        odds = _smoothed(LOG_ODDS * np.sqrt(weights) * _left_out(features, hers, weights), voiced.spans)
        hers = odds > 0
    if hers.all() or not hers.any():
        return None
    apart = 1 - _pooled(voiced, hers) @ _pooled(voiced, ~hers)
    return odds if apart > USUAL_DISTANCE else None


def _pooled(voiced: Voiced, chosen: Flags) -> Floats:
    total = (voiced.seconds * chosen) @ voiced.prints
    return np.asarray(total / (np.linalg.norm(total) or 1))


def _first_guess(voiced: Voiced, requests: Flags) -> Flags:
    """k-means, from her voice and those least like it. A person may echo a request, but seldom."""
    near = voiced.prints @ _pooled(voiced, requests)
    centres = [_pooled(voiced, requests & (near >= np.quantile(near[requests], 0.3)))]
    for _ in range(OTHER_VOICES):
        nearest = (voiced.prints @ np.transpose(centres)).max(axis=1)
        centres.append(_pooled(voiced, nearest <= np.quantile(nearest, 0.15)))
    for _ in range(ROUNDS):
        cluster = (voiced.prints @ np.transpose(centres)).argmax(axis=1)
        centres[1:] = [_pooled(voiced, cluster == at) for at in range(1, len(centres))]
    apart = 1 - np.array(centres) @ centres[0]
    return np.asarray(apart[cluster] < min(SAME_VOICE_DISTANCE, apart[np.unique(cluster)].max() / 2))


def _left_out(features: Floats, hers: Flags, weights: Floats) -> Floats:
    """About 1 for her phrases and -1 for others, by a ridge regression on all the phrases but that one."""
    targets, weighted = np.where(hers, 1.0, -1.0), features * weights[:, None]
    spread = np.linalg.solve(weighted.T @ features + RIDGE * np.eye(features.shape[1]), weighted.T)
    leverage = np.einsum("ij,ji->i", features, spread)
    return np.asarray(((features @ (spread @ targets) - leverage * targets) / (1 - leverage)).clip(-1.2, 1.2))


def _smoothed(odds: Floats, spans: Sequence[Span]) -> Floats:
    """With what its neighbours say of each phrase: the forward and backward passes of a two-state chain."""
    gaps_s = np.array([span.start_s for span in spans[1:]]) - [span.end_s for span in spans[:-1]]
    costs = np.interp(gaps_s, *CHANGE_COSTS)

    def passed_on(own: Floats, between: Floats) -> Floats:
        heard = np.zeros(len(own))
        for at, cost in enumerate(between):
            heard[at + 1] = np.logaddexp(own[at] + heard[at], -cost) - np.logaddexp(
                own[at] + heard[at] - cost, 0
            )
        return heard

    return np.asarray(odds + passed_on(odds, costs) + passed_on(odds[::-1], costs[::-1])[::-1])
