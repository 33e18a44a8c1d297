"""Turns a task's vocabulary into what the recogniser is told.

It is never given the vocabulary as a prompt: that makes it write an entry for every cough and aside.
"""

from functools import lru_cache

from ....models.whisper.phrasebook import Phrasebook
from ...languages.lexicon import lexicon_of
from ...records.hearing import Vocabulary

CLOSED_STRAY_NATS = 3.5
OPEN_STRAY_NATS = 5.5  # Higher, since a large vocabulary's entries are not all weighed a second time.
ASIDE_NATS = 2.0  # "Um" and "sorry" are likelier than other words, and less likely than an item.
SOUND_ALIKE_NATS = 0.5  # "Oh" for zero


@lru_cache(maxsize=8)
def phrasebook_for(vocabulary: Vocabulary, language: str) -> Phrasebook:
    lexicon = lexicon_of(language)
    priced = (
        (lexicon.fillers | lexicon.corrections, ASIDE_NATS),
        (
            {word for word, entry in lexicon.sounds_like.items() if entry in vocabulary.entries},
            SOUND_ALIKE_NATS,
        ),
        ({spelling for entry in vocabulary.entries for spelling in (entry, spoken(entry, language))}, 0.0),
    )
    prices = {
        cased: price
        for phrases, price in priced
        for phrase in sorted(phrases)
        for cased in (phrase, phrase.lower(), phrase.capitalize())
    }
    return Phrasebook(
        prices,
        stray_price=CLOSED_STRAY_NATS if vocabulary.closed else OPEN_STRAY_NATS,
        numeric=any(entry.isdecimal() for entry in vocabulary.entries),
    )


def spoken(entry: str, language: str) -> str:
    """A number as a word, if it is a single one. Whisper writes longer numbers as numerals."""
    words = (word for word, value in lexicon_of(language).numbers.items() if str(value) == entry)
    # The word lists are folded, and Whisper writes umlauts.
    return (
        next(words, entry).replace("fuenf", "fünf").replace("zwoelf", "zwölf").replace("dreissig", "dreißig")
    )
