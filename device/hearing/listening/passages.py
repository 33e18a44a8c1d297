"""What was heard in one piece of an answer."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ....models.messages import Message, message
from ....models.speech import SAMPLE_RATE_HZ, Samples, Word
from ....models.whisper.phrasebook import Phrasebook
from ....models.whisper.recogniser import Recogniser, States, Transcript
from ..audio.spans import voice_certainty
from .pieces import Piece

LOOPED = message("doubt-looped")
LONGEST_WITH_STATES_S = 300  # Above any one answer. An hour's states would take 400 MB.

SURELY_SPEECH = 0.1  # Whisper's own "no speech" figure. Below this, nothing else need be asked.
NO_SPEECH_WEIGHT = 3.0
CONFIDENCE_WEIGHT = 1.4
LEAST_SPEECH_EVIDENCE = 0.9
NEARLY_SPEECH = -0.5


@dataclass(frozen=True)
class Passage:
    piece: Piece
    words: tuple[Word, ...]
    """Timed in the recording. There are none for a noise, or for a lone "um"."""
    states: States | None = None
    misheard: Message | None = None
    """Why the words may not be all that was said, if there is a sign of that."""
    worth_a_second_look: bool = False
    """The fault may be this recogniser's own, and not in the sound."""
    log_prob: float = 0.0
    """Of the whole reading."""


@dataclass(frozen=True)
class Memo:
    """What the recogniser has already worked out, by the hash of the audio."""

    transcripts: dict[tuple[bytes, Phrasebook | None], Transcript] = field(default_factory=dict)
    weights: dict[tuple[bytes, str, tuple[str, ...]], list[float]] = field(default_factory=dict)
    certainties: dict[bytes, float] = field(default_factory=dict)

    def copy(self) -> "Memo":
        return Memo(dict(self.transcripts), dict(self.weights), dict(self.certainties))


@dataclass(frozen=True)
class Ear:
    """A recogniser at work on one recording."""

    recogniser: Recogniser
    samples: Samples
    phrasebook: Phrasebook | None
    memo: Memo
    give_way: Callable[[], None] = lambda: None
    """Called before each pass of the model, which it may hold up."""

    def transcribe(self, piece: Piece) -> Transcript:
        audio = piece.audio(self.samples)
        key = _digest(audio), self.phrasebook
        if key not in self.memo.transcripts:
            self.give_way()
            transcript = self.recogniser.transcribe(audio, self.phrasebook)
            brief = len(self.samples) <= LONGEST_WITH_STATES_S * SAMPLE_RATE_HZ
            self.memo.transcripts[key] = transcript if brief else replace(transcript, states=None)
        return self.memo.transcripts[key]

    def weigh(self, audio: Samples, given: str, endings: tuple[str, ...]) -> list[float]:
        key = _digest(audio), given, endings
        if key not in self.memo.weights:
            self.give_way()
            self.memo.weights[key] = self.recogniser.weigh(audio, given, endings)
        return self.memo.weights[key]

    def speech_evidence(self, piece: Piece, transcript: Transcript) -> float:
        """Positive for speech and negative for a cough or a bark, for which Whisper also writes words.

        No one of the three signs tells a sneeze from a short word, but together they mostly do.
        """
        if transcript.no_speech_probability < SURELY_SPEECH:
            return math.inf
        audio = piece.audio(self.samples)
        if (key := _digest(audio)) not in self.memo.certainties:
            self.memo.certainties[key] = voice_certainty(audio)
        confidence = sum(word.confidence for word in transcript.words) / max(1, len(transcript.words))
        return (
            -math.log(1.0001 - self.memo.certainties[key])
            - NO_SPEECH_WEIGHT * transcript.no_speech_probability
            + CONFIDENCE_WEIGHT * confidence
            - LEAST_SPEECH_EVIDENCE
        )


def not_speech(piece: Piece, evidence: float) -> Passage:
    """A close call leaves a doubt: a hoarse word must not vanish without a trace."""
    return Passage(piece, (), None, message("doubt-unclear-sound") if evidence > NEARLY_SPEECH else None)


def _digest(audio: Samples) -> bytes:
    return hashlib.sha256(audio.data).digest()
