"""From one speaker's lines to their words. What the typist could not make out is a doubt."""

import re
from collections.abc import Iterator, Sequence

from ....models.messages import message
from ....models.speech import Span, Word
from ...languages.lexicon import fold
from ...records.hearing import Doubt, Hearing
from .lines import Line, marks

TYPED_WORD_S = 0.001
GAP_S = 1.5  # What a typist could not make out is taken to be a few words long.
LISTED_WORDS = 3  # A line that is no longer than this is an item of a list, and not wrapped prose.
NOTE = re.compile(
    r"(\[[^]]{0,500}]|(?<!\w)\({1,2}[^)]{0,500}\)+(?!\w)|<[^>]{0,500}>|\{[^}]{0,500}}"
    r"|\b[xX]{3}\b|(?<!\w)\?{3,})"
)
NOT_MADE_OUT = message("doubt-not-made-out")


def untimed_hearing(lines: Sequence[Line]) -> Hearing:
    texts = [line.text for line in lines]
    spoken = "".join(text + (", " if _is_item(text) else " ") for text in texts[:-1]) + "".join(texts[-1:])
    words: list[Word] = []
    doubts: list[Doubt] = []
    now_s = 0.0
    for word in _words("" if fold(spoken).strip(" .") in marks("blank") else spoken):
        span = Span(now_s, now_s := round(now_s + (TYPED_WORD_S if word else GAP_S), 3))
        if word:
            words.append(Word(word, span.start_s, span.end_s))
        else:
            doubts.append(Doubt(span, NOT_MADE_OUT))
    return Hearing(words=tuple(words), doubts=tuple(doubts), timed=False)


def timed_hearing(lines: Sequence[Line], within: Span) -> Hearing:
    """Of lines that are single words. Times count from the start of `within`."""
    words: list[Word] = []
    doubts: list[Doubt] = []
    speech: dict[Span, None] = {}
    for line in lines:
        assert line.span
        span = Span(
            *(round(max(0, at_s - within.start_s), 6) for at_s in (line.span.start_s, line.span.end_s))
        )
        found = list(_words(line.text))
        words += [Word(word, span.start_s, span.end_s) for word in found if word]
        doubts += [Doubt(span, NOT_MADE_OUT)] * ("" in found)
        speech |= {span: None} if found else {}
    return Hearing(
        words=tuple(words), speech=tuple(speech), duration_s=within.duration_s, doubts=tuple(doubts)
    )


def without_notes(text: str) -> str:
    return " ".join(filter(None, _words(text)))


def _is_item(text: str) -> bool:
    said = without_notes(text)
    return len(said.split()) <= LISTED_WORDS and said[-1:].isalnum()


def _words(text: str) -> Iterator[str]:
    """An empty one for each gap."""
    for at, piece in enumerate(NOTE.split(text)):
        if at % 2 == 0:
            yield from piece.split()
        elif "?" in piece or any(mark in fold(piece) for mark in marks("gap")):
            yield ""
