"""Writes down one piece of audio of under 30 s, with our own graphs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from ..speech import SAMPLE_RATE_HZ, Alternative, Samples, Word
from .greedy import token_limit, write_greedily
from .network import Floats, Network
from .phrasebook import Phrasebook, PhraseSearch
from .tokens import Tokens
from .tree import Node, TokenTree
from .word_times import timed_words


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...]
    complete: bool
    """False if the decoder looped or ran on, and was stopped."""
    no_speech_probability: float
    readings: tuple[Alternative, ...] = ()
    """With a phrasebook: the whole texts that were in the running, this one first, and their shares."""
    score: float = 0.0
    """With a phrasebook: the text's log probability, less the prices that it paid."""


@dataclass(frozen=True)
class States:
    """Whisper's last layers from the pass that made a transcript, each as [time, width]."""

    encoder: Floats
    decoder: Floats


class Recogniser(Protocol):
    def transcribe(self, samples: Samples, phrasebook: Phrasebook | None = None) -> Transcript: ...


class GraphRecogniser:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self._network = network
        self.tokens = tokens
        self._search = lru_cache(maxsize=8)(lambda phrasebook: PhraseSearch(phrasebook, tokens))

    def transcribe(self, samples: Samples, phrasebook: Phrasebook | None = None) -> Transcript:
        return self.transcribe_with_states(samples, phrasebook)[0]

    def transcribe_with_states(
        self, samples: Samples, phrasebook: Phrasebook | None = None
    ) -> tuple[Transcript, States]:
        search = self._search(phrasebook) if phrasebook else None
        tree, start = self._begin(samples, [*(search.primer if search else ()), *self.tokens.start])
        limit = token_limit(len(samples) / SAMPLE_RATE_HZ)
        readings: tuple[Alternative, ...] = ()
        score = 0.0
        if search:
            candidates, complete = search.run(tree, start, limit)
            written, score = candidates[0].node.since(start), candidates[0].score
            shares = np.exp([candidate.score - score for candidate in candidates])
            readings = tuple(
                Alternative(self.tokens.decode([node.token for node in candidate.node.since(start)]), share)
                for candidate, share in zip(candidates, (shares / shares.sum()).tolist(), strict=True)
            )
        else:
            written, complete = write_greedily(tree, start, self.tokens.end, limit)
        words = timed_words(start, written, self.tokens)
        transcript = Transcript(words, complete, self._no_speech_probability(start), readings, score)
        return transcript, States(tree.audio.states, np.stack([node.state for node in (start, *written)]))

    def english_log_probs(self, samples: Samples, text: str) -> list[float]:
        """How likely each token of `text` is as the transcript of `samples`."""
        tree, start = self._begin(samples, self.tokens.start_for("en"))
        (last,) = tree.grow([(start, self.tokens.encode(text))])
        return [node.log_prob for node in last.since(start)]

    def _begin(self, samples: Samples, opening: list[int]) -> tuple[TokenTree, Node]:
        tree = TokenTree(self._network, self._network.encode(samples))
        (start,) = tree.grow([(None, opening)])
        return tree, start

    def _no_speech_probability(self, node: Node) -> float:
        while node.parent and node.token != self.tokens.start[0]:
            node = node.parent
        return float(np.exp(node.next_log_probs[self.tokens.no_speech]))
