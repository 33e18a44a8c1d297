"""Turns a task's vocabulary into what the recogniser is told."""

import hashlib
from functools import lru_cache

from ...models.whisper.phrasebook import Phrasebook
from ..language.lexicon import lexicon_of
from .hearing import Vocabulary

CLOSED_STRAY_NATS = 7.0
OPEN_STRAY_NATS = 4.0
ASIDE_NATS = 3.0  # "Um" and "sorry" are likelier than other words, and less likely than an item.
PRIMER_ITEMS = 10


@lru_cache(maxsize=8)
def phrasebook_for(vocabulary: Vocabulary, language: str) -> Phrasebook:
    lexicon = lexicon_of(language)
    sound_alikes = {word for word, entry in lexicon.sounds_like.items() if entry in vocabulary.entries}
    asides = lexicon.fillers | lexicon.corrections | sound_alikes
    items = {
        spelling for entry in vocabulary.entries for spelling in (entry, *_number_words(entry, language))
    }
    return Phrasebook(
        prices={
            cased: price
            for phrases, price in ((asides, ASIDE_NATS), (items, 0.0))
            for phrase in sorted(phrases)
            for cased in (phrase, phrase.lower(), phrase.capitalize())
        },
        stray_price=CLOSED_STRAY_NATS if vocabulary.closed else OPEN_STRAY_NATS,
        primer=_primer(vocabulary),
    )


def _primer(vocabulary: Vocabulary) -> str:
    """A few entries as a list, in an order that means nothing."""
    shuffled = sorted(vocabulary.entries, key=lambda entry: hashlib.sha256(entry.encode()).digest())
    return f"{', '.join(shuffled[:PRIMER_ITEMS])}."


def _number_words(entry: str, language: str) -> list[str]:
    """Those of one word. Whisper writes longer numbers as numerals."""
    words = [word for word, value in lexicon_of(language).numbers.items() if str(value) == entry]
    return words + [word.replace("ue", "ü").replace("oe", "ö") for word in words]
