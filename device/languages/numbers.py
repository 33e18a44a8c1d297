"""Number words as values: "twenty-one", "two thousand and six", "einundzwanzig"."""

import re
from functools import cache

from .lexicon import lexicon_of

LONGEST_NUMBER_WORD = 60


def value_of(word: str, language: str) -> int | None:
    """The value of one folded word, which may be a compound."""
    lexicon = lexicon_of(language)
    if word in lexicon.numbers:
        return lexicon.numbers[word]
    if not lexicon.numbers or len(word) > LONGEST_NUMBER_WORD:
        return None
    parts = _part_pattern(language).findall(word)
    if len(parts) < 2 or "".join(parts) != word or lexicon.number_joiner in (parts[0], parts[-1]):
        return None
    values = lexicon.numbers | lexicon.number_stems
    total = 0
    for part in parts:
        total = extended(total, values.get(part, 0))
    return total


def continues(number: int, following: int) -> bool:
    """Whether a number word goes on with the `number` before it, as in "forty" "two", or starts another."""
    if following in (100, 1000):
        return 0 < number % 1000 < following and (number < 1000 or following == 100)
    if number and number % 100 == 0:
        return 0 < following < (1000 if number % 1000 == 0 else 100)
    return number % 100 >= 20 and number % 10 == 0 and 0 < following < 10


def extended(number: int, following: int) -> int:
    """`number` with one more number word on its end."""
    if following in (100, 1000):
        return number - number % 1000 + (number % 1000 or 1) * following
    return number + following


@cache
def _part_pattern(language: str) -> re.Pattern[str]:
    lexicon = lexicon_of(language)
    parts = sorted({*lexicon.numbers, *lexicon.number_stems, lexicon.number_joiner} - {""}, key=len)
    # Longest first, or "sechzehn" and "nineteen" would be cut short.
    return re.compile("|".join(reversed(parts)))
