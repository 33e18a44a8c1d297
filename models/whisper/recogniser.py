"""Writes down one piece of audio of under 30 s, with our own graphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from ..speech import SAMPLE_RATE_HZ, Alternative, Samples, Word
from .loops import end_of_first_round, token_limit
from .network import Floats, Network
from .phrasebook import Phrasebook, PhraseGuide
from .search import Candidate, FreeSpeech, search
from .tokens import Tokens
from .tree import Node, TokenTree
from .word_times import timed_words


@dataclass(frozen=True)
class States:
    """Whisper's last layers from the pass that made a transcript, each as [time, width]."""

    encoder: Floats
    decoder: Floats


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...]
    complete: bool
    """False if the decoder looped or ran on, and was stopped."""
    no_speech_probability: float
    readings: tuple[Alternative, ...] = ()
    """The whole texts that were in the running, this one first, and their shares."""
    score: float = 0.0
    """The text's log probability, less the prices that it paid."""
    log_prob: float = 0.0
    """Of the likeliest text that was tried, whatever its price."""
    states: States | None = None
    """faster-whisper gives none."""


class Recogniser(Protocol):
    def transcribe(self, samples: Samples, phrasebook: Phrasebook | None = None) -> Transcript: ...

    def weigh(self, samples: Samples, given: str, endings: Sequence[str]) -> list[float]:
        """The log probability that each ending, after the `given` text, is all the rest that was said."""


class GraphRecogniser:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self._network = network
        self.tokens = tokens
        self._guide = lru_cache(maxsize=8)(lambda phrasebook: PhraseGuide(phrasebook, tokens))

    def transcribe(self, samples: Samples, phrasebook: Phrasebook | None = None) -> Transcript:
        guide = self._guide(phrasebook) if phrasebook else FreeSpeech()
        tree, start = self._begin(samples, self.tokens.start)
        limit = token_limit(len(samples) / SAMPLE_RATE_HZ)
        candidates, complete = search(tree, start, guide, self.tokens.end, limit)
        written = candidates[0].node.since(start)
        written = written[: len(written) if complete else end_of_first_round(candidates[0].tokens)]
        return Transcript(
            timed_words(start, written, self.tokens),
            complete,
            self._no_speech_probability(start),
            self._readings(candidates),
            candidates[0].score,
            max(candidate.score + candidate.paid for candidate in candidates),
            States(tree.audio.states, np.stack([node.state for node in (start, *written)])),
        )

    def weigh(self, samples: Samples, given: str, endings: Sequence[str]) -> list[float]:
        tree, start = self._begin(samples, self.tokens.start + (self.tokens.encode(given) if given else []))
        return [
            sum(node.log_prob for node in last.since(start)) + float(last.next_log_probs[self.tokens.end])
            for last in tree.grow([(start, self.tokens.encode(ending)) for ending in endings])
        ]

    def english_log_probs(self, samples: Samples, text: str) -> list[float]:
        """How likely each token of `text` is as the transcript of `samples`."""
        tree, start = self._begin(samples, self.tokens.start_for("en"))
        (last,) = tree.grow([(start, self.tokens.encode(text))])
        return [node.log_prob for node in last.since(start)]

    def _readings(self, candidates: list[Candidate]) -> tuple[Alternative, ...]:
        weights = np.exp([candidate.score - candidates[0].score for candidate in candidates])
        return tuple(
            Alternative(self.tokens.decode(candidate.tokens), share)
            for candidate, share in zip(candidates, (weights / weights.sum()).tolist(), strict=True)
        )

    def _begin(self, samples: Samples, opening: list[int]) -> tuple[TokenTree, Node]:
        tree = TokenTree(self._network, self._network.encode(samples))
        (start,) = tree.grow([(None, opening)])
        return tree, start

    def _no_speech_probability(self, node: Node) -> float:
        while node.parent and node.token != self.tokens.start[0]:
            node = node.parent
        return float(np.exp(node.next_log_probs[self.tokens.no_speech]))
