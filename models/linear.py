"""A weighted sum of an answer's words and markers. It is exact, so it is its own reference."""

import math
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct

from .trees import Logits

WEIGHTS_FILE = "linear.json"
BUCKETS = 2**15  # Few enough that a bucket does not give away a word that one person let slip.
MOST_SD = 3.0

Reading = tuple[str, Mapping[str, float | None]]
"""An answer's normalised text, and its markers."""


def bucket_of(word: str) -> int:
    return zlib.crc32(word.encode()) % BUCKETS


class Terms(Struct, frozen=True):
    """Turns an answer into numbers: TF-IDF of length 1, and markers in standard deviations."""

    rarities: dict[int, float] = {}
    """The IDF of each bucket that the cohort used."""
    markers: dict[str, tuple[float, float]] = {}
    """The mean and standard deviation of each."""

    def of_words(self, text: str) -> dict[int, float]:
        counts = Counter(filter(self.rarities.__contains__, map(bucket_of, text.split())))
        values = {bucket: (1 + math.log(count)) * self.rarities[bucket] for bucket, count in counts.items()}
        length = math.hypot(*values.values())
        return {bucket: value / length for bucket, value in values.items()}

    def of_markers(self, values: Mapping[str, float | None]) -> dict[str, float]:
        """A missing one counts as average."""
        return {
            name: 0.0
            if (value := values.get(name)) is None
            else min(max((value - mean) / sd, -MOST_SD), MOST_SD)
            for name, (mean, sd) in self.markers.items()
        }


class LinearModel(Struct, frozen=True):
    terms: Terms
    word_weights: dict[int, float]
    marker_weights: dict[str, float]
    intercept: float

    def parts(self, reading: Reading) -> tuple[dict[int, float], dict[str, float]]:
        """What each bucket and each marker adds to the log-odds."""
        words, markers = self.terms.of_words(reading[0]), self.terms.of_markers(reading[1])
        return (
            {bucket: value * self.word_weights[bucket] for bucket, value in words.items()},
            {name: value * self.marker_weights[name] for name, value in markers.items()},
        )

    def logits(self, readings: Sequence[Reading]) -> Logits:
        parts = map(self.parts, readings)
        return np.array([self.intercept + sum(words.values()) + sum(more.values()) for words, more in parts])
