"""Whether two stretches of speech differ by more than one person's voice does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from .spectrum import Floats

# The cosine distance between two samples of one voice. It shrinks as each grows.
USUAL_DISTANCE = 0.026
DISTANCE_BY_SECOND = 0.022
TELLING_DISTANCE = 0.045
"""This much more than usual tells of another voice."""
SURELY_SAME = 0.5  # A companion's answer, once pooled with the person's, would hide their next.

CLEAR_SNR_DB = 30.0
# Noise changes a print, most of all against one that was taken in quiet.
DISTANCE_BY_NOISE_DB = 0.001
DISTANCE_BY_NOISE_CHANGE_DB = 0.004


@dataclass(frozen=True)
class Voice:
    """A sample of a voice: one phrase, or several pooled."""

    print: Floats
    seconds: float
    noise_db: float
    """How far its signal-to-noise ratio falls short of `CLEAR_SNR_DB`."""
    says: str = ""

    @classmethod
    def pooled(cls, voices: Sequence[Self]) -> Self:
        """A print depends on the words too, so the same ones again tell no more of their speaker."""
        times = Counter(voice.says for voice in voices if voice.says)
        seconds = np.array([voice.seconds / times.get(voice.says, 1) for voice in voices], np.float32)
        shares = seconds / seconds.sum()
        return cls(
            shares @ [voice.print for voice in voices],
            float(seconds.sum()),
            float(shares @ [voice.noise_db for voice in voices]),
        )

    def distance(self, other: Self) -> float:
        return float(1 - self.print @ other.print / np.linalg.norm(self.print) / np.linalg.norm(other.print))

    def unlikeness(self, other: Self) -> float:
        """About 0 for two samples of one voice. From 1, they count as two voices."""
        usual = (
            USUAL_DISTANCE
            + DISTANCE_BY_SECOND * (1 / self.seconds + 1 / other.seconds)
            + DISTANCE_BY_NOISE_DB * max(self.noise_db, other.noise_db)
            + DISTANCE_BY_NOISE_CHANGE_DB * abs(self.noise_db - other.noise_db)
        )
        return (self.distance(other) - usual) / TELLING_DISTANCE


def commonest(voices: Sequence[Voice]) -> Voice:
    """The voice that most of the samples share, pooled. Of two that differ, it is the earlier."""
    central = min(voices, key=lambda voice: round(sum(map(voice.distance, voices)), 4))
    return Voice.pooled([voice for voice in voices if voice.unlikeness(central) < SURELY_SAME])
