"""Which unit each step of a retelling is about. Units compete for a step, and order breaks ties."""

import numpy as np

from .matching import Array

FORWARD_REACH_UNITS = 3.0
BACKWARD_REACH_UNITS = 2.0
BACKWARD_ODDS = 0.3
JUMP_ODDS = 1.0  # Shared among all units: people do come back to what they left out.


def align(log_odds: Array) -> Array:
    """From (steps, units) odds against "about none of them" to the probability of each, given all steps.

    A hidden Markov model whose state is the place in the story. An aside keeps the place.
    """
    odds = np.exp(log_odds)
    emissions = odds + 1
    moves = _moves(odds.shape[1])
    forward, backward = np.empty_like(odds), np.ones_like(odds)
    place = moves[0]
    for step, emission in enumerate(emissions):
        forward[step] = place * emission / (place @ emission)
        place = forward[step] @ moves
    for step in reversed(range(len(odds) - 1)):
        ahead = moves @ (emissions[step + 1] * backward[step + 1])
        backward[step] = ahead / ahead.sum()
    places = forward * backward
    about: Array = places / places.sum(axis=1, keepdims=True) * odds / emissions
    return about


def _moves(units: int) -> Array:
    distance = np.arange(units) - np.arange(units)[:, None]
    skipped = np.maximum(np.abs(distance) - 1, 0)
    odds = JUMP_ODDS / units + np.where(
        distance >= 0,
        np.exp(-skipped / FORWARD_REACH_UNITS),
        BACKWARD_ODDS * np.exp(-skipped / BACKWARD_REACH_UNITS),
    )
    moves: Array = odds / odds.sum(axis=1, keepdims=True)
    return moves
