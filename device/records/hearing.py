"""What was heard in one answer, and what the recogniser may know beforehand."""

from itertools import pairwise
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...models.messages import Message
from ...models.paths import Provenance
from ...models.speech import Span, Word

DOUBTFUL_FROM = 0.2
"""A word with this risk of being misheard is scored both ways."""
SHORTEST_PAUSE_S = 0.15  # Shorter silences are mostly the closures of p, t and k.


class Vocabulary(Struct, frozen=True):
    """What a task's answers are made of. It is a set, so that it cannot carry a key or its order."""

    entries: frozenset[str]
    """Written as a transcript would: "7", "21", "March", "polar bear", "A"."""
    closed: bool = True
    """Answers are runs of these entries (digits, months). If not, they are only likelier (animals)."""


class Doubt(Struct, frozen=True):
    """A stretch in which something may have been said that is wrong in the words, or missing from them."""

    span: Span
    reason: Message


class Hearing(Struct, frozen=True, kw_only=True):
    words: tuple[Word, ...]
    speech: tuple[Span, ...] = ()
    """Where the waveform holds speech. Pauses and timed scores come from here, never from word times."""
    duration_s: float = 0.0
    doubts: tuple[Doubt, ...] = ()
    provenance: Provenance = Provenance()
    mended: tuple[Doubt, ...] = ()
    """Passages that the reference path heard in place of the fast one, and why."""
    timed: bool = True
    """False for a typed transcript, whose times only keep its words apart and in order."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def pauses(self) -> tuple[Span, ...]:
        """The silences between the first sound of speech and the last."""
        gaps = (Span(before.end_s, after.start_s) for before, after in pairwise(self.speech))
        return tuple(gap for gap in gaps if gap.duration_s >= SHORTEST_PAUSE_S)

    def with_doubts(self, doubts: tuple[Doubt, ...]) -> Self:
        """With these stretches, and every word in them, in doubt."""
        words = tuple(
            replace(word, doubtful=True, risk=max(word.risk, 0.5))
            if any(one.span.overlap_s(word.span) for one in doubts)
            else word
            for word in self.words
        )
        return replace(self, words=words, doubts=self.doubts + doubts)


def typed_hearing(text: str) -> Hearing:
    """A transcript in the form that scorers and markers take."""
    words = (Word(word, at / 1000, (at + 1) / 1000) for at, word in enumerate(text.split()))
    return Hearing(words=tuple(words), timed=False)
