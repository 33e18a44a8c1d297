"""Speech from a known vocabulary: a beam search in which any other word is allowed, at a price."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from .tokens import Tokens
from .tree import Node, TokenTree

BEAM = 4
BEAM_NATS = 5.0  # A text this far behind the best is dropped.
FREE_CHOICES = 3
STRAYING_ON_NATS = 0.5  # An aside pays its full price once, or it would be forced into the vocabulary.


@dataclass(frozen=True, eq=False)
class Phrasebook:
    """What the recogniser may expect. Prices are in nats of log probability."""

    prices: Mapping[str, float]
    """For each spelling of each phrase."""
    stray_price: float
    """For leaving the vocabulary."""
    primer: str
    """Text in the style that is wanted, which the decoder takes for what was said before."""


@dataclass
class Branch:
    """A place in the tree of the phrases' tokens."""

    children: dict[int, "Branch"] = field(default_factory=dict)
    price: float | None = None
    """None where no phrase ends."""


@dataclass(frozen=True)
class Candidate:
    node: Node
    score: float
    """The log probability, less the prices paid."""
    paid: float
    branch: Branch | None
    """None within a word that is not in the vocabulary."""
    straying: bool = False


class PhraseSearch:
    def __init__(self, phrasebook: Phrasebook, tokens: Tokens) -> None:
        self._tokens = tokens
        self._stray_price = phrasebook.stray_price
        self._root = Branch(price=0.0)
        for spelling, price in phrasebook.prices.items():
            branch = self._root
            for token in tokens.encode(spelling):
                branch = branch.children.setdefault(token, Branch())
            branch.price = price
        self._openers = np.array(list(self._root.children), np.int64)
        self.primer = [tokens.earlier_text, *tokens.encode(phrasebook.primer)] if phrasebook.primer else []

    def run(self, tree: TokenTree, start: Node, limit: int) -> tuple[list[Candidate], bool]:
        """The best texts, best first, and whether they ended of themselves."""
        beam = [Candidate(start, 0.0, 0.0, self._root)]
        ended: list[Candidate] = []
        for _ in range(limit):
            moves = sorted(
                (move for each in beam for move in self._moves(each)), key=lambda move: -move[1].score
            )
            ended += [after for token, after in moves if token == self._tokens.end]
            moves = self._worth_trying([move for move in moves if move[0] != self._tokens.end], ended)
            if not moves:
                return sorted(ended, key=lambda candidate: -candidate.score), True
            nodes = tree.grow([(after.node, [token]) for token, after in moves])
            beam = [
                Candidate(node, after.score, after.paid, after.branch, after.straying)
                for node, (_, after) in zip(nodes, moves, strict=True)
            ]
        best_ended = max((candidate.score for candidate in ended), default=-np.inf)
        return sorted([*ended, beam[0]], key=lambda candidate: -candidate.score), best_ended > beam[0].score

    def _worth_trying(
        self, moves: list[tuple[int, Candidate]], ended: list[Candidate]
    ) -> list[tuple[int, Candidate]]:
        floor = max((candidate.score for candidate in ended), default=-np.inf) - BEAM_NATS
        alive = [move for move in moves if move[1].score > floor]
        if not alive:
            return []
        kept = [move for move in alive[:BEAM] if move[1].score > alive[0][1].score - BEAM_NATS]
        # What Whisper would write unaided stays in the race: an aside pays first and catches up later.
        unaided = max(alive, key=lambda move: move[1].score + move[1].paid)
        return kept if any(move is unaided for move in kept) else [*kept, unaided]

    def _moves(self, candidate: Candidate) -> Iterator[tuple[int, Candidate]]:
        """Each token worth trying next, with the candidate that it would make (still on the old node)."""
        log_probs = candidate.node.next_log_probs[: self._tokens.end + 1]
        openers = self._openers[np.argsort(-log_probs[self._openers])[:BEAM]]
        inside = candidate.branch.children if candidate.branch and candidate.branch is not self._root else ()
        # Few tokens are near the best, and finding those first spares sorting the whole vocabulary.
        likely = np.flatnonzero(log_probs > log_probs.max() - BEAM_NATS)
        free = likely[np.argsort(-log_probs[likely])[:FREE_CHOICES]]
        for token in sorted({*free.tolist(), *openers.tolist(), *inside, self._tokens.end}):
            branch, straying, price = self._after(candidate, token)
            score = candidate.score + float(log_probs[token]) - price
            yield token, Candidate(candidate.node, score, candidate.paid + price, branch, straying)

    def _after(self, candidate: Candidate, token: int) -> tuple[Branch | None, bool, float]:
        """The place in the phrases after `token`, whether that is in an aside, and the price of the step."""
        branch, straying, price = candidate.branch, candidate.straying, 0.0
        if branch and token in branch.children:
            return branch.children[token], straying, 0.0
        starts_word = self._tokens.starts_word(token)
        if not (starts_word or token == self._tokens.end or self._tokens.is_mark(token)):
            return None, True, self._price_of_straying(straying) if branch else 0.0
        if branch and branch is not self._root:
            price = self._price_of_straying(straying) if branch.price is None else branch.price
            straying = branch.price is None
        if not starts_word:
            return self._root, straying, price
        if token in self._root.children:
            return self._root.children[token], straying, price
        return None, True, price + self._price_of_straying(straying)

    def _price_of_straying(self, already: bool) -> float:
        return STRAYING_ON_NATS if already else self._stray_price
