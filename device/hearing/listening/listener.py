"""The one way from audio to words, for the microphone, files and training."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Lock, RLock

import numpy as np
from msgspec.structs import replace

from ....models.bundle import Bundle
from ....models.messages import Message
from ....models.paths import Provenance
from ....models.speech import SAMPLE_RATE_HZ, Samples, Span
from ....models.whisper.part import PART_NAME, SECOND_PART_NAME, load_second, whisper_paths
from ....models.whisper.phrasebook import NO_PHRASES
from ....models.whisper.recogniser import Recogniser, States
from ...records.hearing import Doubt, Hearing, Vocabulary
from ..audio.spans import find_speech
from .bursts import BurstReader
from .comparing import weighed_together
from .items import hear_items
from .live import LiveAnswer
from .passages import Ear, Memo, Passage
from .phrasebooks import phrasebook_for
from .pieces import Piece, whole_answer
from .risk import with_risks
from .sentences import hear_sentences


class Listener:
    def __init__(self, bundle: Bundle, language: str = "en", reference_reason: Message | None = None) -> None:
        self.language = language
        self._paths = whisper_paths(bundle.part(PART_NAME), language, reference_reason)
        self._lock = RLock()
        self._heard_live = Memo()
        self._second_part = (
            bundle.part(SECOND_PART_NAME) if SECOND_PART_NAME in bundle and not reference_reason else None
        )
        self._second_model: Recogniser | None = None
        self._second_lock = Lock()

    def load(self) -> None:
        """Load the models now, so that the first answer need not wait for them."""
        with self._lock:
            self._paths.load()
            find_speech(np.random.default_rng(0).random(SAMPLE_RATE_HZ // 4, np.float32))

    def listen(self, samples: Samples, vocabulary: Vocabulary | None = None) -> Hearing:
        return self.listen_to(samples, find_speech(samples), vocabulary)

    def listen_to(self, samples: Samples, speech: Sequence[Span], vocabulary: Vocabulary | None) -> Hearing:
        """`listen`, for a caller that has already found the speech."""
        return self._hearing(*self._passages(samples, speech, vocabulary), samples, speech, vocabulary)

    def skim(self, samples: Samples, speech: Sequence[Span]) -> Hearing:
        """For speech that is not scored, such as an examiner's. Nothing is heard twice."""
        with self._lock:
            passages = hear_passages(
                self._paths.load(), samples, whole_answer(samples, speech), None, self.language, Memo()
            )
        return self._hearing(passages, (), samples, speech, None)

    def listen_with_states(
        self, samples: Samples, speech: Sequence[Span], vocabulary: Vocabulary | None
    ) -> tuple[Hearing, States | None]:
        """`listen_to`, with Whisper's states for all the speech that gave words, end to end."""
        passages, mended = self._passages(samples, speech, vocabulary)
        with self._lock:
            # faster-whisper has no states to give, and any phrasebook makes our own graphs run.
            found = [
                passage.states
                or self._paths.load().transcribe(passage.piece.audio(samples), NO_PHRASES).states
                for passage in passages
                if passage.words
            ]
        layers = zip(*((states.encoder, states.decoder) for states in found if states), strict=True)
        joined = [np.concatenate(layer) for layer in layers]
        return self._hearing(passages, mended, samples, speech, vocabulary), States(
            *joined
        ) if joined else None

    @property
    def has_second(self) -> bool:
        """It loads the second recogniser, if the bundle has one and the device has room."""
        return self._second() is not None

    def listen_again(
        self,
        samples: Samples,
        vocabulary: Vocabulary | None,
        first: Hearing,
        reason: Message,
        check: Callable[[], None] = lambda: None,
    ) -> Hearing:
        """The whole answer, by the second recogniser or else on the reference path, weighed against `first`.

        Other listening goes before each pass of the second recogniser. `check` may cancel it there.
        """

        def give_way() -> None:
            with self._lock:
                check()

        speech = find_speech(samples)
        answer = whole_answer(samples, speech)
        by_second = self._by_second(
            lambda model: hear_passages(model, samples, answer, vocabulary, self.language, Memo(), give_way)
        )
        if second := by_second is not None:
            passages = by_second or []
            provenance = replace(first.provenance, careful=True)
        elif self._paths.provenance.path == "reference":
            return first
        else:
            with self._lock:
                passages = self._paths.on_reference(
                    lambda model: hear_passages(model, samples, answer, vocabulary, self.language, Memo())
                )
            provenance = Provenance("reference", reason)
        again = self._hearing(passages, (), samples, speech, vocabulary, is_second=second)
        return replace(
            weighed_together(again, first, vocabulary, self.language, second), provenance=provenance
        )

    def _by_second(self, hear: Callable[[Recogniser], list[Passage]]) -> list[Passage] | None:
        """None if there is none. One that fails, as for want of memory, is not used again."""
        model = self._second()
        with self._second_lock:
            try:
                return hear(model) if model else None
            except CancelledError:
                raise
            except Exception:  # noqa: BLE001 - onnxruntime's errors have no narrower common base
                self._second_model = None
                return None

    def _second(self) -> Recogniser | None:
        with self._second_lock:
            if self._second_part:
                part, self._second_part = self._second_part, None
                # It is an extra: whatever is wrong with it, the reference path stands in.
                with suppress(Exception):
                    self._second_model = load_second(part, self.language)
            return self._second_model

    def live(self, vocabulary: Vocabulary | None = None) -> LiveAnswer:
        """An answer to recognise while it is spoken. Until the next one, `listen` reuses that work."""
        memo = self._heard_live = Memo()

        def hear_ahead(samples: Samples, settled: Piece) -> None:
            with self._lock:
                hear_passages(self._paths.load(), samples, settled, vocabulary, self.language, memo)

        return LiveAnswer(
            hear_ahead, lambda samples, speech: self.listen_to(samples, speech, vocabulary), bool(vocabulary)
        )

    def _passages(
        self, samples: Samples, speech: Sequence[Span], vocabulary: Vocabulary | None
    ) -> tuple[list[Passage], tuple[Doubt, ...]]:
        """Also those that the reference path had to mend."""
        with self._lock:
            answer = whole_answer(samples, speech)
            first = hear_passages(
                self._paths.load(), samples, answer, vocabulary, self.language, self._heard_live.copy()
            )
            faults = tuple(
                Doubt(one.piece.span, one.misheard)
                for one in first
                if one.worth_a_second_look and one.misheard
            )
            if not faults or self._paths.provenance.path == "reference":
                return first, ()

            def mended(reference: Recogniser) -> list[Passage]:
                passages = []
                for passage in first:
                    if passage.worth_a_second_look:
                        passages += hear_passages(
                            reference, samples, passage.piece, vocabulary, self.language, Memo()
                        )
                    else:
                        passages.append(passage)
                return passages

            return self._paths.on_reference(mended), faults

    def _hearing(
        self,
        passages: Sequence[Passage],
        mended: tuple[Doubt, ...],
        samples: Samples,
        speech: Sequence[Span],
        vocabulary: Vocabulary | None,
        is_second: bool = False,
    ) -> Hearing:
        noises = {span for one in passages if not (one.words or one.misheard) for span in one.piece.speech}
        words = tuple(
            word for passage in passages for word in with_risks(passage, vocabulary, self.language, is_second)
        )
        return Hearing(
            words=words,
            speech=tuple(span for span in speech if span not in noises) if words else (),
            duration_s=len(samples) / SAMPLE_RATE_HZ,
            doubts=tuple(
                Doubt(passage.piece.span, passage.misheard) for passage in passages if passage.misheard
            ),
            provenance=self._paths.provenance,
            mended=mended,
        )


def hear_passages(
    recogniser: Recogniser,
    samples: Samples,
    answer: Piece,
    vocabulary: Vocabulary | None,
    language: str,
    memo: Memo,
    give_way: Callable[[], None] = lambda: None,
) -> list[Passage]:
    if not (vocabulary and vocabulary.entries):
        return list(hear_sentences(answer, Ear(recogniser, samples, None, memo, give_way), language))
    ear = Ear(recogniser, samples, phrasebook_for(vocabulary, language), memo, give_way)
    return list(hear_items(answer, BurstReader(ear, vocabulary, language)))
