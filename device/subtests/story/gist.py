"""Weighs the evidence that a retelling holds each unit's gist."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .alignment import align
from .matching import Array, Matches

# The log odds that one term, or one phrase, is about a unit.
TERM_ODDS = {"match": 3.5, "cosine": 5.0, "constant": -1.0}
PHRASE_ODDS = {"cover": 4.0, "cosine": 4.0, "constant": -1.2}

# Evidence about the whole retelling has a ceiling, so that a long one cannot lift every unit.
MOST_TOPIC_COSINE = 0.6
CHANCE_FIT = 0.6  # Of cover plus cosine: what an unrelated phrase can reach.
MOST_PHRASE_SUPPORT = 0.6
MOST_SUPPORT = 3.0
FEW_UNITS = 3

WEIGHTS = {"by_term": 5.0, "by_phrase": 1.9, "topic": 4.5, "support": 1.3, "gap": -3.2, "constant": -7.9}
"""A logistic model, fitted by `benchmarks/story_gist.py --fit` to the retellings beside it."""


@dataclass(frozen=True)
class Gist:
    evidence: dict[str, Array]
    """For each of `WEIGHTS`, one value a unit."""
    windows: tuple[slice, ...]
    """For each unit, the phrases that come closest to it."""

    def probabilities(self, weights: Mapping[str, float]) -> Array:
        log_odds = np.sum([weight * self.evidence[name] for name, weight in weights.items()], axis=0)
        probabilities: Array = 1 / (1 + np.exp(-log_odds))
        return probabilities


def weigh(matches: Matches) -> Gist:
    units, phrases = len(matches.units), len(matches.retelling.phrases)
    cosine, cover = _by_phrase(matches.cosine, phrases), _by_phrase(matches.cover, phrases)
    by_phrase = align(PHRASE_ODDS["cover"] * cover + PHRASE_ODDS["cosine"] * cosine + PHRASE_ODDS["constant"])
    around_term = cosine[[term.phrase for term in matches.retelling.terms]]
    by_term = align(
        TERM_ODDS["match"] * _best_term_match(matches)
        + TERM_ODDS["cosine"] * around_term
        + TERM_ODDS["constant"]
    )
    by_window = np.vstack([by_phrase, np.maximum(by_phrase[:-1], by_phrase[1:])]).T
    best = (matches.cover + matches.cosine + by_window / 2).argmax(axis=1)
    support = np.clip((cover + cosine).max(axis=1) - CHANCE_FIT, 0, MOST_PHRASE_SUPPORT).sum()
    evidence = {
        "by_term": np.sqrt(by_term.max(axis=0)),
        "by_phrase": np.sqrt(by_phrase.max(axis=0)),
        "topic": np.full(units, min(matches.topic_cosine, MOST_TOPIC_COSINE)),
        "support": np.full(units, np.log1p(min(support, MOST_SUPPORT))),
        # With few units to compete against, one keyword wins the alignment, so what is missing counts more.
        "gap": min(1, FEW_UNITS / units) * (1 - matches.cover[np.arange(units), best]),
        "constant": np.ones(units),
    }
    return Gist(evidence, tuple(matches.windows[window] for window in best))


def _by_phrase(by_window: Array, phrases: int) -> Array:
    """From (units, windows) to (phrases, units): the mean of the phrase alone and its best window."""
    alone = by_window[:, :phrases]
    pairs = np.pad(by_window[:, phrases:], ((0, 0), (1, 1)), constant_values=-1)
    blended: Array = (alone + np.max([alone, pairs[:, :-1], pairs[:, 1:]], axis=0)).T / 2
    return blended


def _best_term_match(matches: Matches) -> Array:
    """(terms of the retelling, units)"""
    weights = np.sqrt([term.weight for unit in matches.units for term in unit.terms])
    best = np.zeros((len(matches.units), matches.terms.shape[1]))
    np.maximum.at(best, matches.unit_of_term, matches.terms * weights[:, None])
    return best.T
