"""The person's turn to speak: it is recognised as it goes, and knows when it is over."""

from collections.abc import Callable
from dataclasses import replace

from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..hearing.audio.endpointing import Endpointing
from ..hearing.listening.listener import Listener
from ..records.hearing import Hearing
from ..records.subtests import Subtest
from ..scoring.kinds.registry import scorer_for, vocabulary_for
from ..scoring.kinds.scorer import ScoringContext

VOICE_CHECK = Endpointing(limit_s=20.0)
PAGE_S = 15.0  # The least that each page of stimuli gets, whatever the time limit.
HESITATION_S = 4.0


class Turn:
    """One thread calls `hear`; any may read the rest. With no subtest, it is the voice check."""

    def __init__(
        self,
        listener: Listener,
        subtest: Subtest | None,
        endpointing: Endpointing | None = None,
        is_whole: Callable[[Hearing], bool] | None = None,
    ) -> None:
        self._is_whole = is_whole
        self._listener = listener
        self._subtest = subtest
        self._vocabulary = vocabulary_for(subtest) if subtest else None
        self._live = listener.live(self._vocabulary)
        self._endpointing = VOICE_CHECK
        if subtest:
            self._endpointing = endpointing or Endpointing(
                subtest.limit_s, subtest.runs_whole_time, subtest.is_silent_work
            )
        self._heard_s = 0.0
        self._active_s = 0.0
        self._settled: bool | None = None
        self.has_spoken = False
        self.is_over = False
        self.quiet_s = 0.0

    @property
    def samples(self) -> Samples:
        return self._live.samples

    @property
    def runs_whole_time(self) -> bool:
        return self._endpointing.whole_time

    @property
    def is_hesitating(self) -> bool:
        return self.quiet_s >= HESITATION_S

    @property
    def needs_reminder(self) -> bool:
        subtest = self._subtest
        return subtest is not None and self.quiet_s >= subtest.remind_after_s and not self.is_over

    def begin_page(self) -> None:
        """A small screen must not cost the person time, or hide pictures that they are scored on."""
        limit_s = max(self._endpointing.limit_s, self._heard_s + PAGE_S)
        self._endpointing = replace(self._endpointing, limit_s=limit_s)
        self.wait_afresh()

    def wait_afresh(self) -> None:
        """After a prompt, the person has all their thinking time again."""
        self._active_s, self.quiet_s, self.is_over = self._heard_s, 0.0, False

    def hear(self, block: Samples) -> None:
        if self.is_over and self.runs_whole_time:
            return
        self._live.feed(block)
        self._heard_s += len(block) / SAMPLE_RATE_HZ
        speech = self._live.speech
        self.has_spoken = bool(speech)
        self.quiet_s = self._heard_s - max(self._active_s, speech[-1].end_s if speech else 0.0)
        if self.quiet_s < self._endpointing.settled_s:
            self._settled = None
        elif self._settled is None:
            self._settled = self.has_spoken and self._sounds_whole()
        self.is_over = self._endpointing.is_over(
            self._heard_s, self.quiet_s, self.has_spoken, bool(self._settled)
        )

    def _sounds_whole(self) -> bool:
        if self._is_whole:
            return self._is_whole(self._listener.listen(self.samples, self._vocabulary))
        if not (self._subtest and (scorer := scorer_for(self._subtest)).has_natural_end):
            return self._subtest is None
        hearing = self._listener.listen(self.samples, self._vocabulary)
        return scorer.sounds_whole(scorer.score(hearing, ScoringContext()))
