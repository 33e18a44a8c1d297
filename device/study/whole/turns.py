"""A visit as turns, and as exchanges: what the examiner says, and what the person says next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from ....models.speech import Span, Word

SENTENCE_PAUSE_S = 1.2
LONGEST_SENTENCE_WORDS = 30
WAITING_S = 5.0  # An examiner who is silent for so long is waiting for an answer.


class Phrase(Struct, frozen=True):
    """A stretch of one speaker's speech."""

    span: Span
    words: tuple[Word, ...]
    is_examiners: bool = False
    is_sure: bool = True
    """Of whose it is."""


class Exchange(Struct, frozen=True):
    asked: tuple[Phrase, ...]
    replied: tuple[Phrase, ...]
    until_s: float
    """When the examiner next speaks."""

    @property
    def question(self) -> tuple[Word, ...]:
        return tuple(word for phrase in self.asked for word in phrase.words)

    @property
    def reply(self) -> tuple[Word, ...]:
        return tuple(word for phrase in self.replied for word in phrase.words)

    @property
    def asked_span(self) -> Span:
        return Span(self.asked[0].span.start_s, self.asked[-1].span.end_s)


def exchanges_in(phrases: Sequence[Phrase], duration_s: float) -> list[Exchange]:
    """Whatever the person says before the examiner first speaks answers nothing."""
    sides: list[tuple[list[Phrase], list[Phrase]]] = []
    for is_examiners, run in groupby(phrases, lambda phrase: phrase.is_examiners):
        for at, phrase in enumerate(run):
            if is_examiners and (not at or phrase.span.start_s - sides[-1][0][-1].span.end_s > WAITING_S):
                sides.append(([], []))
            if sides:
                sides[-1][not is_examiners].append(phrase)
    ends_s = [*(asked[0].span.start_s for asked, _ in sides[1:]), duration_s]
    return [
        Exchange(tuple(asked), tuple(replied), end_s)
        for (asked, replied), end_s in zip(sides, ends_s, strict=False)
    ]


def sentences_in(words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    start = 0
    for at, word in enumerate(words):
        is_last = at + 1 == len(words) or words[at + 1].start_s - word.end_s > SENTENCE_PAUSE_S
        if (
            is_last
            or word.text.rstrip("\"”'").endswith((".", "?", "!"))
            or at - start >= LONGEST_SENTENCE_WORDS
        ):
            yield tuple(words[start : at + 1])
            start = at + 1


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
