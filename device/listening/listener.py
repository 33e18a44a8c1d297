"""The one way from audio to words, for the microphone, files and training."""

from collections.abc import Iterable, Sequence
from threading import RLock

import msgspec
import numpy as np

from ...models.bundle import Bundle
from ...models.paths import Provenance
from ...models.speech import SAMPLE_RATE_HZ, Samples, Span
from ...models.whisper.part import PART_NAME, whisper_paths
from ...models.whisper.recogniser import Recogniser
from ..audio.spans import SpeechFinder, find_speech
from .bursts import BurstReader
from .comparing import compared_paths
from .hearing import Doubt, Hearing, Vocabulary
from .items import hear_items
from .passages import Ear, Memo, Passage
from .phrasebooks import phrasebook_for
from .pieces import Piece, sentence_pieces, whole_answer
from .sentences import hear_sentences

SETTLED_S = 1.5  # After this long, later audio seldom moves the edges of a span.
CATCH_UP_S = 0.25


class Listener:
    def __init__(self, bundle: Bundle, language: str = "en", reference_reason: str = "") -> None:
        self.language = language
        self._paths = whisper_paths(bundle.part(PART_NAME), language, reference_reason)
        self._lock = RLock()
        self._heard_live = Memo()

    def load(self) -> None:
        """Load the models now, so that the first answer need not wait for them."""
        with self._lock:
            self._paths.load()
            find_speech(np.ones(SAMPLE_RATE_HZ // 4, np.float32))

    def listen(self, samples: Samples, vocabulary: Vocabulary | None = None) -> Hearing:
        return self.listen_to(samples, find_speech(samples), vocabulary)

    def listen_to(self, samples: Samples, speech: Sequence[Span], vocabulary: Vocabulary | None) -> Hearing:
        """`listen`, for a caller that has already found the speech."""
        with self._lock:
            answer = whole_answer(samples, speech)
            passages = self._hear(self._paths.load(), samples, answer, vocabulary, self._heard_live.copy())
            reason = next((passage.misheard for passage in passages if passage.worth_a_second_look), "")
            if reason and self._paths.provenance.path == "fast":
                reference = self._paths.reference()
                passages = [
                    again
                    for passage in passages
                    for again in (
                        self._hear(reference, samples, passage.piece, vocabulary, Memo())
                        if passage.worth_a_second_look
                        else [passage]
                    )
                ]
                return _hearing(passages, samples, speech, Provenance("reference", reason))
            return _hearing(passages, samples, speech, self._paths.provenance)

    def listen_again(
        self, samples: Samples, vocabulary: Vocabulary | None, first: Hearing, reason: str
    ) -> Hearing:
        """The whole answer on the reference path. Words on which the two paths differ are doubtful."""
        with self._lock:
            if self._paths.provenance.path == "reference":
                return first
            speech = find_speech(samples)
            passages = self._hear(
                self._paths.reference(), samples, whole_answer(samples, speech), vocabulary, Memo()
            )
        second = _hearing(passages, samples, speech, Provenance("reference", reason))
        words, doubts = compared_paths(second.words, first.words, vocabulary, self.language)
        return msgspec.structs.replace(second, words=words, doubts=second.doubts + doubts)

    def live(self, vocabulary: Vocabulary | None = None) -> "LiveAnswer":
        self._heard_live = Memo()
        return LiveAnswer(self, vocabulary)

    def hear_ahead(self, samples: Samples, settled: Piece, vocabulary: Vocabulary | None) -> None:
        """Recognise the start of an answer that is still being spoken, and keep it for `listen`."""
        with self._lock:
            self._hear(self._paths.load(), samples, settled, vocabulary, self._heard_live)

    def _hear(
        self,
        recogniser: Recogniser,
        samples: Samples,
        answer: Piece,
        vocabulary: Vocabulary | None,
        memo: Memo,
    ) -> list[Passage]:
        if not (vocabulary and vocabulary.entries):
            return list(hear_sentences(answer, Ear(recogniser, samples, None, memo), self.language))
        ear = Ear(recogniser, samples, phrasebook_for(vocabulary, self.language), memo)
        return list(hear_items(answer, BurstReader(ear, vocabulary, self.language)))


class LiveAnswer:
    """An answer that is recognised while it is spoken, with the result that the whole recording would get."""

    def __init__(self, listener: Listener, vocabulary: Vocabulary | None) -> None:
        self._listener = listener
        self._vocabulary = vocabulary
        self._finder = SpeechFinder()
        self._buffer = np.zeros(30 * SAMPLE_RATE_HZ, np.float32)
        self._length = self._examined = 0
        self._heard = Piece((), ())
        self.speech: tuple[Span, ...] = ()

    @property
    def samples(self) -> Samples:
        return self._buffer[: self._length]

    def feed(self, block: Samples) -> None:
        if self._length + len(block) > len(self._buffer):
            self._buffer = np.pad(self._buffer, (0, len(self._buffer) + len(block)))
        self._buffer[self._length :][: len(block)] = block
        self._length += len(block)
        if self._length - self._examined < CATCH_UP_S * SAMPLE_RATE_HZ:
            return
        self._examined = self._length
        self.speech = self._finder.spans(self.samples)
        if (settled := self._settled()) != self._heard:
            self._heard = settled
            self._listener.hear_ahead(self.samples, settled, self._vocabulary)

    def finish(self) -> Hearing:
        self.speech = self._finder.spans(self.samples)
        return self._listener.listen_to(self.samples, self.speech, self._vocabulary)

    def _settled(self) -> Piece:
        answer = whole_answer(self.samples, self.speech)
        count = sum(span.end_s < self._length / SAMPLE_RATE_HZ - SETTLED_S for span in answer.speech)
        if self._vocabulary or count == len(answer.speech):
            return answer[:count]
        # While they talk on, the last piece of free speech is still growing.
        return answer[: sum(len(piece.speech) for piece in list(sentence_pieces(answer))[:-1])]


def _hearing(
    passages: Iterable[Passage], samples: Samples, speech: Sequence[Span], provenance: Provenance
) -> Hearing:
    passages = list(passages)
    noises = {span for passage in passages if not passage.words for span in passage.piece.speech}
    words = tuple(word for passage in passages for word in passage.words)
    return Hearing(
        words=words,
        speech=tuple(span for span in speech if span not in noises) if words else (),
        duration_s=len(samples) / SAMPLE_RATE_HZ,
        doubts=tuple(Doubt(passage.piece.span, passage.misheard) for passage in passages if passage.misheard),
        provenance=provenance,
    )
