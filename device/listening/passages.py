"""What was heard in one piece of an answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from ...models.speech import Word
from ...models.whisper.recogniser import Transcript
from ..language.normaliser import Token
from .pieces import Piece

Transcribe = Callable[[Piece], Transcript]


@dataclass(frozen=True)
class Passage:
    piece: Piece
    words: tuple[Word, ...]
    """Timed in the recording. None at all means that the sound was not speech, or was only an "um"."""
    misheard: str = ""
    """Why the words may not be all that was said, if there is a sign of that."""
    noise: bool = False


def differences(ours: Sequence[Token], theirs: Sequence[Token]) -> Iterator[tuple[range, range]]:
    """The stretches of tokens in which two readings differ. One of each pair may be empty."""
    for step in Levenshtein.opcodes([token.text for token in ours], [token.text for token in theirs]):
        if step.tag != "equal":
            yield range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
