"""Words, with their times from where the decoder looked as it wrote them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..speech import Word
from .network import Encoded, Floats
from .spectrogram import POSITION_S
from .tokens import Tokens
from .tree import Node


def timed_words(start: Node, written: Sequence[Node], tokens: Tokens, audio: Encoded) -> tuple[Word, ...]:
    """The words in the nodes `written` after `start`."""
    if not written:
        return ()
    # A token was chosen by the node before it, and the last node looks at what follows the text.
    attention = np.stack([node.alignment for node in (start, *written)], axis=1)
    onsets_s = _onsets(attention, audio.lengths) * POSITION_S
    firsts = [at for at, node in enumerate(written) if at == 0 or tokens.starts_word(node.token)]
    words = []
    for first, stop in pairwise([*firsts, len(written)]):
        spoken = [at for at in range(first, stop) if not tokens.is_mark(written[at].token)]
        text = tokens.decode([node.token for node in written[first:stop]])
        if spoken and any(char.isalnum() for char in text):
            confidence = float(np.exp(np.mean([written[at].log_prob for at in spoken])))
            words.append(Word(text, float(onsets_s[first]), float(onsets_s[spoken[-1] + 1]), confidence))
    return tuple(words)


def _onsets(attention: Floats, lengths: NDArray[np.intp]) -> Floats:
    """The position at which each row of [heads, rows, stretches] takes over, by dynamic time warping."""
    attention = attention / (attention.sum(axis=2, keepdims=True) + 1e-9)
    spread = attention.std(axis=1, keepdims=True) + 1e-9
    standing_out = ((attention - attention.mean(axis=1, keepdims=True)) / spread).mean(axis=0)
    gains = np.cumsum(np.repeat(standing_out, lengths, axis=1), axis=1)
    # best[p]: the most that the rows so far can gain from the positions up to p.
    best = gains[0]
    handovers = []
    for row in gains[1:]:
        handovers.append(best - row)
        best = np.maximum.accumulate(handovers[-1]) + row
    onsets = [gains.shape[1]]
    for handover in reversed(handovers):
        onsets.append(int(handover[: onsets[-1]].argmax()) + 1)
    return np.array([0, *onsets[:0:-1]], np.float32)
