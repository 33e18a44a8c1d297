"""Weighs the evidence that a retelling holds each unit's gist."""

from dataclasses import dataclass

import numpy as np

from .alignment import align
from .matching import Array, Matches

# The log odds that one term, or one phrase, is about a unit.
TERM_ODDS = {"match": 3.5, "cosine": 5.0, "cover": 2.0, "constant": -1.0}
PHRASE_ODDS = {"cosine": 4.0, "cover": 4.0, "constant": -1.2}

WEIGHTS = {
    "by_term": 4.4,
    "by_phrase": 2.8,
    "cover": -0.7,
    "cosine": 0.1,
    "topic": 3.7,
    "explained": 8.4,
    "constant": -13.6,
}
"""A logistic model, fitted by `benchmarks/story_gist.py --fit` to the retellings beside it."""


@dataclass(frozen=True)
class Gist:
    evidence: dict[str, Array]
    """For each of `WEIGHTS`, one value a unit."""
    windows: tuple[slice, ...]
    """For each unit, the phrases that come closest to it."""

    @property
    def probabilities(self) -> Array:
        log_odds = np.sum([weight * self.evidence[name] for name, weight in WEIGHTS.items()], axis=0)
        probabilities: Array = 1 / (1 + np.exp(-log_odds))
        return probabilities


def weigh(matches: Matches) -> Gist:
    terms, count = matches.retelling.terms, len(matches.retelling.phrases)
    phrase_of_term = [term.phrase for term in terms]
    cosine, cover = _by_phrase(matches.cosine, count), _by_phrase(matches.cover, count)
    by_phrase = align(PHRASE_ODDS["cosine"] * cosine + PHRASE_ODDS["cover"] * cover + PHRASE_ODDS["constant"])
    around = TERM_ODDS["cosine"] * cosine + TERM_ODDS["cover"] * cover + TERM_ODDS["constant"]
    by_term = align(TERM_ODDS["match"] * _best_term_match(matches) + around[phrase_of_term])

    in_place = np.vstack([by_phrase, np.maximum(by_phrase[:-1], by_phrase[1:])]).T
    best = (matches.cover + matches.cosine + in_place / 2).argmax(axis=1)
    units = np.arange(len(best))
    weights = np.array([term.weight for term in terms])
    explained = by_term.sum(axis=1) @ weights / (weights.sum() + 1)
    evidence = {
        "by_term": np.sqrt(by_term.max(axis=0)),
        "by_phrase": np.sqrt(by_phrase.max(axis=0)),
        "cover": matches.cover[units, best],
        "cosine": matches.cosine[units, best],
        "topic": np.full(len(units), matches.topic_cosine),
        "explained": np.full(len(units), explained),
        "constant": np.ones(len(units)),
    }
    return Gist(evidence, tuple(matches.windows[window] for window in best))


def _by_phrase(by_window: Array, count: int) -> Array:
    """From (units, windows) to (phrases, units): half the phrase alone, half the best window that it is in."""
    alone = by_window[:, :count]
    pairs = np.pad(by_window[:, count:], ((0, 0), (1, 1)), constant_values=-1)
    blended: Array = (alone + np.max([alone, pairs[:, :-1], pairs[:, 1:]], axis=0)).T / 2
    return blended


def _best_term_match(matches: Matches) -> Array:
    """(terms of the retelling, units)"""
    weights = np.sqrt([term.weight for unit in matches.units for term in unit.terms])
    best = np.zeros((len(matches.units), matches.terms.shape[1]))
    np.maximum.at(best, matches.unit_of_term, matches.terms * weights[:, None])
    return best.T
