"""Guides the search toward a known vocabulary. Any other word is still allowed, at a price."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .network import Floats
from .search import Candidate, Move, likeliest
from .tokens import Tokens

BEAM = 8
SPARE_NATS = 1.5  # Beyond the stray price, so that a word outside the vocabulary stays in the running.
ENDING_NATS = 2.5
FREE_CHOICES = 3
STRAYING_ON_NATS = 0.5  # An aside pays its full price once, or it would be forced into the vocabulary.


@dataclass(frozen=True, eq=False)
class Phrasebook:
    """What the recogniser may expect. Prices are in nats of log probability."""

    prices: Mapping[str, float]
    """For each spelling of each phrase."""
    stray_price: float
    """For leaving the vocabulary."""
    numeric: bool = False
    """Any run of digits is free, since Whisper writes "twenty, nineteen" as 2019."""


NO_PHRASES = Phrasebook({}, stray_price=0.0)


@dataclass
class Branch:
    """A fork in the tree of the phrases' tokens."""

    children: dict[int, "Branch"] = field(default_factory=dict)
    price: float | None = None
    """None where no phrase ends."""


class Place(NamedTuple):
    branch: Branch | None
    """None within a word that is not in the vocabulary."""
    straying: bool


class PhraseGuide:
    def __init__(self, phrasebook: Phrasebook, tokens: Tokens) -> None:
        self._tokens = tokens
        self._stray_price = phrasebook.stray_price
        self.beam_nats = phrasebook.stray_price + SPARE_NATS
        self._numeric = phrasebook.numeric
        self._root = Branch()
        self._in_number = Branch(price=0.0)
        for spelling, price in phrasebook.prices.items():
            branch = self._root
            for token in tokens.encode(spelling):
                branch = branch.children.setdefault(token, Branch())
            branch.price = price
        self._openers = np.array(list(self._root.children), np.int64)

    def moves(self, candidate: Candidate, log_probs: Floats) -> Iterator[Move]:
        place = candidate.place if isinstance(candidate.place, Place) else Place(self._root, False)
        openers = self._openers[np.argsort(-log_probs[self._openers])[:BEAM]].tolist()
        inside = place.branch.children if place.branch and place.branch is not self._root else ()
        free = likeliest(log_probs, FREE_CHOICES, self.beam_nats)
        # Ending early must not be a way to avoid the price of the words that are left.
        may_end = candidate.tokens and log_probs[self._tokens.end] > log_probs.max() - ENDING_NATS
        ending = {self._tokens.end} if may_end else set()
        for token in sorted({*free, *openers, *inside} - {self._tokens.end} | ending):
            yield Move(token, *self._step(place, token))

    def survivors(self, ranked: list[Candidate]) -> list[Candidate]:
        kept = [
            candidate for candidate in ranked[:BEAM] if candidate.score > ranked[0].score - self.beam_nats
        ]
        # What Whisper would write unaided stays in the race: an aside pays first and catches up later.
        unaided = max(ranked, key=lambda candidate: candidate.score + candidate.paid)
        return kept if any(candidate is unaided for candidate in kept) else [*kept, unaided]

    def _step(self, place: Place, token: int) -> tuple[float, Place]:
        """The price of `token`, and where it leads."""
        branch, straying = place
        if branch and token in branch.children:
            return 0.0, Place(branch.children[token], straying)
        starts_word = self._tokens.starts_word(token)
        digits = self._numeric and self._tokens.is_digits(token)
        if digits and not starts_word:
            return 0.0, Place(self._in_number, straying)
        if not (starts_word or token == self._tokens.end or self._tokens.is_mark(token)):
            return self._price_of_straying(straying) if branch else 0.0, Place(None, True)
        price = 0.0
        if branch and branch is not self._root:
            price = self._price_of_straying(straying) if branch.price is None else branch.price
            straying = branch.price is None
        if not starts_word:
            return price, Place(self._root, straying)
        if token in self._root.children:
            return price, Place(self._root.children[token], straying)
        if digits:
            return price, Place(self._in_number, straying)
        return price + self._price_of_straying(straying), Place(None, True)

    def _price_of_straying(self, already: bool) -> float:
        return STRAYING_ON_NATS if already else self._stray_price
