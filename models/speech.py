"""Samples, spans and words: what every layer means by speech."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

SAMPLE_RATE_HZ = 16_000

Samples = NDArray[np.float32]
"""Mono audio at `SAMPLE_RATE_HZ`, between -1 and 1."""


class Span(Struct, frozen=True, order=True, gc=False):
    """A stretch of a recording, in seconds from its start."""

    start_s: float
    end_s: float

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s

    def overlap_s(self, other: "Span") -> float:
        return max(0.0, min(self.end_s, other.end_s) - max(self.start_s, other.start_s))

    def cut(self, samples: Samples) -> Samples:
        return samples[max(0, round(self.start_s * SAMPLE_RATE_HZ)) : round(self.end_s * SAMPLE_RATE_HZ)]


class Alternative(Struct, frozen=True):
    """Something else that a word may have been."""

    text: str
    confidence: float


class Word(Struct, frozen=True, gc=False):
    """A word as it was written down, with its case and punctuation."""

    text: str
    start_s: float
    end_s: float
    confidence: float = 1.0
    doubtful: bool = False
    """It may be the machine's mistake: whatever rests on it is scored both ways."""
    alternatives: tuple[Alternative, ...] = ()
    risk: float = 0.0
    """The fitted chance that it was misheard."""

    @property
    def span(self) -> Span:
        return Span(self.start_s, self.end_s)
