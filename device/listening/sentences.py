"""Listens to free speech, a few sentences at a time."""

from collections.abc import Iterator
from statistics import fmean

import msgspec

from ...models.speech import Word
from ...models.whisper.recogniser import Transcript
from .passages import Passage, Transcribe
from .pieces import Piece, sentence_pieces

DOUBTFUL_BELOW = 0.3
SLOWEST_WORD_S = 2.0  # Of speech, pauses aside. A word that covers more stands for words that were skipped.
MOST_WORDS_PER_S = 8.0
SPARE_WORDS = 3


def hear_sentences(answer: Piece, transcribe: Transcribe) -> Iterator[Passage]:
    for piece in sentence_pieces(answer):
        yield from _hear(piece, transcribe)


def _hear(piece: Piece, transcribe: Transcribe) -> Iterator[Passage]:
    transcript = transcribe(piece)
    fault = _fault(transcript, piece)
    if fault and len(piece.speech) > 1:
        # Whisper loops and skips on halting or repetitive speech, and seldom on a short stretch of it.
        for half in piece.halves():
            yield from _hear(half, transcribe)
    elif is_noise(transcript):
        yield Passage(piece, (), noise=True)
    else:
        words = (_flagged(piece.place(word), bool(fault)) for word in transcript.words)
        yield Passage(piece, tuple(words), fault)


def is_noise(transcript: Transcript) -> bool:
    confidence = fmean(word.confidence for word in transcript.words) if transcript.words else 0.0
    return transcript.no_speech_probability > confidence


def _fault(transcript: Transcript, piece: Piece) -> str:
    speech_s = sum(span.duration_s for span in piece.speech)
    if not transcript.complete or len(transcript.words) > SPARE_WORDS + MOST_WORDS_PER_S * speech_s:
        return "the recogniser looped"
    if speech_s > SLOWEST_WORD_S * max(1, len(transcript.words)) or any(
        piece.speech_within_s(word.span) > SLOWEST_WORD_S + len(word.text) / 10 for word in transcript.words
    ):
        return "some speech gave no words"
    return ""


def _flagged(word: Word, misheard: bool) -> Word:
    doubtful = misheard or word.confidence < DOUBTFUL_BELOW
    return msgspec.structs.replace(word, confidence=round(word.confidence, 3), doubtful=doubtful)
