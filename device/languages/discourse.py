"""Phrases and clauses among tokens."""

from collections.abc import Collection, Iterator, Sequence

from .lexicon import lexicon_of
from .normaliser import Token

LONGEST_PHRASE = 6


def find_phrases(tokens: Sequence[Token], phrases: Collection[str]) -> Iterator[tuple[range, str]]:
    """The positions and text of each of the normalised `phrases`, longest first and never overlapping."""
    texts = [token.text for token in tokens]
    start = 0
    while start < len(texts):
        for stop in range(min(start + LONGEST_PHRASE, len(texts)), start, -1):
            phrase = " ".join(texts[start:stop])
            if phrase in phrases and not any(token.ends_clause for token in tokens[start : stop - 1]):
                yield range(start, stop), phrase
                start = stop - 1
                break
        start += 1


def clauses(tokens: Sequence[Token], language: str) -> Iterator[range]:
    """The positions of each clause: up to a punctuation mark, or to a word such as "but"."""
    openers = lexicon_of(language).clause_openers
    start = 0
    for stop, token in enumerate(tokens, 1):
        if stop == len(tokens) or token.ends_clause or tokens[stop].text in openers:
            yield range(start, stop)
            start = stop
