"""What was heard in one answer, and what the recogniser may know beforehand."""

from itertools import pairwise

from msgspec import Struct

from ...models.paths import Provenance
from ...models.speech import Span, Word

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
    reason: str


class Hearing(Struct, frozen=True, kw_only=True):
    words: tuple[Word, ...]
    speech: tuple[Span, ...] = ()
    """Where the waveform holds speech. Pauses and timed scores come from here, never from word times."""
    duration_s: float = 0.0
    doubts: tuple[Doubt, ...] = ()
    provenance: Provenance = Provenance()
    timed: bool = True
    """False for a typed transcript, whose times are all zero and mean nothing."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def pauses(self) -> tuple[Span, ...]:
        """The silences between the first sound of speech and the last."""
        gaps = (Span(before.end_s, after.start_s) for before, after in pairwise(self.speech))
        return tuple(gap for gap in gaps if gap.duration_s >= SHORTEST_PAUSE_S)


def typed_hearing(text: str) -> Hearing:
    """A transcript in the form that scorers and markers take."""
    return Hearing(words=tuple(Word(word, 0.0, 0.0) for word in text.split()), timed=False)
