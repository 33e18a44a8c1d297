"""Weighs the evidence that a retelling holds each unit's gist."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from .alignment import align
from .matching import COVER_SMOOTHING, SPELLING_MATCH, Array, Matches

# The log odds that one term, or one phrase, is about a unit.
TERM_ODDS = {"match": 3.5, "cosine": 5.0, "constant": -1.0}
PHRASE_ODDS = {"cover": 4.0, "cosine": 4.0, "constant": -1.2}

# Evidence about the whole retelling has a ceiling, so that a long one cannot lift every unit.
MOST_TOPIC_COSINE = 0.6
CHANCE_FIT = 0.6  # Of cover plus cosine: what an unrelated phrase can reach.
MOST_PHRASE_SUPPORT = 0.6
PHRASE_COST = 0.1  # Long talk on any subject gathers chance fits, so each phrase must pay its way.
FULL_SUPPORT = 3.0
MOST_CLASH = 1.5
FEW_UNITS = 3

WEIGHTS = {
    "by_term": 5.4,
    "by_phrase": 1.6,
    "topic": 3.6,
    "distance": -2.5,
    "rambling": -1.0,
    "clash": -6.1,
    "constant": -5.8,
}
"""A logistic model, fitted by `benchmarks/story_gist.py --fit` to the retellings beside it."""


@dataclass(frozen=True)
class Gist:
    evidence: dict[str, Array]
    """For each of `WEIGHTS`, one value a unit."""
    windows: tuple[slice, ...]
    """For each unit, the phrases that come closest to it."""


def probabilities(evidence: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    log_odds = np.sum([weight * evidence[name] for name, weight in weights.items()], axis=0)
    chances: Array = 1 / (1 + np.exp(-log_odds))
    return chances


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
    windows = tuple(matches.windows[window] for window in best)
    support = _support((cover + cosine).max(axis=1))
    scantness = 1 - np.log1p([support[window].max() for window in windows]) / np.log1p(FULL_SUPPORT)
    clashes = [_clash(matches, unit, window) for unit, window in enumerate(windows)]
    evidence = {
        "by_term": np.sqrt(by_term.max(axis=0)),
        "by_phrase": np.sqrt(by_phrase.max(axis=0)),
        "topic": np.full(units, min(matches.topic_cosine, MOST_TOPIC_COSINE)),
        # Where little is told around it, a unit must be close on its own, and long talk counts against it.
        "distance": scantness * (1 - matches.cosine[np.arange(units), best]),
        "rambling": scantness * np.log(phrases),
        # With few units to compete against, one keyword wins the alignment, whatever is said about it.
        "clash": min(1, FEW_UNITS / units) * np.array(clashes),
        "constant": np.ones(units),
    }
    return Gist(evidence, windows)


def _support(fits: Array) -> Array:
    """For each phrase, how much of the story is told in the best unbroken stretch that holds it."""
    gains = np.clip(fits - CHANCE_FIT, 0, MOST_PHRASE_SUPPORT) - PHRASE_COST
    before, after = (
        list(accumulate(way[:-1], lambda total, gain: max(total + gain, 0), initial=0.0))
        for way in (gains, gains[::-1])
    )
    support: Array = np.clip(gains + before + after[::-1], 0, FULL_SUPPORT)
    return support


def _clash(matches: Matches, unit: int, window: slice) -> float:
    """How far the window keeps some of the unit's words and puts unlike ones in place of the rest."""
    said = np.array(
        [term.weight * (window.start <= term.phrase < window.stop) for term in matches.retelling.terms]
    )
    weights = np.array([term.weight for term in matches.units[unit].terms])
    likeness = matches.terms[matches.unit_of_term == unit]
    kept = likeness[:, said > 0].max(axis=1, initial=0) >= SPELLING_MATCH
    nearby = matches.terms[np.abs(matches.unit_of_term - unit) <= 1]
    foreign = (said > 0) & (nearby.max(axis=0, initial=0) < SPELLING_MATCH)
    swaps = likeness[~kept][:, foreign]
    added = (1 - swaps.max(axis=0, initial=0)) @ said[foreign]
    lost = (1 - swaps.max(axis=1, initial=0)) @ weights[~kept]
    return float(min(added, lost, MOST_CLASH) * weights[kept].sum() / (weights.sum() + COVER_SMOOTHING))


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
