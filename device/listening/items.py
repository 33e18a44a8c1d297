"""Listens to a list, one burst of speech at a time.

Given a whole list, Whisper loops, drops items and mends a broken order. Given one burst, it cannot.
"""

from collections import Counter
from collections.abc import Iterator

import msgspec

from ...models.speech import Alternative, Word
from ...models.whisper.recogniser import Transcript
from ..language.normaliser import tokenize
from .hearing import typed_hearing
from .passages import Ear, Passage, differences
from .pieces import Piece

JOINABLE_GAP_S = 0.3  # A shorter silence may lie within a word or a phrase.
LONGEST_JOINED_S = 6.0
CLEAR_NATS = -2.5
JOIN_GAIN_NATS = 2.0
DOUBTFUL_BELOW = 0.7
LEAST_ALTERNATIVE = 0.05


def hear_items(answer: Piece, ear: Ear, language: str) -> Iterator[Passage]:
    for piece, transcript in _bursts(answer, ear):
        if ear.speech_evidence(piece, transcript) < 0:
            yield Passage(piece, ())
            continue
        words = tuple(piece.place(word) for word in _weighed(transcript, language))
        yield Passage(piece, words, "" if transcript.complete else "the recogniser looped")


def _bursts(answer: Piece, ear: Ear) -> list[tuple[Piece, Transcript]]:
    heard: list[tuple[Piece, Transcript]] = []
    for index in range(len(answer.speech)):
        piece = answer[index : index + 1]
        heard.append((piece, ear.transcribe(piece)))
        while len(heard) > 1 and (joined := _joined(*heard[-2:], ear)):
            heard[-2:] = [joined]
    return heard


def _joined(
    before: tuple[Piece, Transcript], after: tuple[Piece, Transcript], ear: Ear
) -> tuple[Piece, Transcript] | None:
    piece = before[0] + after[0]
    gap_s = after[0].span.start_s - before[0].span.end_s
    if gap_s > JOINABLE_GAP_S or piece.span.duration_s > LONGEST_JOINED_S:
        return None
    if min(before[1].score, after[1].score) > CLEAR_NATS:
        return None
    transcript = ear.transcribe(piece)
    better = transcript.complete and transcript.score > before[1].score + after[1].score + JOIN_GAIN_NATS
    return (piece, transcript) if better else None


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
