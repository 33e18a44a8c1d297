"""The one normaliser: written words become tokens that compare equal however they were spelt."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...models.speech import Word
from .lexicon import Lexicon, fold, lexicon_of
from .numbers import continues, extended, value_of

_PIECE = re.compile(r"([0-9]+|[^\W\d_]+(?:['’‘`][^\W\d_]+)*)(?:[.:](?=[0-9])|([\W_]*))")
_CLAUSE_MARK = re.compile(r"[.,;:!?…–—()]|--")
_SENTENCE_MARK = re.compile(r"[.!?]")
_THOUSANDS_MARK = re.compile(r"(?<![\d.,])([1-9]\d{0,2})[.,](?=\d{3}\b)")
LONGEST_GAP_IN_NUMBER_S = 0.7  # "Twenty ... one" after a longer silence is two numbers.


@dataclass(frozen=True)
class Token:
    text: str
    """Folded, without punctuation, and a numeral if it is a number."""
    words: range
    """The indexes of the words that it came from."""
    written: str = ""
    """For showing: with its own case and accents."""
    ends_clause: bool = False
    ends_sentence: bool = False
    ends_question: bool = False
    spelt: bool = False
    """A number that was written in words, and so cannot be a run of digits."""


def tokenize(words: Sequence[Word], language: str) -> tuple[Token, ...]:
    """Without fillers, with contractions opened ("didn't" is "did", "not") and with numbers as numerals."""
    lexicon = lexicon_of(language)
    tokens: list[Token] = []
    for index, word in enumerate(words):
        for token in _split(word.text, index, lexicon):
            if token.text and token.text not in lexicon.fillers:
                _append(tokens, token, words, language)
            elif tokens and token.ends_clause:
                ends_sentence = tokens[-1].ends_sentence or token.ends_sentence
                tokens[-1] = replace(tokens[-1], ends_clause=True, ends_sentence=ends_sentence)
    return tuple(tokens)


def normalise(text: str, language: str) -> tuple[str, ...]:
    """The texts of the tokens of `text`, for keys and word lists."""
    return tuple(token.text for token in tokenize([Word(word, 0, 0) for word in text.split()], language))


def _split(written: str, index: int, lexicon: Lexicon) -> Iterator[Token]:
    words = range(index, index + 1)
    word = _THOUSANDS_MARK.sub(r"\1", unicodedata.normalize("NFKC", written.replace("´", "'")))
    for piece, marks in _PIECE.findall(word) or [("", word)]:
        *before, last = _opened(fold(piece), lexicon)
        yield from (Token(text, words, text) for text in before)
        ends_clause, ends_sentence = bool(_CLAUSE_MARK.search(marks)), bool(_SENTENCE_MARK.search(marks))
        yield Token(last, words, last if before else piece, ends_clause, ends_sentence, "?" in marks)


def _opened(piece: str, lexicon: Lexicon) -> list[str]:
    for ending, meaning in lexicon.contractions.items():
        if piece == ending or ("'" in ending and piece.endswith(ending)):
            return f"{piece.removesuffix(ending)} {meaning}".split()
    return [piece.replace("'", "")]


def _append(tokens: list[Token], token: Token, words: Sequence[Word], language: str) -> None:
    """Add `token`, or lengthen the number that it continues."""
    value = value_of(token.text, language)
    if value is None:
        tokens.append(token)
        return
    lexicon = lexicon_of(language)
    joined = len(tokens) > 1 and tokens[-1].text == lexicon.number_joiner
    start = len(tokens) - 1 - joined
    before = tokens[start] if tokens else token
    if (before.spelt or before.text in lexicon.number_stems) and not before.ends_clause:
        number = lexicon.number_stems.get(before.text) or int(before.text)
        gap_s = words[token.words[0]].start_s - words[tokens[-1].words[-1]].end_s
        # "Ein und zwanzig" is one number, while "twenty and one" is two.
        inverted = joined and bool(lexicon.number_stems) and continues(value, number % 100)
        plain = continues(number, value) and (not joined or number % 100 == 0)
        if (inverted or plain) and gap_s <= LONGEST_GAP_IN_NUMBER_S:
            value = extended(number, value)
            token = replace(token, words=range(before.words.start, token.words.stop))
            del tokens[start:]
    tokens.append(replace(token, text=str(value), written=str(value), spelt=True))
