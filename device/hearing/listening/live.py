"""An answer that is recognised while it is spoken, with the result that the whole recording would get."""

from collections.abc import Callable

import numpy as np

from ....models.speech import SAMPLE_RATE_HZ, Samples, Span
from ...records.hearing import Hearing
from ..audio.spans import SpeechFinder
from .pieces import Piece, sentence_pieces, whole_answer

SETTLED_S = 1.5  # After this long, later audio seldom moves the edges of a span.
CATCH_UP_S = 0.25


class LiveAnswer:
    def __init__(
        self,
        hear_ahead: Callable[[Samples, Piece], None],
        hear_all: Callable[[Samples, tuple[Span, ...]], Hearing],
        is_list: bool,
    ) -> None:
        self._hear_ahead = hear_ahead
        self._hear_all = hear_all
        self._is_list = is_list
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
            self._hear_ahead(self.samples, settled)

    def finish(self) -> Hearing:
        self.speech = self._finder.spans(self.samples)
        return self._hear_all(self.samples, self.speech)

    def _settled(self) -> Piece:
        answer = whole_answer(self.samples, self.speech)
        count = sum(span.end_s < self._length / SAMPLE_RATE_HZ - SETTLED_S for span in answer.speech)
        if self._is_list or count == len(answer.speech):
            return answer[:count]
        # While they talk on, the last piece of free speech is still growing.
        return answer[: sum(len(piece.speech) for piece in list(sentence_pieces(answer))[:-1])]
