"""Listens to a list, one burst of speech at a time.

Given a whole list, Whisper loops, drops items and mends a broken order. Given one burst, it cannot.
"""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from ...models.speech import Alternative, Word
from ...models.whisper.recogniser import Transcript
from ..audio.syllables import syllable_breaks
from ..language.normaliser import tokenize
from .bursts import ANCHORS, Burst, BurstReader
from .hearing import typed_hearing
from .passages import Passage, differences
from .phrasebooks import spoken
from .pieces import Piece

JOINABLE_GAP_S = 0.3  # A shorter silence may lie within a word or a phrase.
LONGEST_JOINED_S = 6.0
JOIN_GAIN_NATS = 1.0
PLAUSIBLE_NATS = -4.0
ANCHOR_SEARCH = 8
NOISE_NATS = -7.5  # The best reading of a cough or a bark is seldom better than this.
EVIDENCE_FOR_A_NAT = 0.2
NEARLY_SPEECH = -0.4
UNCLEAR_SOUND = "a sound could not be made out"
DOUBTFUL_BELOW = 0.9
LEAST_ALTERNATIVE = 0.05

_VOWELS = re.compile(r"[aeiouyäöü]+")
_SILENT_E = re.compile(r"(?<=[aeiou][^aeiou])e\b|(?<=lv)e\b|(?<=nin)e(?=t)")


def hear_items(answer: Piece, reader: BurstReader) -> Iterator[Passage]:
    spans = (answer[index : index + 1] for index in range(len(answer.speech)))
    first = [burst for piece in spans for burst in _separated(reader.read(piece), reader)]
    anchors = reader.anchors(first)
    if len(anchors) < ANCHORS:
        anchors = reader.anchors([reader.reconsider(burst, anchors) for burst in first[:ANCHOR_SEARCH]])
    bursts: list[Burst] = []
    for burst in first:
        bursts.append(reader.reconsider(burst, anchors))
        while len(bursts) > 1 and (joined := _joined(*bursts[-2:], reader, anchors)):
            bursts[-2:] = [joined]
    for burst in bursts:
        yield _passage(burst, reader)


def _passage(burst: Burst, reader: BurstReader) -> Passage:
    score = burst.transcript.score / max(1, len(burst.transcript.words))
    evidence = burst.speech_evidence + EVIDENCE_FOR_A_NAT * (score - NOISE_NATS)
    if evidence < 0:
        return Passage(burst.piece, (), UNCLEAR_SOUND if evidence > NEARLY_SPEECH else "")
    words = [burst.piece.place(word) for word in _weighed(burst.transcript, reader.language)]
    if burst.entries and not _plausible(burst):
        words = [msgspec.structs.replace(word, doubtful=True) for word in words]
    if not burst.transcript.complete:
        return Passage(burst.piece, tuple(words), "the recogniser looped", worth_a_second_look=True)
    lost = _unheard_syllables(burst, reader) > 1
    return Passage(burst.piece, tuple(words), "there were more syllables than words heard" if lost else "")


def _plausible(burst: Burst) -> bool:
    return bool(burst.entries) and burst.transcript.score >= PLAUSIBLE_NATS * len(burst.entries) ** 0.5


def _separated(burst: Burst, reader: BurstReader) -> list[Burst]:
    """Items that were run together, cut between syllables until the words account for them all."""
    if burst.transcript.complete and _unheard_syllables(burst, reader) < 1:
        return [burst]
    span = burst.piece.span
    breaks = syllable_breaks(span.cut(reader.ear.samples))
    if not breaks:
        return [burst]
    # Deep, and near the middle.
    cut_s, _ = max(breaks, key=lambda dip: dip[1] * min(dip[0], span.duration_s - dip[0]) ** 0.5)
    parts = [
        part
        for piece in burst.piece.cut_at(span.start_s + cut_s)
        for part in _separated(reader.read(piece), reader)
    ]
    gained = sum(len(part.entries) for part in parts if part.speech_evidence > 0) > len(burst.entries)
    return parts if gained or not burst.transcript.complete else [burst]


def _unheard_syllables(burst: Burst, reader: BurstReader) -> int:
    if not (reader.vocabulary.closed and burst.entries):
        return 0
    sounded = len(syllable_breaks(burst.piece.span.cut(reader.ear.samples))) + 1
    return sounded - sum(_syllables(entry, reader.language) for entry in burst.entries)


def _syllables(entry: str, language: str) -> int:
    """From the spelling, erring on the high side."""
    word = spoken(entry, language).lower()
    if word.isdigit():
        return 3 * len(word) - 1
    return max(1, len(_VOWELS.findall(_SILENT_E.sub("", word) if language == "en" else word)))


def _joined(before: Burst, after: Burst, reader: BurstReader, anchors: list[Burst]) -> Burst | None:
    """Two bursts as one, if they are halves of a word or of an aside."""
    piece = before.piece + after.piece
    gap_s = after.piece.span.start_s - before.piece.span.end_s
    if gap_s > JOINABLE_GAP_S or piece.span.duration_s > LONGEST_JOINED_S:
        return None
    if _plausible(before) and _plausible(after):
        return None
    joined = reader.reconsider(reader.read(piece), anchors)
    better = joined.transcript.score > before.transcript.score + after.transcript.score + JOIN_GAIN_NATS
    return (
        joined if better and joined.transcript.complete and _unheard_syllables(joined, reader) < 1 else None
    )


def _weighed(transcript: Transcript, language: str) -> Iterator[Word]:
    """Each word with the share of the readings that agree with it, and what the others have in its place."""
    ours = tokenize(transcript.words, language)
    rivals: list[Counter[str]] = [Counter() for _ in transcript.words]
    for reading in transcript.readings[1:]:
        theirs = tokenize(typed_hearing(reading.text).words, language)
        disputed = {
            index: " ".join(theirs[at].text for at in their_range)
            for our_range, their_range in differences(ours, theirs)
            # Words that only they have put the nearest of ours in doubt.
            for token in ours[our_range.start : our_range.stop] or ours[max(0, our_range.start - 1) :][:1]
            for index in token.words
        }
        for index, text in disputed.items():
            rivals[index].update({text: reading.confidence})
    for word, against in zip(transcript.words, rivals, strict=True):
        confidence = 1 - against.total()
        yield msgspec.structs.replace(
            word,
            confidence=round(confidence, 3),
            doubtful=confidence < DOUBTFUL_BELOW or not transcript.complete,
            alternatives=tuple(
                Alternative(text, round(share, 3))
                for text, share in against.most_common()
                if text and share >= LEAST_ALTERNATIVE
            ),
        )
