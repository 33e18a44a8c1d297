"""Reads one burst of speech from a list, and weighs it again if it is unclear."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ....models.speech import SAMPLE_RATE_HZ, Alternative, Samples, Word
from ....models.whisper.recogniser import Transcript
from ...languages.normaliser import normalise
from ...records.hearing import Vocabulary, typed_hearing
from ..audio.syllables import syllable_breaks
from ..audio.voice import Voicing, voice_of
from .comparing import comparable
from .passages import Ear
from .phrasebooks import spoken
from .pieces import Piece

LONGEST_ITEM_S = 1.1
CLEAR_SHARE = 0.97
CLEAR_NATS = -3.0
ANCHORS = 3
FEW_ENTRIES = 24  # So few are all weighed, and not only those that the first reading thought of.
SAID_TIMES = 2
MARGIN_S = 0.15
STRAY_NATS = 5.0
NATS_FOR_AN_ANCHOR = 1.0  # Each makes the entries about this much likelier, which a price must make up for.
FILLER_DISCOUNT_NATS = 1.5


@dataclass(frozen=True)
class Sound:
    """What the waveform says of a burst, whatever it is read as."""

    samples: Samples

    @cached_property
    def voice(self) -> Voicing:
        return voice_of(self.samples)

    @cached_property
    def syllable_breaks(self) -> list[tuple[float, float]]:
        return syllable_breaks(self.samples)


@dataclass(frozen=True)
class Burst:
    piece: Piece
    sound: Sound
    transcript: Transcript
    entries: tuple[str, ...]
    """What it was read as, if that is nothing but entries."""
    share: float
    """Of the readings, those that say the same."""
    speech_evidence: float

    @property
    def clear(self) -> bool:
        return bool(self.entries) and self.share >= CLEAR_SHARE and self.transcript.score >= CLEAR_NATS


class BurstReader:
    def __init__(self, ear: Ear, vocabulary: Vocabulary, language: str) -> None:
        self.ear = ear
        self.vocabulary = vocabulary
        self.language = language
        self._entries = _by_tokens(vocabulary, language)

    def read(self, piece: Piece) -> Burst:
        transcript = self.ear.transcribe(piece)
        sound = Sound(piece.span.cut(self.ear.samples))
        return self._burst(piece, sound, transcript, self.ear.speech_evidence(piece, transcript))

    def anchors(self, bursts: Sequence[Burst]) -> list[Burst]:
        """A few clear items of the answer, in an order that cannot suggest the next."""
        singles = {
            burst.entries: burst for burst in reversed(bursts) if burst.clear and len(burst.entries) == 1
        }
        first = sorted(singles.values(), key=lambda burst: burst.piece.span)[:ANCHORS]
        return sorted(first, key=lambda burst: hashlib.sha256(burst.entries[0].encode()).digest())

    def reconsider(self, burst: Burst, anchors: Sequence[Burst]) -> Burst:
        """Weigh a short, unclear burst after the person's own clear items, and said twice.

        The items teach Whisper the voice and the kind of word. Together that removes two errors in three.
        """
        if burst.clear or burst.piece.span.duration_s > LONGEST_ITEM_S or len(burst.transcript.words) > 2:
            return burst
        prices = self._options(burst, ANCHORS - len(anchors))
        pieces = [anchor.piece for anchor in anchors] + [burst.piece] * SAID_TIMES
        silence = np.zeros(round(MARGIN_S * SAMPLE_RATE_HZ), np.float32)
        audio = [
            part for piece in pieces for part in (piece.within(MARGIN_S).audio(self.ear.samples), silence)
        ]
        given = " ".join(f"{self._written(anchor.entries[0])}." for anchor in anchors)
        endings = tuple(" ".join([f"{option}."] * SAID_TIMES) for option in prices)
        log_probs = self.ear.weigh(np.concatenate(audio), given, endings)
        scores = np.subtract(log_probs, list(prices.values()))
        weights = np.exp(scores - scores.max())
        shares = Counter(dict(zip(prices, (weights / weights.sum()).tolist(), strict=True)))
        readings = tuple(Alternative(*reading) for reading in shares.most_common())
        whole = (0.0, sum(span.duration_s for span in burst.piece.kept))
        words = tuple(Word(text, *whole) for text in f"{readings[0].text}.".split())
        transcript = replace(
            burst.transcript,
            words=words,
            complete=True,
            readings=readings,
            score=float(scores.max()),
            log_prob=max(log_probs),
        )
        return self._burst(burst.piece, burst.sound, transcript, burst.speech_evidence)

    def _options(self, burst: Burst, missing_anchors: int) -> dict[str, float]:
        """What the burst may be, each with its price."""
        few = len(self.vocabulary.entries) <= FEW_ENTRIES
        prices = {self._written(entry): 0.0 for entry in sorted(self.vocabulary.entries) if few}
        stray_price = STRAY_NATS + missing_anchors * NATS_FOR_AN_ANCHOR
        for reading in burst.transcript.readings:
            tokens = self._said(reading.text)
            if tokens in self._entries:
                prices[self._written(self._entries[tokens])] = 0.0
            elif self._entries_in(tokens):
                prices[reading.text.strip(".,!?").capitalize()] = 0.0
            else:
                prices[reading.text.strip(".,!?").capitalize()] = stray_price - (
                    0 if tokens else FILLER_DISCOUNT_NATS
                )
        return prices

    def _burst(self, piece: Piece, sound: Sound, transcript: Transcript, speech_evidence: float) -> Burst:
        said = [self._said(reading.text) for reading in transcript.readings]
        share = sum(
            reading.confidence
            for reading, tokens in zip(transcript.readings, said, strict=True)
            if tokens == said[0]
        )
        return Burst(piece, sound, transcript, self._entries_in(said[0]), share, speech_evidence)

    def _entries_in(self, tokens: tuple[str, ...]) -> tuple[str, ...]:
        runs = [tokens] if tokens in self._entries else [(token,) for token in tokens]
        return tuple(self._entries[run] for run in runs) if all(run in self._entries for run in runs) else ()

    def _said(self, text: str) -> tuple[str, ...]:
        tokens = comparable(typed_hearing(text).words, self.vocabulary, self.language)
        return tuple(token.text for token in tokens)

    def _written(self, entry: str) -> str:
        return spoken(entry, self.language).capitalize()


@lru_cache(maxsize=8)
def _by_tokens(vocabulary: Vocabulary, language: str) -> dict[tuple[str, ...], str]:
    return {normalise(entry, language): entry for entry in sorted(vocabulary.entries)}
