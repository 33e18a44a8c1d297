"""Listens to free speech, a few sentences at a time."""

from collections.abc import Iterator

import msgspec

from ....models.messages import Message, message
from ....models.speech import Word
from ....models.whisper.recogniser import Transcript
from ...languages.normaliser import tokenize
from .passages import LOOPED, Ear, Passage, not_speech
from .pieces import Piece, sentence_pieces

PHRASE_PAUSE_S = 0.5
SHORTEST_PHRASE_S = 0.25
SPARE_SPEECH_S = 1.3  # An "um" or a false start, which Whisper leaves out. More than this was skipped.
SLOWEST_LETTER_S = 0.12
SLOWEST_SIGN_S = 0.7  # A digit or a spelt letter.
MOST_WORDS_PER_S = 8.0
SPARE_WORDS = 3


def hear_sentences(answer: Piece, ear: Ear, language: str) -> Iterator[Passage]:
    for piece in sentence_pieces(answer):
        yield from _hear(piece, ear, language)


def _hear(piece: Piece, ear: Ear, language: str) -> Iterator[Passage]:
    transcript = ear.transcribe(piece)
    words = [piece.place(word) for word in transcript.words]
    fault = _fault(transcript, piece)
    if (evidence := ear.speech_evidence(piece, transcript)) < 0:
        yield not_speech(piece, evidence)
    elif len(piece.speech) > 1 and (fault or _skipped_a_phrase(piece, words, ear, language)):
        # Whisper loops and skips on halting or repetitive speech, and seldom on a short stretch of it.
        for half in piece.halves():
            yield from _hear(half, ear, language)
    else:
        flagged = tuple(_flagged(word, bool(fault)) for word in words)
        yield Passage(piece, flagged, transcript.states, fault, bool(fault), transcript.log_prob)


def _skipped_a_phrase(piece: Piece, words: list[Word], ear: Ear, language: str) -> bool:
    """Whether speech between pauses has too few words, and gives more when it is heard alone."""
    for phrase in piece.phrases(PHRASE_PAUSE_S):
        own = [word for word in words if phrase.span.start_s <= word.start_s <= phrase.span.end_s]
        speech_s = sum(span.duration_s for span in phrase.speech)
        if phrase != piece and speech_s > SHORTEST_PHRASE_S + sum(map(_slowest_s, own)):
            alone = ear.transcribe(phrase)
            if len(tokenize(alone.words, language)) > len(own) and ear.speech_evidence(phrase, alone) > 0:
                return True
    return False


def _fault(transcript: Transcript, piece: Piece) -> Message | None:
    speech_s = sum(span.duration_s for span in piece.speech)
    if not transcript.complete or len(transcript.words) > SPARE_WORDS + MOST_WORDS_PER_S * speech_s:
        return LOOPED
    stretches = [
        (speech_s, transcript.words),
        *((piece.speech_within_s(word.span), [word]) for word in transcript.words),
    ]
    if any(heard_s > SPARE_SPEECH_S + sum(map(_slowest_s, words)) for heard_s, words in stretches):
        return message("doubt-no-words")
    return None


def _slowest_s(word: Word) -> float:
    return sum(SLOWEST_SIGN_S if char.isdigit() or char.isupper() else SLOWEST_LETTER_S for char in word.text)


def _flagged(word: Word, misheard: bool) -> Word:
    return msgspec.structs.replace(word, confidence=round(word.confidence, 3), doubtful=misheard)
