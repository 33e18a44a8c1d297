"""Cuts a recording at its pauses into pieces for the recogniser, and leaves out the long silences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import msgspec
import numpy as np

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span, Word

MARGIN_S = 0.4  # Kept on each side of speech, for faint words and the faint ends of words.
FULL_PIECE_S = 20.0  # Longer pieces cost more for each word, and shorter ones have less context.
LONGEST_SPAN_S = 25.0
QUIET_FRAME_SAMPLES = 800
WITHIN_WORD_GAP_S = 0.15


@dataclass(frozen=True)
class Piece:
    speech: tuple[Span, ...]
    kept: tuple[Span, ...]
    """For each span of speech, the audio that goes with it. They never overlap, here or with other pieces."""

    def __add__(self, later: "Piece") -> "Piece":
        return Piece(self.speech + later.speech, self.kept + later.kept)

    def __getitem__(self, spans: slice) -> "Piece":
        return Piece(self.speech[spans], self.kept[spans])

    @property
    def span(self) -> Span:
        return Span(self.speech[0].start_s, self.speech[-1].end_s)

    @property
    def gaps_s(self) -> list[float]:
        return [after.start_s - before.end_s for before, after in pairwise(self.speech)]

    def audio(self, samples: Samples) -> Samples:
        return np.concatenate([span.cut(samples) for span in self.kept])

    def within(self, margin_s: float) -> "Piece":
        """With no more than `margin_s` of audio around each span."""
        kept = (
            Span(max(kept.start_s, speech.start_s - margin_s), min(kept.end_s, speech.end_s + margin_s))
            for speech, kept in zip(self.speech, self.kept, strict=True)
        )
        return Piece(self.speech, tuple(kept))

    def cut_at(self, time_s: float) -> tuple["Piece", "Piece"]:
        """A single span of speech as two."""
        (speech,), (kept,) = self.speech, self.kept
        return (
            Piece((Span(speech.start_s, time_s),), (Span(kept.start_s, time_s),)),
            Piece((Span(time_s, speech.end_s),), (Span(time_s, kept.end_s),)),
        )

    def phrases(self, pause_s: float) -> list["Piece"]:
        cuts = [index for index, gap_s in enumerate(self.gaps_s, start=1) if gap_s >= pause_s]
        return [self[start:stop] for start, stop in pairwise([0, *cuts, len(self.speech)])]

    def halves(self) -> tuple["Piece", "Piece"]:
        """Cut at the longest pause."""
        cut = int(np.argmax(self.gaps_s)) + 1
        return self[:cut], self[cut:]

    def place(self, word: Word) -> Word:
        """Move a word's times from the piece's audio to the recording, and out of its pauses."""
        stretches = list(self._stretches(word.span))
        # A stretch that the word misses has a negative length, least so for the nearest.
        start_s, end_s, speech = max(stretches, key=lambda stretch: stretch[1] - stretch[0])
        for other_start_s, other_end_s, _ in stretches:
            near = other_start_s - end_s < WITHIN_WORD_GAP_S and start_s - other_end_s < WITHIN_WORD_GAP_S
            if near and other_end_s > other_start_s and end_s > start_s:
                start_s, end_s = min(start_s, other_start_s), max(end_s, other_end_s)
        start_s = min(start_s, speech.end_s)
        return msgspec.structs.replace(word, start_s=round(start_s, 3), end_s=round(max(start_s, end_s), 3))

    def speech_within_s(self, span: Span) -> float:
        """How much of a span of the piece's audio is speech."""
        return sum(max(0.0, end_s - start_s) for start_s, end_s, _ in self._stretches(span))

    def _stretches(self, span: Span) -> Iterator[tuple[float, float, Span]]:
        """Where a span of the piece's audio starts and ends within each span of speech."""
        offset_s = 0.0
        for speech, kept in zip(self.speech, self.kept, strict=True):
            shift_s = kept.start_s - offset_s
            yield max(speech.start_s, span.start_s + shift_s), min(speech.end_s, span.end_s + shift_s), speech
            offset_s += kept.duration_s


def whole_answer(samples: Samples, speech: Sequence[Span]) -> Piece:
    spans = [short for span in speech for short in _shortened(samples, span)]
    middles = [(before.end_s + after.start_s) / 2 for before, after in pairwise(spans)]
    limits = pairwise([0.0, *middles, len(samples) / SAMPLE_RATE_HZ])
    kept = [
        Span(max(low_s, span.start_s - MARGIN_S), min(high_s, span.end_s + MARGIN_S))
        for span, (low_s, high_s) in zip(spans, limits, strict=False)
    ]
    return Piece(tuple(spans), tuple(kept))


def sentence_pieces(answer: Piece) -> Iterator[Piece]:
    """Each cut depends only on the speech near it, so a growing recording keeps its earlier pieces."""
    ends_s = np.cumsum([0.0, *(span.duration_s for span in answer.kept)])
    gaps_s = np.array(answer.gaps_s)
    first = 0
    while first < len(answer.speech):
        stop = max(first + 1, int(np.searchsorted(ends_s, ends_s[first] + FULL_PIECE_S, "right")) - 1)
        if stop < len(answer.speech):
            # A long pause is the safest cut, but one near the start would leave a scrap.
            fullness = np.minimum(2 * (ends_s[first + 1 : stop + 1] - ends_s[first]) / FULL_PIECE_S, 1)
            stop = first + 1 + int(np.argmax(np.minimum(gaps_s[first:stop], 1.0) * fullness**2))
        yield answer[first:stop]
        first = stop


def _shortened(samples: Samples, span: Span) -> Iterator[Span]:
    """Speech that would overfill Whisper's window without a pause is cut where it is quietest."""
    while span.duration_s > LONGEST_SPAN_S:
        search = Span(span.start_s + FULL_PIECE_S / 2, span.start_s + FULL_PIECE_S)
        frames = search.cut(samples)[: round(search.duration_s) * SAMPLE_RATE_HZ - QUIET_FRAME_SAMPLES]
        quietest = int(np.square(frames.reshape(-1, QUIET_FRAME_SAMPLES)).sum(axis=1).argmin())
        cut_s = search.start_s + (quietest + 0.5) * QUIET_FRAME_SAMPLES / SAMPLE_RATE_HZ
        yield Span(span.start_s, cut_s)
        span = Span(cut_s, span.end_s)
    yield span
