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
from .tree import Tip, TokenTree
from .word_times import timed_words

MOST_TOKENS_AT_ONCE = 16  # Each takes about 1 MB on its way through the decoder.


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
        tree, (first, *_, start) = self._begin(samples, self.tokens.start)
        limit = token_limit(len(samples) / SAMPLE_RATE_HZ)
        candidates, complete = search(tree, start, guide, self.tokens.end, limit)
        best = candidates[0]
        written = best.tip.node.since(start.node)[: None if complete else end_of_first_round(best.tokens)]
        return Transcript(
            words=timed_words(start.node, written, self.tokens, tree.audio),
            complete=complete,
            no_speech_probability=float(np.exp(first.next_log_probs[self.tokens.no_speech])),
            readings=self._readings(candidates),
            score=best.score,
            log_prob=max(candidate.score + candidate.paid for candidate in candidates),
            states=States(tree.audio.states, np.stack([node.state for node in (start.node, *written)])),
        )

    def weigh(self, samples: Samples, given: str, endings: Sequence[str]) -> list[float]:
        tree, opening = self._begin(samples, self.tokens.start + (self.tokens.encode(given) if given else []))
        runs = [self.tokens.encode(ending) for ending in endings]
        together = max(1, MOST_TOKENS_AT_ONCE // max(map(len, runs)))
        return [
            sum(tip.node.log_prob for tip in tips) + float(tips[-1].next_log_probs[self.tokens.end])
            for at in range(0, len(runs), together)
            for tips in tree.grow([(opening[-1], run) for run in runs[at : at + together]])
        ]

    def english_log_probs(self, samples: Samples, text: str) -> list[float]:
        """How likely each token of `text` is as the transcript of `samples`."""
        tree, opening = self._begin(samples, self.tokens.start_for("en"))
        (tips,) = tree.grow([(opening[-1], self.tokens.encode(text))])
        return [tip.node.log_prob for tip in tips]

    def _readings(self, candidates: list[Candidate]) -> tuple[Alternative, ...]:
        weights = np.exp([candidate.score - candidates[0].score for candidate in candidates])
        return tuple(
            Alternative(self.tokens.decode(candidate.tokens), share)
            for candidate, share in zip(candidates, (weights / weights.sum()).tolist(), strict=True)
        )

    def _begin(self, samples: Samples, opening: list[int]) -> tuple[TokenTree, list[Tip]]:
        tree = TokenTree(self._network, self._network.encode(samples))
        return tree, tree.grow([(None, opening)])[0]
