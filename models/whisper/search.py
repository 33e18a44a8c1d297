"""A beam search that is as narrow as greedy decoding until the decoder hesitates."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np

from .loops import looped_tail
from .network import Floats
from .tree import Tip, TokenTree

FREE_BEAM = 3
FREE_BEAM_NATS = 1.5
SAME_ENDING_TOKENS = 2


@dataclass(frozen=True)
class Candidate:
    tip: Tip
    """Of its last token or, until the decoder has run on that, of the one before."""
    tokens: tuple[int, ...] = ()
    score: float = 0.0
    """The log probability, less the prices paid."""
    paid: float = 0.0
    place: object = None
    """Where the guide has got to."""


class Move(NamedTuple):
    token: int
    price: float = 0.0
    place: object = None


class SearchBias(Protocol):
    """Says which texts are worth following."""

    beam_nats: float
    """A text this far behind the best is dropped."""

    def moves(self, candidate: Candidate, log_probs: Floats) -> Iterable[Move]: ...

    def survivors(self, ranked: list[Candidate]) -> list[Candidate]:
        """Those of the candidates, best first, to go on with. None at all stops the search."""


class FreeSpeech:
    beam_nats = FREE_BEAM_NATS

    def moves(self, candidate: Candidate, log_probs: Floats) -> Iterator[Move]:
        return map(Move, likeliest(log_probs, FREE_BEAM, FREE_BEAM_NATS))

    def survivors(self, ranked: list[Candidate]) -> list[Candidate]:
        if looped_tail(ranked[0].tokens[:-1]):
            return []
        # Texts that have come back together go on alike, so only the best of them is followed.
        by_ending: dict[tuple[int, ...], Candidate] = {}
        for candidate in ranked[:FREE_BEAM]:
            if candidate.score > ranked[0].score - FREE_BEAM_NATS:
                by_ending.setdefault(candidate.tokens[-SAME_ENDING_TOKENS:], candidate)
        return list(by_ending.values())


def likeliest(log_probs: Floats, count: int, within_nats: float) -> list[int]:
    # Few tokens are near the best, and finding those first spares sorting the whole vocabulary.
    near = np.flatnonzero(log_probs > log_probs.max() - within_nats)
    tokens: list[int] = near[np.argsort(-log_probs[near])[:count]].tolist()
    return tokens


def search(
    tree: TokenTree, start: Tip, guide: SearchBias, end_token: int, limit: int
) -> tuple[list[Candidate], bool]:
    """The best texts, best first, and whether the best ended of itself."""
    beam = [Candidate(start)]
    ended: list[Candidate] = []
    for _ in range(limit):
        steps = _ranked(step for candidate in beam for step in _steps(candidate, guide, end_token))
        ended = _ranked([*ended, *(step for step in steps if step.tokens[-1] == end_token)])
        floor = ended[0].score - guide.beam_nats if ended else -np.inf
        ended = [candidate for candidate in ended if candidate.score > floor]
        alive = [step for step in steps if step.tokens[-1] != end_token and step.score > floor]
        if not alive:
            return ended, True
        if not (kept := guide.survivors(alive)):
            break
        grown = tree.grow([(candidate.tip, candidate.tokens[-1:]) for candidate in kept])
        beam = [replace(candidate, tip=tip) for candidate, (tip,) in zip(kept, grown, strict=True)]
    ranked = _ranked([*ended, beam[0]])
    return ranked, ranked[0] is not beam[0]


def _steps(candidate: Candidate, guide: SearchBias, end_token: int) -> Iterator[Candidate]:
    log_probs = candidate.tip.next_log_probs[: end_token + 1]
    for token, price, place in guide.moves(candidate, log_probs):
        score = candidate.score + float(log_probs[token]) - price
        yield Candidate(candidate.tip, (*candidate.tokens, token), score, candidate.paid + price, place)


def _ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)
