"""An answer as phrases, each with its level and pitch, and how unlike a given voice each one is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...models.speech import Samples, Span
from .pitch import pitch_octaves
from .spectrum import level_dbfs

PHRASE_GAP_S = 0.2
FULL_PHRASE_S = 1.5
LONGEST_PHRASE_S = 3.0
SHORTEST_PHRASE_S = 0.2
MARGIN_S = 0.15
"""Of the room, on each side of a phrase. The speaker model hears every pause shortened to twice this."""
VOICE_SAMPLE_S = 4.0

# One voice strays as far as the first figure, and the second tells of another.
LEVEL_DB = (4.0, 12.0)
OCTAVES = (0.2, 0.8)
MISTRACKED_OCTAVES = 1.5


@dataclass(frozen=True)
class Phrase:
    span: Span
    level_dbfs: float
    octaves: float | None
    samples: Samples
    """With its margins."""


@dataclass(frozen=True)
class Voice:
    level_dbfs: float
    octaves: float | None

    def unlikeness(self, phrase: Phrase, pitch_counts: bool = True) -> float:
        """From 0. At 1 it is enough to doubt the phrase."""
        octaves = abs(phrase.octaves - self.octaves) if phrase.octaves and self.octaves else 0.0
        by_pitch = (
            np.interp(octaves, OCTAVES, (0, 1)) if pitch_counts and octaves < MISTRACKED_OCTAVES else 0.0
        )
        return float(by_pitch + np.interp(abs(phrase.level_dbfs - self.level_dbfs), LEVEL_DB, (0, 1)))

    def sample(self, phrases: Sequence[Phrase]) -> Samples:
        """A few seconds of the phrases that are most like it."""
        typical = next(in_windows(sorted(phrases, key=self.unlikeness), VOICE_SAMPLE_S))
        return np.concatenate([phrase.samples for phrase in typical])


def find_phrases(samples: Samples, speech: Sequence[Span]) -> list[Phrase]:
    """Stretches long enough to have a pitch, and short enough to have one speaker."""
    joined = list(speech[:1])
    for span in speech[1:]:
        if span.start_s - joined[-1].end_s < PHRASE_GAP_S and joined[-1].duration_s < FULL_PHRASE_S:
            joined[-1] = Span(joined[-1].start_s, span.end_s)
        else:
            joined.append(span)
    spans = [part for span in joined if span.duration_s >= SHORTEST_PHRASE_S for part in _parts(span)]
    return [_phrase(span, samples) for span in spans]


def main_voice(phrases: Sequence[Phrase]) -> Voice:
    """The voice that speaks longest."""
    pitches = [(phrase.octaves, phrase) for phrase in phrases if phrase.octaves]
    level = _median([(phrase.level_dbfs, phrase) for phrase in phrases])
    return Voice(level, _median(pitches) if pitches else None)


def in_windows(phrases: Sequence[Phrase], longest_s: float) -> Iterator[list[Phrase]]:
    window: list[Phrase] = []
    length_s = 0.0
    for phrase in phrases:
        phrase_s = phrase.span.duration_s + 2 * MARGIN_S
        if window and length_s + phrase_s > longest_s:
            yield window
            window, length_s = [], 0.0
        window.append(phrase)
        length_s += phrase_s
    yield window


def _parts(span: Span) -> list[Span]:
    count = int(span.duration_s / LONGEST_PHRASE_S) + 1
    edges = np.linspace(span.start_s, span.end_s, count + 1).round(3).tolist()
    return list(map(Span, edges[:-1], edges[1:]))


def _phrase(span: Span, samples: Samples) -> Phrase:
    with_margins = Span(span.start_s - MARGIN_S, span.end_s + MARGIN_S).cut(samples)
    return Phrase(span, level_dbfs(span.cut(samples)), pitch_octaves(span.cut(samples)), with_margins)


def _median(values: Sequence[tuple[float, Phrase]]) -> float:
    weights = [phrase.span.duration_s for _, phrase in values]
    return float(np.quantile([value for value, _ in values], 0.5, weights=weights, method="inverted_cdf"))
